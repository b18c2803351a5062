//! SGF, read as real files have it and written as FF\[4\] specifies.

mod info;
mod opening;
mod read;
mod tokens;
mod write;

pub use read::read;
pub use tokens::{escape, has_moves, split};
pub use write::write;

use crate::game::Mark;

const MARKS: [(&str, Mark); 4] =
    [("TR", Mark::Triangle), ("SQ", Mark::Square), ("CR", Mark::Circle), ("MA", Mark::Cross)];
