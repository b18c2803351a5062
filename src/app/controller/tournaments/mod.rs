//! The tournaments: their files, and the games that play themselves.

mod files;
mod organiser;

pub use files::{Report, TournamentFiles};
pub use organiser::{Order, Organiser};

#[cfg(test)]
mod tests;
