//! How a game ended.

use Concession::{Dead, DrawAgreed, Forfeited, OutOfTime, Resigned, Unexplained};
use serde::{Deserialize, Serialize};

use crate::{
    message,
    message::Message,
    rules::{Foul, Point, Side, Status},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Five {
        winner: Side,
    },
    BlackFouled {
        at: Point,
        foul: Foul,
    },
    Full,
    /// Two passes in a row, under an opening rule that allows them.
    PassedOut,
    Conceded(Concession),
}

/// An end that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concession {
    Resigned(Side),
    OutOfTime(Side),
    Forfeited(Side),
    DrawAgreed,
    /// Neither side can ever make five. Only live play ends so.
    Dead,
    /// A record names this loser and gives no reason.
    Unexplained(Side),
}

/// The word for an outcome in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Five,
    Foul,
    Full,
    Dead,
    Passes,
    Resign,
    Time,
    Agreed,
    Forfeit,
    Unknown,
}

impl Outcome {
    pub(super) fn on_the_board(status: Status) -> Option<Self> {
        match status {
            Status::ToMove(_) => None,
            Status::Five { winner } => Some(Self::Five { winner }),
            Status::BlackFouled { at, foul } => Some(Self::BlackFouled { at, foul }),
            Status::Full => Some(Self::Full),
        }
    }

    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Five { winner } => Some(winner),
            Self::BlackFouled { .. } => Some(Side::White),
            Self::Full | Self::PassedOut | Self::Conceded(DrawAgreed | Dead) => None,
            Self::Conceded(
                Resigned(loser) | OutOfTime(loser) | Forfeited(loser) | Unexplained(loser),
            ) => Some(loser.other()),
        }
    }

    pub fn ending(self) -> Ending {
        match self {
            Self::Five { .. } => Ending::Five,
            Self::BlackFouled { .. } => Ending::Foul,
            Self::Full => Ending::Full,
            Self::PassedOut => Ending::Passes,
            Self::Conceded(Resigned(_)) => Ending::Resign,
            Self::Conceded(OutOfTime(_)) => Ending::Time,
            Self::Conceded(Forfeited(_)) => Ending::Forfeit,
            Self::Conceded(DrawAgreed) => Ending::Agreed,
            Self::Conceded(Dead) => Ending::Dead,
            Self::Conceded(Unexplained(_)) => Ending::Unknown,
        }
    }

    pub fn headline(self) -> Message {
        match self.winner() {
            Some(Side::Black) => message!("Black wins"),
            Some(Side::White) => message!("White wins"),
            None => message!("Draw"),
        }
    }

    pub fn reason(self) -> Message {
        match self {
            Self::Five { winner: Side::Black } => message!("Black made five in a row"),
            Self::Five { winner: Side::White } => message!("White made five in a row"),
            Self::BlackFouled { at, foul } => foul.explanation(at),
            Self::Full => message!("The board is full"),
            Self::PassedOut => message!("Both players passed"),
            Self::Conceded(Resigned(Side::Black)) => message!("Black resigned"),
            Self::Conceded(Resigned(Side::White)) => message!("White resigned"),
            Self::Conceded(OutOfTime(Side::Black)) => message!("Black ran out of time"),
            Self::Conceded(OutOfTime(Side::White)) => message!("White ran out of time"),
            Self::Conceded(Forfeited(Side::Black)) => message!("Black forfeited"),
            Self::Conceded(Forfeited(Side::White)) => message!("White forfeited"),
            Self::Conceded(DrawAgreed) => message!("The players agreed to a draw"),
            Self::Conceded(Dead) => message!("Neither side can make five any more"),
            Self::Conceded(Unexplained(_)) => message!("The record gives no reason"),
        }
    }
}
