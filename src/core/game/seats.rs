//! The two seats, their colours and their running score.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::Player;
use crate::rules::Side;

/// The first seat opens a game that has an opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// The earlier games of a run of rematches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    /// By seat.
    pub wins: [u16; 2],
    pub draws: u16,
}

impl Series {
    pub fn games(self) -> u32 {
        u32::from(self.wins[0]) + u32::from(self.wins[1]) + u32::from(self.draws)
    }

    pub fn half_points(self, seat: Seat) -> u32 {
        2 * u32::from(self.wins[seat as usize]) + u32::from(self.draws)
    }

    /// With one more game, which is a draw if it has no winner.
    pub fn with(mut self, winner: Option<Seat>) -> Self {
        let count = winner.map_or(&mut self.draws, |seat| &mut self.wins[seat as usize]);
        *count = count.saturating_add(1);
        self
    }
}

/// Seats are not colours: the first seat may hold either.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seats {
    pub players: [Player; 2],
    pub first_seat_side: Side,
    pub series: Series,
}

impl Seats {
    pub fn new(black: Player, white: Player) -> Self {
        Self { players: [black, white], first_seat_side: Side::Black, series: Series::default() }
    }

    pub fn player(&self, side: Side) -> &Player {
        &self[self.seat(side)]
    }

    pub fn seat(&self, side: Side) -> Seat {
        if side == self.first_seat_side { Seat::First } else { Seat::Second }
    }

    pub fn side(&self, seat: Seat) -> Side {
        match seat {
            Seat::First => self.first_seat_side,
            Seat::Second => self.first_seat_side.other(),
        }
    }

    /// That of the player at another computer.
    pub fn friends_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self[seat].friend().is_some())
    }

    /// The players change places, and each takes their wins along.
    pub fn exchange(&mut self) {
        self.players.reverse();
        self.series.wins.reverse();
    }
}

impl Index<Seat> for Seats {
    type Output = Player;

    fn index(&self, seat: Seat) -> &Player {
        &self.players[seat as usize]
    }
}

impl Default for Seats {
    fn default() -> Self {
        Self::new(Player::default(), Player::default())
    }
}
