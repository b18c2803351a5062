//! The computer's moves: the search, and the levels that are built on it. `docs/engine.md`
//! explains how it works.

mod attention;
mod board;
mod budget;
mod classic;
mod eval;
mod level;
mod opening;
mod player;
mod score;
mod search;
mod solver;
mod table;
mod tally;
#[cfg(feature = "training")]
pub mod training;

pub use level::Level;
pub use opening::balanced_opening;
pub use player::{Progress, Request, choose_move};
pub use search::{Analysis, Engine, Limits, Line};
pub use solver::Threats;
pub use tally::Tally;

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
