//! The Gomocup protocol: being an engine, and driving one. `docs/protocol.md` lists the commands.

mod arena;
mod brain;
mod command;
mod process;
mod program;
mod serve;
mod settings;
mod stones;
mod swap2;
mod visitor;
mod wire;

pub use arena::{Played, Player, deal, play_game};
pub use program::Listener;
pub use serve::serve;
pub use visitor::{Failure, Venue, Visitor, file_label, identify};

#[cfg(test)]
mod tests;
