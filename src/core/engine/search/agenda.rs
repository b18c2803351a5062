//! The moves that a node searches: the picker's, until they come too late to matter.

use super::{
    claims::{Item, PutOff},
    node::SearchNode,
    picker::{Pick, Picker},
    selectivity::Breadth,
    tuning::PLY,
    worker::Worker,
};
use crate::engine::board::Cell;

/// A shallower move is searched in less time than it takes to share it out.
const MIN_SHARED_DEPTH: i32 = PLY;

pub struct Agenda<'a> {
    pub picker: Picker,
    ply: usize,
    excluded: Option<Cell>,
    breadth: Breadth,
    count: i32,
    is_closed: bool,
    put_off: PutOff<'a>,
}

impl<'a> Agenda<'a> {
    #[inline]
    pub fn new(worker: &Worker<'a>, node: SearchNode, start: Start) -> Self {
        let (remembered, excluded) = match start {
            Start::With(remembered) => (remembered, None),
            Start::Without(excluded) => (None, Some(excluded)),
        };
        let claims = worker.claims.filter(|_| node.depth >= MIN_SHARED_DEPTH);
        Self {
            picker: Picker::new(remembered),
            ply: node.ply,
            excluded,
            breadth: worker.breadth(node),
            count: 0,
            is_closed: false,
            put_off: PutOff::new(claims, node.is_pv() || node.expects_cut),
        }
    }

    /// No move is skipped while all so far lose.
    #[inline]
    pub fn next(&mut self, worker: &mut Worker, all_lose: bool) -> Option<Item<'a>> {
        while let Some(pick) = self.next_in_time(worker, all_lose) {
            if let Some(item) = self.put_off.offer(&worker.board, pick, self.count) {
                return Some(item);
            }
        }
        self.is_closed = true;
        self.put_off.take_up()
    }

    #[inline]
    fn next_in_time(&mut self, worker: &mut Worker, all_lose: bool) -> Option<Pick> {
        while !self.is_closed {
            let pick = self.picker.next(worker, self.ply)?;
            if Some(pick.cell) != self.excluded && !worker.board.is_foul(pick.cell) {
                self.count += 1;
                return (all_lose || self.breadth.admits(self.count, pick.gap)).then_some(pick);
            }
        }
        None
    }
}

/// What becomes of the move that the table names.
#[derive(Clone, Copy)]
pub enum Start {
    With(Option<Cell>),
    Without(Cell),
}
