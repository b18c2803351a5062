//! Short lessons that are played on the board, from five in a row to renju's fouls.

mod attack;
mod basics;
mod chapter;
mod defence;
mod lesson;
mod other_rules;
mod renju;
mod run;
mod strategy;
mod term;

pub use chapter::Chapter;
pub use lesson::{Lesson, LessonStep};
pub use run::LessonRun;
pub use term::Term;

#[cfg(test)]
mod tests;
