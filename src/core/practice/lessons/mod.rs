//! Short lessons that are played on the board, from five in a row to renju's fouls.

mod basics;
mod course;
mod lesson;
mod other_rules;
mod tactics;

pub use course::Course;
pub use lesson::{Lesson, LessonStep};

#[cfg(test)]
mod tests;
