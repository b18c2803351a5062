//! What a seat can do, and what a game can ask of it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    message,
    message::{Message, excerpt},
    rules::{Move, Point, Side, Size},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Action {
    Move(Move),
    Choose(Choice),
    /// The one action that need not wait for its turn.
    Resign,
}

/// A step of an opening that puts no stone on the board. It names the colour that is taken, as
/// players and files do. Whether that swaps or keeps follows from the colour that the chooser held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Choice {
    Black,
    White,
    /// Lay two more stones, and let the opener choose.
    AddTwo,
    /// Keep Black, and offer ten fifth moves.
    OfferTen,
    /// How many fifth moves are to be offered.
    Declare(u8),
    /// One of those fifth moves.
    Offer(Point),
}

/// What has to happen next in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Move,
    /// A move inside the central square that has this many lines.
    Within(u8),
    /// A move outside it.
    Outside(u8),
    /// Wuzi lays a stone of a balanced start.
    Deal,
    /// A stone that is laid before the colours are settled. `left` counts this stone too.
    Lay {
        left: usize,
    },
    Choose(&'static [Choice]),
    Declare {
        most: u8,
    },
    /// `left` counts this offer too.
    Offer {
        left: u8,
    },
    /// White makes Black's move, on one of the offered points.
    Pick,
}

impl Choice {
    pub fn taking(side: Side) -> Self {
        match side {
            Side::Black => Self::Black,
            Side::White => Self::White,
        }
    }

    pub fn side(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self == Self::taking(side))
    }

    pub fn offered(self) -> Option<Point> {
        if let Self::Offer(point) = self { Some(point) } else { None }
    }
}

/// As files have it.
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Black => write!(f, "black"),
            Self::White => write!(f, "white"),
            Self::AddTwo => write!(f, "add-two"),
            Self::OfferTen => write!(f, "offer-ten"),
            Self::Declare(count) => write!(f, "declare {count}"),
            Self::Offer(point) => write!(f, "offer {point}"),
        }
    }
}

impl FromStr for Choice {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["black"] => Some(Self::Black),
            ["white"] => Some(Self::White),
            ["add-two"] => Some(Self::AddTwo),
            ["offer-ten"] => Some(Self::OfferTen),
            ["declare", count] => count.parse().ok().map(Self::Declare),
            ["offer", point] => point.parse().ok().map(Self::Offer),
            _ => None,
        }
        .ok_or_else(|| message!("“{text}” is not a choice in an opening", text = excerpt(text)))
    }
}

impl From<Choice> for String {
    fn from(choice: Choice) -> Self {
        choice.to_string()
    }
}

impl TryFrom<String> for Choice {
    type Error = Message;

    fn try_from(text: String) -> Result<Self, Message> {
        text.parse()
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(played) => played.fmt(f),
            Self::Choose(choice) => choice.fmt(f),
            Self::Resign => write!(f, "resign"),
        }
    }
}

impl FromStr for Action {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        text.parse().map(Self::Choose).or_else(|_| text.parse().map(Self::Move))
    }
}

impl From<Action> for String {
    fn from(action: Action) -> Self {
        action.to_string()
    }
}

impl TryFrom<String> for Action {
    type Error = Message;

    fn try_from(text: String) -> Result<Self, Message> {
        text.parse()
    }
}

impl Step {
    pub fn takes_stone(self) -> bool {
        !matches!(self, Self::Choose(_) | Self::Declare { .. } | Self::Offer { .. })
    }

    /// Whether it is answered away from the board.
    pub fn is_question(self) -> bool {
        matches!(self, Self::Choose(_) | Self::Declare { .. })
    }

    pub fn admits(self, choice: Choice) -> bool {
        match (self, choice) {
            (Self::Choose(choices), _) => choices.contains(&choice),
            (Self::Declare { most }, Choice::Declare(count)) => (1..=most).contains(&count),
            (Self::Offer { .. }, Choice::Offer(_)) => true,
            _ => false,
        }
    }

    /// What picking a point of the board means.
    pub fn action_at(self, point: Point) -> Action {
        match self {
            Self::Offer { .. } => Action::Choose(Choice::Offer(point)),
            _ => Action::Move(Move::Place(point)),
        }
    }

    pub fn bars(self, point: Point, size: Size) -> bool {
        match self {
            Self::Within(lines) => point.distance(size.centre()) > lines / 2,
            Self::Outside(lines) => point.distance(size.centre()) <= lines / 2,
            _ => false,
        }
    }
}
