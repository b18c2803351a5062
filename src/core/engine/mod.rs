//! The computer's moves: the search, and the levels that are built on it. `docs/engine.md`
//! explains how it works.

mod attention;
mod board;
mod budget;
mod classic;
mod draw;
mod eval;
pub mod internals;
mod judge;
mod level;
mod memory;
mod opening;
mod player;
mod prefetch;
mod renju;
mod score;
mod search;
mod sequential;
mod slots;
mod solver;
mod survey;
mod swap;
mod table;
mod tally;
mod task;

pub use level::Level;
pub use memory::Memory;
pub use opening::balanced_opening;
pub use player::{Request, SearchProgress, choose_move};
pub use renju::{book, weigh_step};
pub use score::percent;
pub use search::{Analysis, Build, Engine, Limits, Line};
pub use sequential::{SequentialTest, Verdict};
pub use solver::Threats;
pub use tally::Tally;
pub use task::{Answer, Task, answer};

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
