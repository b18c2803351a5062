//! What fills the window: the game, the lists of games, players and friends, practice and tournaments.

pub mod drill;
pub mod friends;
pub mod game;
pub mod games;
pub mod navigator;
pub mod page;
pub mod players;
pub mod practice;
pub mod tournaments;
