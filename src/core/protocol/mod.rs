//! The Gomocup protocol: being an engine, and driving one. `docs/protocol.md` lists the commands.

mod arena;
mod brain;
mod command;
mod program;
mod serve;
mod settings;
mod stones;
mod wire;

pub use arena::{Forfeit, Played, Player, play_game};
pub use serve::serve;

#[cfg(test)]
mod tests;
