//! What teaches: threats in words, and the review of a game.

mod markup;
mod purpose;
pub mod review;
pub mod threats;

pub use markup::Markup;
pub use purpose::{Purpose, purpose};

/// A winning chance for a player to read. Only a proof is 0 or 100.
pub fn percent(chance: f64) -> u8 {
    let rounded = (chance * 100.0).round() as u8;
    if chance == 0.0 || chance == 1.0 { rounded } else { rounded.clamp(1, 99) }
}

#[cfg(test)]
mod tests;
