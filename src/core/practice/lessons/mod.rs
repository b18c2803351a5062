//! Short lessons that are played on the board, from five in a row to renju's fouls.

mod basics;
mod chapter;
mod lesson;
mod other_rules;
mod run;
mod tactics;
mod term;

pub use chapter::Chapter;
pub use lesson::{Lesson, LessonStep};
pub use run::LessonRun;
pub use term::Term;

#[cfg(test)]
mod tests;
