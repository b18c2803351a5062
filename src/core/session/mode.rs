//! Who makes the moves of each side.

use crate::{
    engine::Level,
    game::{Game, Player, Seats},
    message::Message,
    rules::Side,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    TwoPlayers,
    Computer { level: Level, person: Side },
    Watch { black: Level, white: Level },
}

impl Mode {
    /// The level that plays this side, unless a person does.
    pub fn level(self, side: Side) -> Option<Level> {
        match (self, side) {
            (Self::TwoPlayers, _) => None,
            (Self::Computer { level, person }, _) => (side != person).then_some(level),
            (Self::Watch { black: level, .. }, Side::Black)
            | (Self::Watch { white: level, .. }, Side::White) => Some(level),
        }
    }

    pub fn is_watch(self) -> bool {
        matches!(self, Self::Watch { .. })
    }

    pub fn seats(self) -> Seats {
        let [black, white] = Side::BOTH.map(|side| Player {
            name: None,
            level: self.level(side).map(|level| level.to_string()),
        });
        Seats::new(black, white)
    }
}

/// A game whose computer players are all levels that exist.
#[derive(Clone, Debug)]
pub struct Playable {
    pub(super) game: Game,
    pub(super) mode: Mode,
}

impl TryFrom<Game> for Playable {
    type Error = Message;

    fn try_from(game: Game) -> Result<Self, Message> {
        let level = |side| game.seats.player(side).level.as_deref().map(str::parse).transpose();
        let mode = match (level(Side::Black)?, level(Side::White)?) {
            (None, None) => Mode::TwoPlayers,
            (None, Some(level)) => Mode::Computer { level, person: Side::Black },
            (Some(level), None) => Mode::Computer { level, person: Side::White },
            (Some(black), Some(white)) => Mode::Watch { black, white },
        };
        Ok(Self { game, mode })
    }
}
