//! What fills a window: the game, the lists of games and players, and practice.

pub mod game;
pub mod games;
pub mod players;
pub mod practice;
