//! The opponents that a player can choose.

use std::{fmt, str::FromStr};

use crate::{
    message,
    message::{Message, excerpt},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    #[default]
    Guard,
    Striker,
}

impl Level {
    /// From the weakest to the strongest.
    pub const ALL: [Self; 2] = [Self::Guard, Self::Striker];

    /// The level that gives hints.
    pub const HINT: Self = Self::Striker;

    /// The word for it in files, settings and on the command line.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Guard => "guard",
            Self::Striker => "striker",
        }
    }

    pub fn name(self) -> Message {
        match self {
            Self::Guard => message!("Guard"),
            Self::Striker => message!("Striker"),
        }
    }

    /// A few words that help a player choose.
    pub fn description(self) -> Message {
        match self {
            Self::Guard => message!("Looks one move ahead and likes to defend"),
            Self::Striker => message!("Looks one move ahead and likes to attack"),
        }
    }
}

impl FromStr for Level {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        Self::ALL.into_iter().find(|level| level.id().eq_ignore_ascii_case(text)).ok_or_else(|| {
            message!(
                "There is no level “{level}”; the levels are {levels}",
                level = excerpt(text),
                levels = Self::ALL.map(Self::id).join(", "),
            )
        })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}
