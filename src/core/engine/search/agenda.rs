//! The moves that a node searches: the picker's, until they come too late to matter.

use arrayvec::ArrayVec;

use super::{
    claims::{Claim, Claims},
    picker::{Pick, Picker},
    selectivity::Breadth,
    tuning::PLY,
    worker::{SearchNode, Worker},
};
use crate::engine::board::Cell;

/// A shallower move is searched in less time than it takes to share it out.
const MIN_SHARED_DEPTH: i32 = PLY;

pub struct Item<'a> {
    pub pick: Pick,
    /// Its place among the node's moves, from 1.
    pub number: i32,
    /// Other threads put the move off until this is dropped.
    pub claim: Option<Claim<'a>>,
}

pub struct Agenda<'a> {
    pub picker: Picker,
    ply: usize,
    excluded: Option<Cell>,
    breadth: Breadth,
    count: i32,
    is_closed: bool,
    claims: Option<&'a Claims>,
    /// Moves that another thread was searching. By the end the table may have their scores.
    put_off: ArrayVec<(Pick, i32), 8>,
}

impl<'a> Agenda<'a> {
    #[inline]
    pub fn new(worker: &Worker<'a>, node: SearchNode, start: Start) -> Self {
        let (remembered, excluded) = match start {
            Start::With(remembered) => (remembered, None),
            Start::Without(excluded) => (None, Some(excluded)),
        };
        Self {
            picker: Picker::new(remembered),
            ply: node.ply,
            excluded,
            breadth: worker.breadth(node),
            count: 0,
            is_closed: false,
            claims: worker.claims.filter(|_| node.depth >= MIN_SHARED_DEPTH),
            put_off: ArrayVec::new(),
        }
    }

    /// No move is skipped while all so far lose. All threads search the first together.
    #[inline]
    pub fn next(&mut self, worker: &mut Worker, all_lose: bool) -> Option<Item<'a>> {
        while let Some(pick) = self.next_in_time(worker, all_lose) {
            let claims = self.claims.filter(|_| self.count > 1);
            let claim = claims.map(|claims| claims.claim(worker.board.key_after(pick.cell)));
            let is_taken = matches!(claim, Some(None));
            if !is_taken || self.put_off.try_push((pick, self.count)).is_err() {
                return Some(Item { pick, number: self.count, claim: claim.flatten() });
            }
        }
        self.is_closed = true;
        self.put_off.pop_at(0).map(|(pick, number)| Item { pick, number, claim: None })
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
