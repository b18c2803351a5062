//! The collection of puzzles, and a player's run through it.

mod puzzle;
mod run;
mod theme;

pub use puzzle::Puzzle;
pub use run::PuzzleRun;
pub use theme::{Theme, is_four, threats_in};

#[cfg(test)]
mod collection_tests;
#[cfg(test)]
mod tests;
