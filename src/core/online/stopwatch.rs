//! This side's own measure of a friend's turn, against which their word for it is checked.

use std::{mem, time::Duration};

use crate::{game::Game, message, message::Message};

/// How far their count may fall short.
const MOST_DELAY: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Stopwatch {
    /// Between reports that came over an unbroken line.
    sure: Duration,
    /// Since the last. The friend may have been killed or suspended meanwhile.
    open: Duration,
}

impl Stopwatch {
    pub fn run(&mut self, elapsed: Duration) {
        self.open += elapsed;
    }

    pub fn interrupt(&mut self) {
        self.open = Duration::ZERO;
    }

    /// The friend says that the turn which `game` is at has taken so long.
    pub fn check(&mut self, game: &Game, spent: Duration) -> Result<(), Message> {
        self.sure += mem::take(&mut self.open);
        let mut at_start = game.clone();
        at_start.turn_time = Duration::ZERO;
        match game.side_to_act().and_then(|side| at_start.time_left(side)) {
            Some(whole) if spent.min(whole) + MOST_DELAY < self.sure => {
                Err(message!("The other player’s clock counts too little time"))
            }
            _ => Ok(()),
        }
    }
}
