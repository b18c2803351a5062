//! Puzzles and lessons: an exercise, a player's attempt at it, and what the player has done so far.

mod attempt;
mod choice;
mod commentary;
mod drill;
mod exercise;
pub mod lessons;
mod problem;
mod progress;
mod prover;
pub mod puzzles;
mod sets;

pub use attempt::{Attempt, DrillCommand, DrillEffect, Grade, Phase};
pub use choice::Choice;
pub use drill::Drill;
pub use exercise::{Exercise, Goal, Miss, Question, Ruling, after, blocks};
pub use problem::Problem;
pub use progress::{Advance, Difficulty, Filter, Progress};
pub use prover::{Prover, forced_foul};
pub use sets::{ProblemSet, ProblemSets, SetRun};

#[cfg(test)]
mod testing;
