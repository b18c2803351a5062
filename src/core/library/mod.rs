//! Games as positions: one tree as a library, and many games as a database.

pub mod database;
mod merge;
mod rehearsal;
mod search;
mod twins;

pub use merge::{check_merge, merge};
pub use rehearsal::{Footing, Rehearsal, Replies, Sources};
pub use search::commented;
pub use twins::{Borrowed, borrowed};

#[cfg(test)]
mod tests;
