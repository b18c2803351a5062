//! What a thread hands on to the next search, beside the tables that all threads share.

use super::corrections::Corrections;
use crate::engine::{
    board::PatternBoard,
    eval::{CachedNetwork, Evaluator},
};

pub struct Experience {
    pub evaluator: Evaluator,
    /// Only with the network.
    pub corrections: Option<Corrections>,
}

impl Experience {
    /// For a search from this board, with as much of the last one's as still holds.
    pub fn following(
        last: Option<Self>,
        network: Option<&CachedNetwork>,
        board: &PatternBoard,
    ) -> Self {
        let (evaluator, corrections) = last.map(|it| (it.evaluator, it.corrections)).unzip();
        let evaluator = evaluator.filter(|it| it.suits(board));
        Self {
            evaluator: evaluator.unwrap_or_else(|| Evaluator::new(network.cloned(), board)),
            corrections: network.map(|_| Corrections::following(corrections.flatten(), board)),
        }
    }
}
