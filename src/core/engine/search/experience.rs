//! What a search hands on, beside the table: to the next search, and to its own helpers.

use super::{Build, corrections::Corrections};
use crate::engine::{board::PatternBoard, eval::Evaluator};

pub struct Experience {
    pub evaluator: Evaluator,
    /// Only in the full build.
    pub corrections: Option<Corrections>,
}

impl Experience {
    /// For a search from this board, with as much of the last one's as still holds.
    pub fn following(
        last: Option<Self>,
        build: &Build,
        board: &PatternBoard,
        table_bytes: usize,
    ) -> Self {
        let (evaluator, corrections) = last.map(|it| (it.evaluator, it.corrections)).unzip();
        let evaluator = evaluator.filter(|it| it.suits(board));
        Self {
            evaluator: evaluator.unwrap_or_else(|| {
                Evaluator::with_memory(
                    build.network,
                    board,
                    build.share_for_judgements(table_bytes),
                )
            }),
            corrections: build
                .is_full()
                .then(|| Corrections::following(corrections.flatten(), board)),
        }
    }

    pub fn for_helper(&self, board: &PatternBoard) -> Self {
        Self { evaluator: self.evaluator.partner(board), corrections: self.corrections.clone() }
    }
}
