//! The ways in which a game can begin, and what each asks for next.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Seat;
use crate::{
    message,
    message::{Message, excerpt},
    rules::{Point, Size},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OpeningRule {
    #[default]
    Free,
    Balanced,
    Swap,
    Swap2,
    Pro,
    LongPro,
}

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
    /// A seat lays a stone before the colours are settled. `left` counts this stone too.
    Lay {
        seat: Seat,
        left: usize,
    },
    Choose {
        seat: Seat,
        options: &'static [Choice],
    },
}

impl Step {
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
            Self::Choose { .. } => Some(message!("Choose a colour first")),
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

impl OpeningRule {
    pub const ALL: [Self; 6] =
        [Self::Free, Self::Balanced, Self::Swap, Self::Swap2, Self::Pro, Self::LongPro];

    /// The word for it in files, settings and on the command line.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Balanced => "balanced",
            Self::Swap => "swap",
            Self::Swap2 => "swap2",
            Self::Pro => "pro",
            Self::LongPro => "long-pro",
        }
    }

    pub fn name(self) -> Message {
        match self {
            Self::Free => message!("Free"),
            Self::Balanced => message!("Balanced Start"),
            Self::Swap => message!("Swap"),
            Self::Swap2 => message!("Swap2"),
            Self::Pro => message!("Pro"),
            Self::LongPro => message!("Long Pro"),
        }
    }

    pub fn summary(self) -> Message {
        match self {
            Self::Free => message!("Play anywhere from the first move"),
            Self::Balanced => message!("Begins with four stones that favour neither side"),
            Self::Swap => message!("After the first stone, the other player picks a colour"),
            Self::Swap2 => message!("One player places three stones, the other picks a colour"),
            Self::Pro => message!("Black’s second stone goes outside the central 5×5"),
            Self::LongPro => message!("Black’s second stone goes outside the central 7×7"),
        }
    }

    /// Whether the players may end up with each other's colours.
    pub const fn has_choice(self) -> bool {
        matches!(self, Self::Swap | Self::Swap2)
    }

    /// The lines of the smallest board that leaves room all round the barred square.
    pub fn least_lines(self) -> u8 {
        self.barred_lines().map_or(Size::MIN.lines(), |lines| lines + 2)
    }

    pub fn check_size(self, size: Size) -> Result<(), Message> {
        if size.lines() >= self.least_lines() {
            return Ok(());
        }
        let lines = self.least_lines();
        Err(message!("This opening needs a board of at least {size}×{size}", size = lines))
    }

    /// The number of stones that are nobody's moves.
    pub const fn dealt_stones(self) -> usize {
        if matches!(self, Self::Balanced) { 4 } else { 0 }
    }

    const fn barred_lines(self) -> Option<u8> {
        match self {
            Self::Pro => Some(5),
            Self::LongPro => Some(7),
            _ => None,
        }
    }

    /// After how many moves the choice with this index is made.
    pub(super) const fn moves_before_choice(self, index: usize) -> usize {
        if matches!(self, Self::Swap) { 1 } else { 3 + 2 * index }
    }

    /// A record that runs past a choice without naming it simply goes on.
    pub(super) fn step(self, moves: usize, choices: &[Choice]) -> Step {
        use Choice::{AddTwo, Black, White};
        use Seat::{First, Second};
        match (self, moves, choices) {
            _ if moves < self.dealt_stones() => Step::Deal,
            (Self::Swap, 0, _) => Step::Lay { seat: First, left: 1 },
            (Self::Swap, 1, []) => Step::Choose { seat: Second, options: &[Black, White] },
            (Self::Swap2, 0..3, _) => Step::Lay { seat: First, left: 3 - moves },
            (Self::Swap2, 3, []) => Step::Choose { seat: Second, options: &[Black, White, AddTwo] },
            (Self::Swap2, 3..5, [AddTwo, ..]) => Step::Lay { seat: Second, left: 5 - moves },
            (Self::Swap2, 5, [AddTwo]) => Step::Choose { seat: First, options: &[Black, White] },
            (Self::Pro | Self::LongPro, 0, _) => Step::Centre,
            (_, 2, _) => self.barred_lines().map_or(Step::Move, Step::Outside),
            _ => Step::Move,
        }
    }
}

impl FromStr for OpeningRule {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        Self::ALL.into_iter().find(|rule| rule.id().eq_ignore_ascii_case(text)).ok_or_else(|| {
            message!(
                "There is no opening rule “{rule}”; the rules are {rules}",
                rule = excerpt(text),
                rules = Self::ALL.map(Self::id).join(", "),
            )
        })
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}
