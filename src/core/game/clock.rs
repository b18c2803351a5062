//! Time controls. A clock is never stored: it follows from the time that each move took.

use std::time::Duration;

use super::{Concession, Game};
use crate::rules::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    PerMove(Duration),
    PerGame { base: Duration, increment: Duration },
}

/// A player's time under a clock for the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchClock {
    pub whole: Duration,
    pub left: Duration,
}

impl TimeControl {
    /// What a player has for their next action. Only a finished turn earns an increment.
    fn time_after(self, turns: impl Iterator<Item = Duration>, under_way: Duration) -> Duration {
        match self {
            Self::PerMove(limit) => limit,
            Self::PerGame { base, increment } => turns
                .fold(base, |left, spent| left.saturating_sub(spent) + increment)
                .saturating_sub(under_way),
        }
    }

    fn times(self, factor: u32) -> Self {
        match self {
            Self::PerMove(limit) => Self::PerMove(limit * factor),
            Self::PerGame { base, increment } => Self::PerGame { base: base * factor, increment },
        }
    }

    /// With this much left or less, a player is warned.
    pub fn low_time(self) -> Duration {
        let (Self::PerMove(full) | Self::PerGame { base: full, .. }) = self;
        // Whole seconds, so that the warning comes just as the clock's face changes.
        Duration::from_secs((full.as_secs() / 3).min(10))
    }

    /// A prudent share of the time that is left, for one move by the computer.
    pub fn allowance(self, left: Duration) -> Duration {
        match self {
            Self::PerMove(_) => left * 3 / 4,
            Self::PerGame { increment, .. } => (left / 20 + increment * 3 / 4).min(left / 2),
        }
    }
}

impl Game {
    /// What the player who holds a side has on the clock, if the game has clocks.
    pub fn time_left(&self, side: Side) -> Option<Duration> {
        let factor = self.seats.player(side).odds.time_factor.get();
        let (turns, under_way) = self.course.turns_of(side, self.position.next_mover());
        let left = self.time_control?.times(factor.into()).time_after(turns, under_way);
        // After a concession too, when the clock shows where it stopped.
        let on_turn = self.position.to_move().and_then(|it| self.course.holder(it)) == Some(side);
        Some(if on_turn { left.saturating_sub(self.turn_time) } else { left })
    }

    pub fn match_clock(&self, side: Side) -> Option<MatchClock> {
        let (TimeControl::PerGame { base, .. }, left) =
            self.time_control.zip(self.time_left(side))?
        else {
            return None;
        };
        // Increments can lift a clock above its start.
        Some(MatchClock { whole: base.max(left), left })
    }

    pub fn is_short_of_time(&self, side: Side) -> bool {
        self.time_control
            .zip(self.time_left(side))
            .is_some_and(|(control, left)| left <= control.low_time())
    }

    /// Charges time to whoever has to act, who loses if that is all that they had.
    pub fn spend(&mut self, elapsed: Duration) {
        let Some(side) = self.side_to_act() else { return };
        let Some(left) = self.time_left(side) else { return };
        self.turn_time += elapsed.min(left);
        if elapsed >= left {
            self.concede(Concession::OutOfTime(side));
        }
    }
}
