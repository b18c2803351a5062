//! What the tuner in `tools/` must see of the engine to fit its numbers. No other code uses this.

pub use super::{
    board::{Cell, CellSet, PatternBoard, ThreatLevel},
    eval::{Evaluator, Network, POLICY_ONE, Role, point_code},
    solver::decisive_threat,
};

pub mod score {
    pub use crate::engine::score::{LOGIT, Score, is_loss, is_proved, logistic, win_in};
}
