//! What the tuner in `tools/` must see of the engine to fit its numbers. No other code uses this.

pub use super::{
    board::{Board, Cell, Danger, Profile, Shape, Threat, mixes, rank},
    eval::{Evaluator, Weights, distance_urges, layout},
    search::Tuning,
    solver::decisive_threat,
};

pub mod score {
    pub use crate::engine::score::{LOGIT, Score, is_loss, is_proved, logistic, win_in};
}
