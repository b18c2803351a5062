//! Whoever takes a seat and is no person: a level or an external engine, and games between them.

mod arena;
mod external;

pub use arena::{Contender, Played, deal, play_game};
pub use external::{ExternalEngine, Failure, Venue, file_label, identify};
