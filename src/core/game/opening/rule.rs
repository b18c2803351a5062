//! The ways in which a game can begin.

use std::{fmt, str::FromStr};

use super::table;
use crate::{
    game::Step,
    message,
    message::{Message, excerpt},
    rules::Size,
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
    pub fn has_choice(self) -> bool {
        self.steps().any(|step| !step.choices().is_empty())
    }

    /// The lines of the smallest board that leaves room all round the barred square.
    pub fn least_lines(self) -> u8 {
        let needed = |step| if let Step::Outside(lines) = step { lines + 2 } else { 0 };
        self.steps().map(needed).fold(Size::MIN.lines(), u8::max)
    }

    pub fn check_size(self, size: Size) -> Result<(), Message> {
        if size.lines() >= self.least_lines() {
            return Ok(());
        }
        let lines = self.least_lines();
        Err(message!("This opening needs a board of at least {size}×{size}", size = lines))
    }

    /// The number of stones that are nobody's moves.
    pub fn dealt_stones(self) -> usize {
        self.steps().filter(|&step| step == Step::Deal).count()
    }

    fn steps(self) -> impl Iterator<Item = Step> {
        table::of(self).iter().map(|row| row.step)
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
