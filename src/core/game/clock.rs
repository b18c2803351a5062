//! Time controls. A clock is never stored: it follows from the time that each move took.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    PerMove(Duration),
    PerGame { base: Duration, increment: Duration },
}

impl TimeControl {
    /// What a player has at the start of a turn, after earlier moves that took these times.
    pub fn time_after(self, spent: impl Iterator<Item = Duration>) -> Duration {
        match self {
            Self::PerMove(limit) => limit,
            Self::PerGame { base, increment } => {
                spent.fold(base, |left, spent| left.saturating_sub(spent) + increment)
            }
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
