//! What the tuner in `tools/` must see of the engine to fit its numbers. No other code uses this.

use std::sync::atomic::AtomicBool;

pub use super::{
    board::{Cell, CellSet, PatternBoard, ThreatLevel},
    eval::{Evaluator, Network, POLICY_ONE, Role},
};
use super::{
    budget::{Budget, SharedBudget},
    solver,
};

pub mod score {
    pub use crate::engine::score::{LOGIT, Score, is_loss, is_proved, logistic};
}

/// Whether the solver at the search's leaves finds a win for the side to move.
pub fn has_quick_win(board: &mut PatternBoard) -> bool {
    let stop = AtomicBool::new(false);
    solver::quick_win(board, &mut Budget::new(&SharedBudget::new(None, None, &stop))).is_some()
}
