//! What the tuner in `tools/` must see of the engine to fit its numbers. No other code uses this.

pub use super::{
    board::{Cell, Danger, Pattern, PatternBoard, Shape, ThreatLevel, patterns, rank},
    eval::{Evaluator, Weights, distance_indices, layout},
    search::Tuning,
    solver::decisive_threat,
};

pub mod score {
    pub use crate::engine::score::{LOGIT, Score, is_loss, is_proved, logistic, win_in};
}
