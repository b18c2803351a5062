//! What teaches: threats in words, hints, the review of a game and what to learn from it.

pub mod analysis;
mod hint;
mod markup;
mod purpose;
mod remark;
pub mod review;
mod short_of_five;
pub mod teaching;
pub mod threats;

pub use hint::{hint, loses_by_force};
pub use markup::Markup;
use purpose::advantage;
pub use purpose::{Purpose, purpose};
pub use remark::Remark;
pub use short_of_five::short_of_five;

#[cfg(test)]
mod marking_tests;
#[cfg(test)]
mod tests;
