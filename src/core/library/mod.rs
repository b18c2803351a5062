//! A tree of moves as a library of positions.

mod merge;
mod search;
mod twins;

pub use merge::{check_merge, merge};
pub use search::commented;
pub use twins::{Borrowed, borrowed};

#[cfg(test)]
mod tests;
