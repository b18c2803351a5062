//! What teaches: threats in words, the review of a game, puzzles and lessons.

pub mod lessons;
mod markup;
mod purpose;
pub mod puzzles;
pub mod review;
pub mod threats;

pub use markup::Markup;
pub use purpose::{Purpose, purpose};

#[cfg(test)]
mod tests;
