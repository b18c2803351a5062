//! Who makes the moves of each side.

use crate::{
    engine::Level,
    game::{Game, Seats},
    message::Message,
    rules::Side,
};

/// It follows from the seats, so it changes when they exchange colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    TwoPlayers,
    Computer { person: Side },
    Watch,
}

impl Mode {
    pub fn of(seats: &Seats) -> Self {
        match Side::BOTH.map(|side| seats.player(side).is_person()) {
            [true, true] => Self::TwoPlayers,
            [true, false] => Self::Computer { person: Side::Black },
            [false, true] => Self::Computer { person: Side::White },
            [false, false] => Self::Watch,
        }
    }

    pub fn is_watch(self) -> bool {
        self == Self::Watch
    }
}

/// A game whose levels all exist.
#[derive(Clone, Debug)]
pub struct Playable(pub(super) Game);

impl TryFrom<Game> for Playable {
    type Error = Message;

    fn try_from(game: Game) -> Result<Self, Message> {
        let mut levels = game.seats.players.iter().filter_map(|player| player.level.as_deref());
        levels.try_for_each(|id| id.parse::<Level>().map(drop))?;
        Ok(Self(game))
    }
}
