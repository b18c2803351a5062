//! What fills the window: the game, the lists of games and players, and practice.

pub mod game;
pub mod games;
pub mod navigator;
pub mod page;
pub mod players;
pub mod practice;
