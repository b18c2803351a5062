//! The bounds on what is read, which also bind what is written, so that all of it opens again.

use crate::{message, message::Message};

/// The most moves take about half of this as JSON.
pub const FILE_BYTES: usize = 1 << 30;
pub const MOVES: usize = 10_000_000;
pub const NESTING: usize = 1_000;

pub fn check_file_size(bytes: usize) -> Result<(), Message> {
    if bytes > FILE_BYTES {
        return Err(message!(
            "The file is over the limit of {limit} GiB",
            limit = FILE_BYTES >> 30
        ));
    }
    Ok(())
}

pub fn check_move_count(moves: usize) -> Result<(), Message> {
    if moves > MOVES {
        let limit = MOVES / 1_000_000;
        return Err(message!("The game is over the limit of {limit} million moves", limit = limit));
    }
    Ok(())
}

pub fn check_nesting(depth: usize) -> Result<(), Message> {
    if depth > NESTING {
        return Err(message!(
            "Variations are nested over the limit of {limit} deep",
            limit = NESTING
        ));
    }
    Ok(())
}
