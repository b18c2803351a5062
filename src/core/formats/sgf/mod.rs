//! SGF, read as real files have it and written as FF\[4\] specifies.

mod read;
mod tokens;
mod write;

pub use read::read;
pub use tokens::split;
pub use write::write;
