//! Short lessons that are played on the board, from five in a row to renju's fouls.

mod basics;
mod lesson;
mod other_rules;
mod run;
mod tactics;

pub use lesson::{Lesson, LessonStep};
pub use run::LessonRun;

#[cfg(test)]
mod tests;
