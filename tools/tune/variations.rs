//! Positions a few likely moves from those of a game. They cost no search, and a teacher judges them.

use std::ops::RangeInclusive;

use rand::{Rng, rngs::StdRng, seq::IndexedRandom};
use wuzi_core::engine::internals::{
    Cell, Evaluator, Network, POLICY_ONE, PatternBoard, ThreatLevel, has_quick_win,
};

use crate::sample::{Sample, is_open, legal_candidates};

const TRIED_MOVES: RangeInclusive<usize> = 2..=8;
/// A search tries worse moves than a player would, so the policy is flattened.
const TEMPERATURE: f64 = 1.5;

pub struct Varier {
    evaluator: Evaluator,
    rng: StdRng,
}

impl Varier {
    /// For any position with this one's rule and size.
    pub fn new(board: &PatternBoard, rng: StdRng) -> Self {
        Self { evaluator: Evaluator::new(Some(Network::built_in().into()), board), rng }
    }

    /// Gives at most so many. Their winning chances mean nothing.
    pub fn vary(&mut self, start: &PatternBoard, count: usize, mut take: impl FnMut(Sample)) {
        for _ in 0..count {
            let mut board = start.clone();
            (0..self.rng.random_range(TRIED_MOVES)).for_each(|_| self.try_move(&mut board));
            while board.stones() > start.stones() && !is_open(&mut board) {
                board.undo();
            }
            if board.stones() > start.stones() {
                let candidates = legal_candidates(&mut board);
                take(Sample { board: &board, win_chance: 0.5, candidates, best: None });
            }
        }
    }

    /// A move that loses at once is taken back.
    fn try_move(&mut self, board: &mut PatternBoard) {
        if let Some(cell) = self.likely_move(board) {
            board.play(cell);
            if board.is_full() || has_quick_win(board) {
                board.undo();
            }
        }
    }

    fn likely_move(&mut self, board: &mut PatternBoard) -> Option<Cell> {
        if board.has(board.to_move().other(), ThreatLevel::Five) {
            return board.blocks().into_iter().find(|&cell| !board.is_foul(cell));
        }
        let (candidates, mut odds) = (legal_candidates(board), Vec::new());
        self.evaluator.rate(board, candidates, |cell, policy| {
            odds.push((cell, (f64::from(policy) / f64::from(POLICY_ONE) / TEMPERATURE).exp()));
        });
        odds.choose_weighted(&mut self.rng, |it| it.1).ok().map(|it| it.0)
    }
}
