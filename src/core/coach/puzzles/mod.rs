//! Puzzles: the collection, a player's attempt at one, and what the player has done so far.

mod attempt;
mod commentary;
mod fingerprint;
mod practice;
mod progress;

mod prover;
mod puzzle;
mod task;
mod theme;

pub use attempt::{Attempt, Command, Effect, Grade, Phase, Ticket};
pub use fingerprint::fingerprint;
pub use practice::{Practice, Training};
pub use progress::{Filter, Progress};
pub use prover::{Prover, forced_foul};
pub use puzzle::{Puzzle, after};
pub use task::{Fault, Goal, Question, Ruling, Task};
pub use theme::{Theme, is_four, threats_in};

#[cfg(test)]
mod collection_tests;
#[cfg(test)]
pub(super) mod testing;
#[cfg(test)]
mod tests;
