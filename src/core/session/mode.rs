//! What follows from the kinds of player in the seats.

use crate::{
    engine::Level,
    game::{Game, Player, Seats},
    message::Message,
    online::Pact,
    rules::Side,
};

/// It changes when the seats exchange colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    TwoPlayers,
    /// Against the computer, or a friend elsewhere.
    OnePlayer {
        person: Side,
    },
    Watch,
}

/// What a game lets the people at this computer do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permits {
    pub undo: UndoReach,
    pub pause: Pausing,
    /// Hints, threat marks, warnings, analysis and trying out moves.
    pub help: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoReach {
    /// To the nearest turn of a person.
    OwnTurn,
    /// One action, after which the game waits.
    OneAction,
    /// Only as far as a friend agrees. No edit may change what was played either.
    ByConsent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pausing {
    /// Nothing goes on by itself.
    Needless,
    /// Nobody may study the position while their clock stands still.
    HidesBoard,
    /// The game can then be stepped through.
    InView,
    /// Nobody can pause a game with a friend, but one that is taken up again waits for them.
    UntilInTouch { hides_board: bool },
}

impl Mode {
    pub fn of(seats: &Seats) -> Self {
        match Side::BOTH.map(|side| seats.player(side).is_person()) {
            [true, true] => Self::TwoPlayers,
            [true, false] => Self::OnePlayer { person: Side::Black },
            [false, true] => Self::OnePlayer { person: Side::White },
            [false, false] => Self::Watch,
        }
    }
}

impl Permits {
    pub fn of(game: &Game) -> Self {
        if let Some(pact) = Pact::of(game) {
            let pause = Pausing::UntilInTouch { hides_board: game.time_control.is_some() };
            let help = pact.allows_help || game.outcome().is_some();
            return Self { undo: UndoReach::ByConsent, pause, help };
        }
        if !game.seats.players.iter().any(Player::is_person) {
            return Self { undo: UndoReach::OneAction, pause: Pausing::InView, help: true };
        }
        let pause = game.time_control.map_or(Pausing::Needless, |_| Pausing::HidesBoard);
        Self { undo: UndoReach::OwnTurn, pause, help: true }
    }
}

/// A game whose levels all exist.
#[derive(Clone, Debug)]
pub struct Playable(pub(super) Box<Game>);

impl Playable {
    pub fn game(&self) -> &Game {
        &self.0
    }
}

impl From<Playable> for Game {
    fn from(playable: Playable) -> Self {
        *playable.0
    }
}

impl TryFrom<Game> for Playable {
    type Error = Message;

    fn try_from(game: Game) -> Result<Self, Message> {
        let mut levels = game.seats.players.iter().filter_map(Player::level);
        levels.try_for_each(|id| id.parse::<Level>().map(drop))?;
        Ok(Self(Box::new(game)))
    }
}
