//! The moves that one pass over the root searches: in their order, until they come too late to matter.

use std::ops::Range;

use super::{
    claims::{Item, PutOff},
    picker::Pick,
    root::RootMove,
    selectivity::Breadth,
    worker::Worker,
};
use crate::engine::score::{INFINITE, Score, is_loss};

/// A move that was once the best is near the front, whatever its policy. So its gap is at most
/// this for each place.
const MAX_GAP_EACH_PLACE: i32 = 128;

pub struct RootAgenda<'a> {
    /// The places that have not been looked at. Only earlier moves change places during a pass.
    fresh: Range<usize>,
    top_policy: i32,
    breadth: Breadth,
    count: i32,
    best_score: Score,
    put_off: PutOff<'a>,
}

impl<'a> RootAgenda<'a> {
    /// For the moves from `slot` on.
    pub fn new(worker: &Worker<'a>, moves: &[RootMove], slot: usize, depth: i32) -> Self {
        Self {
            fresh: slot..moves.len(),
            top_policy: moves[slot..].iter().map(|it| it.policy).max().unwrap_or_default(),
            breadth: Breadth::at(depth + worker.tuning.root_breadth, worker.tuning),
            count: 0,
            best_score: -INFINITE,
            put_off: PutOff::new(worker.claims, true),
        }
    }

    pub fn next(&mut self, worker: &Worker, moves: &[RootMove], alpha: Score) -> Option<Item<'a>> {
        while let Some(pick) = self.next_in_time(moves, alpha) {
            if let Some(item) = self.put_off.offer(&worker.board, pick, self.count) {
                return Some(item);
            }
        }
        self.fresh = 0..0;
        self.put_off.take_up()
    }

    /// Takes the score of a move that was searched.
    pub fn note(&mut self, score: Score) {
        self.best_score = self.best_score.max(score);
    }

    /// Of the moves that were searched, and of those that were known to lose.
    pub fn best_score(&self) -> Score {
        self.best_score
    }

    /// No move is skipped while all so far lose.
    fn next_in_time(&mut self, moves: &[RootMove], alpha: Score) -> Option<Pick> {
        loop {
            let &RootMove { cell, score, policy, .. } = &moves[self.fresh.next()?];
            if is_loss(score) && score <= alpha {
                self.note(score);
                continue;
            }
            self.count += 1;
            let gap = (self.top_policy - policy).min(MAX_GAP_EACH_PLACE * self.count);
            let is_in_time = is_loss(self.best_score) || self.breadth.admits(self.count, 0);
            return is_in_time.then_some(Pick { cell, gap });
        }
    }
}
