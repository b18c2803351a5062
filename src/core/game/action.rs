//! What a seat can do, and what a game can ask of it.

use serde::{Deserialize, Serialize};

use crate::{
    message,
    message::Message,
    rules::{Move, Point, Side, Size},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Move),
    Choose(Choice),
    /// The one action that need not wait for its turn.
    Resign,
}

/// A choice names the colour that is taken, as players and files do. Whether that swaps or keeps
/// follows from the colour that the chooser held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    Black,
    White,
    /// Lay two more stones, and let the opener choose.
    AddTwo,
}

/// What has to happen next in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Move,
    /// A move to the centre.
    Centre,
    /// A move outside the central square that has this many lines.
    Outside(u8),
    /// Wuzi lays a stone of a balanced start.
    Deal,
    /// A stone that is laid before the colours are settled. `left` counts this stone too.
    Lay {
        left: usize,
    },
    Choose(&'static [Choice]),
}

impl Choice {
    pub(super) fn side(self) -> Option<Side> {
        match self {
            Self::Black => Some(Side::Black),
            Self::White => Some(Side::White),
            Self::AddTwo => None,
        }
    }
}

impl Step {
    pub fn choices(self) -> &'static [Choice] {
        if let Self::Choose(choices) = self { choices } else { &[] }
    }

    pub fn bars(self, point: Point, size: Size) -> bool {
        match self {
            Self::Centre => point != size.centre(),
            Self::Outside(lines) => point.distance(size.centre()) <= lines / 2,
            _ => false,
        }
    }

    /// Why a stone cannot go on this point now.
    pub fn objection(self, point: Point, size: Size) -> Option<Message> {
        match self {
            Self::Choose(_) => Some(message!("Choose a colour first")),
            _ if !self.bars(point, size) => None,
            Self::Outside(lines) => Some(message!(
                "Black’s second stone must be outside the central {size}×{size} square",
                size = lines
            )),
            _ => Some(message!(
                "The first stone must be in the centre, on {point}",
                point = size.centre()
            )),
        }
    }
}
