//! What fills a window: the game, the lists of games and players, and practice.

pub mod games;
pub mod players;
pub mod practice;
