//! How a game ended.

use serde::{Deserialize, Serialize};

use crate::{
    message,
    message::Message,
    rules::{Foul, Point, Side, Status},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Five { winner: Side },
    BlackFouled { at: Point, foul: Foul },
    Full,
    Conceded(Concession),
}

/// A loss that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concession {
    Resigned(Side),
    OutOfTime(Side),
}

/// The word for an outcome in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Five,
    Foul,
    Full,
    Resign,
    Time,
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
            Self::Full => None,
            Self::Conceded(Concession::Resigned(loser) | Concession::OutOfTime(loser)) => {
                Some(loser.other())
            }
        }
    }

    pub fn ending(self) -> Ending {
        match self {
            Self::Five { .. } => Ending::Five,
            Self::BlackFouled { .. } => Ending::Foul,
            Self::Full => Ending::Full,
            Self::Conceded(Concession::Resigned(_)) => Ending::Resign,
            Self::Conceded(Concession::OutOfTime(_)) => Ending::Time,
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
        use Concession::{OutOfTime, Resigned};
        match self {
            Self::Five { winner: Side::Black } => message!("Black made five in a row"),
            Self::Five { winner: Side::White } => message!("White made five in a row"),
            Self::BlackFouled { at, foul } => foul.explanation(at),
            Self::Full => message!("The board is full"),
            Self::Conceded(Resigned(Side::Black)) => message!("Black resigned"),
            Self::Conceded(Resigned(Side::White)) => message!("White resigned"),
            Self::Conceded(OutOfTime(Side::Black)) => message!("Black ran out of time"),
            Self::Conceded(OutOfTime(Side::White)) => message!("White ran out of time"),
        }
    }
}
