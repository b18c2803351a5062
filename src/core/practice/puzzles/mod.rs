//! The collection of puzzles, and a player's run through it.

mod daily;
mod puzzle;
mod run;
mod sprint;
mod theme;
mod variety;

pub use daily::{DailyRun, Day, Streak};
pub use puzzle::Puzzle;
pub(super) use run::rule_in_words;
pub use run::{PuzzleRun, Topic};
pub use sprint::Sprint;
pub use theme::{Theme, is_four, threats_in};
pub(super) use variety::nearest;

#[cfg(test)]
mod collection_tests;
#[cfg(test)]
mod habit_tests;
#[cfg(test)]
mod run_tests;
#[cfg(test)]
mod tests;
