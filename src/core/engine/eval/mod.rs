//! Judges positions and moves without searching: by counting patterns, or by a network.
//!
//! The search never reports its moves. Each evaluation catches up with the board when it is asked.

mod instructions;
mod judgement;
mod network;
mod patterns;
mod role;

use instructions::Instructions;
pub use judgement::Judgement;
use network::NetworkEvaluator;
pub use network::{CachedNetwork, Network};
use patterns::PatternEvaluator;
pub use patterns::Policy;
pub use role::Role;

use super::{
    board::{Cell, CellSet, PatternBoard},
    score::Score,
};
use crate::rules::{Rule, Size};

/// The policy score that makes a move e times as likely.
pub const POLICY_ONE: i32 = 256;

pub struct Evaluator {
    patterns: PatternEvaluator,
    network: Option<NetworkEvaluator>,
    instructions: Instructions,
    game: (Rule, Size),
}

impl Evaluator {
    /// For any position with this one's rule and size.
    pub fn new(network: Option<CachedNetwork>, board: &PatternBoard) -> Self {
        Self {
            patterns: PatternEvaluator::new(board.rule()),
            network: network.map(|network| NetworkEvaluator::new(network, board)),
            instructions: Instructions::fastest(),
            game: (board.rule(), board.size()),
        }
    }

    pub fn suits(&self, board: &PatternBoard) -> bool {
        self.game == (board.rule(), board.size())
    }

    /// The worth of the position to the side to move.
    #[inline]
    pub fn evaluate(&mut self, board: &PatternBoard) -> Score {
        self.judge(board).score()
    }

    /// The same with its doubts, which only the network has.
    #[inline]
    pub fn judge(&mut self, board: &PatternBoard) -> Judgement {
        let known = self.network.as_ref().and_then(|network| network.recall(board));
        known.unwrap_or_else(|| self.look_at(board))
    }

    /// Gets ready for the position with this key.
    #[inline]
    pub fn expect(&self, key: u64) {
        self.network.iter().for_each(|network| network.expect(key));
    }

    /// The pattern evaluation's policy, which needs no look at the whole board.
    pub fn quick_policy(&self, board: &PatternBoard) -> Policy {
        self.patterns.policy(board)
    }

    /// Gives each cell's policy: the logarithm of the odds that it is the best move, in units of
    /// [`POLICY_ONE`] and up to a constant.
    #[inline]
    pub fn rate(&mut self, board: &PatternBoard, cells: CellSet, mut take: impl FnMut(Cell, i32)) {
        if self.network.as_ref().is_some_and(|network| !network.is_looking_at(board)) {
            self.look_at(board);
        }
        let quick = self.quick_policy(board);
        let Some(network) = &self.network else {
            return cells.into_iter().for_each(|cell| take(cell, quick.score(board, cell)));
        };
        self.instructions.run(
            #[inline(always)]
            move |with| {
                // In locals these are not read again for each cell.
                let (quick, mut take) = (quick, take);
                let correction = network.policy(board, with);
                for cell in cells {
                    take(cell, correction.apply(cell, quick.score(board, cell), with));
                }
            },
        );
    }

    fn look_at(&mut self, board: &PatternBoard) -> Judgement {
        match &mut self.network {
            Some(network) => self.instructions.run(
                #[inline(always)]
                |with| network.judge(board, with),
            ),
            None => self.instructions.run(
                #[inline(always)]
                |with| Judgement::new(self.patterns.evaluate(board, with), 0, 0),
            ),
        }
    }
}

#[cfg(test)]
mod tests;
