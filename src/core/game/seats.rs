//! Who plays.

use crate::rules::Side;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    pub name: Option<String>,
    /// The id of the level, if the computer sits here.
    pub level: Option<String>,
}

/// Seats are not colours: the first seat may hold either.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seats {
    pub players: [Player; 2],
    pub first_seat_side: Side,
}

impl Seats {
    pub fn new(black: Player, white: Player) -> Self {
        Self { players: [black, white], first_seat_side: Side::Black }
    }

    pub fn player(&self, side: Side) -> &Player {
        &self.players[usize::from(side != self.first_seat_side)]
    }
}

impl Default for Seats {
    fn default() -> Self {
        Self::new(Player::default(), Player::default())
    }
}
