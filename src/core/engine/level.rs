//! The opponents that a player can choose.

use std::{fmt, str::FromStr};

use super::{
    Build,
    attention::Attention,
    classic::{Classic, GUARD, STRIKER},
};
use crate::{
    message,
    message::{Message, excerpt},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    #[default]
    Sprout,
    Novice,
    Guard,
    Striker,
    Student,
    Adept,
    Expert,
    Master,
    Champion,
    Legend,
    Sage,
}

/// How a level finds its move.
#[derive(Clone, Copy)]
pub(super) enum Method {
    Classic(&'static Classic),
    /// Plays the likeliest of the points that it notices, without looking ahead.
    Glance(Attention),
    /// Searches the points that it notices, for this many nodes.
    Skim(Attention, u64),
    Search(u64),
    /// Searches by the clock, on every core.
    FullStrength,
}

impl Level {
    /// From the weakest to the strongest.
    pub const ALL: [Self; 11] = [
        Self::Sprout,
        Self::Novice,
        Self::Guard,
        Self::Striker,
        Self::Student,
        Self::Adept,
        Self::Expert,
        Self::Master,
        Self::Champion,
        Self::Legend,
        Self::Sage,
    ];

    /// The level that gives hints.
    pub const HINT: Self = Self::Champion;

    /// The level that lays a balanced start, and decides for another engine what that cannot.
    pub const STAND_IN: Self = Self::Master;

    /// The word for it in files, settings and on the command line.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Sprout => "sprout",
            Self::Novice => "novice",
            Self::Guard => "guard",
            Self::Striker => "striker",
            Self::Student => "student",
            Self::Adept => "adept",
            Self::Expert => "expert",
            Self::Master => "master",
            Self::Champion => "champion",
            Self::Legend => "legend",
            Self::Sage => "sage",
        }
    }

    /// Its rung on the ladder, from 1.
    pub const fn number(self) -> usize {
        self as usize + 1
    }

    pub fn name(self) -> Message {
        match self {
            Self::Sprout => message!("Sprout"),
            Self::Novice => message!("Novice"),
            Self::Guard => message!("Guard"),
            Self::Striker => message!("Striker"),
            Self::Student => message!("Student"),
            Self::Adept => message!("Adept"),
            Self::Expert => message!("Expert"),
            Self::Master => message!("Master"),
            Self::Champion => message!("Champion"),
            Self::Legend => message!("Legend"),
            Self::Sage => message!("Sage"),
        }
    }

    /// A few words that help a player choose.
    pub fn description(self) -> Message {
        match self {
            Self::Sprout => message!("Is just learning and overlooks a lot"),
            Self::Novice => message!("Knows the idea but often misses a threat"),
            Self::Guard => message!("Looks one move ahead and likes to defend"),
            Self::Striker => message!("Looks one move ahead and likes to attack"),
            Self::Student => message!("Sets simple traps and sometimes falls into one"),
            Self::Adept => message!("Sees short combinations, like a club player"),
            Self::Expert => message!("Plans ahead and punishes loose moves"),
            Self::Master => message!("Finds long forced wins"),
            Self::Champion => message!("Hardly ever makes a mistake"),
            Self::Legend => message!("Sees what even a champion misses"),
            Self::Sage => message!("Plays at full strength, with every core"),
        }
    }

    /// On the Elo scale, from the measured score of each level against the one below, with Sprout
    /// put at 400.
    pub const fn rating(self) -> u16 {
        match self {
            Self::Sprout => 400,
            Self::Novice => 640,
            Self::Guard => 900,
            Self::Striker => 925,
            Self::Student => 1210,
            Self::Adept => 1460,
            Self::Expert => 1775,
            Self::Master => 2110,
            Self::Champion => 2345,
            Self::Legend => 2575,
            Self::Sage => 2755,
        }
    }

    /// Whether a person may have to wait for its move.
    pub const fn thinks_long(self) -> bool {
        matches!(self, Self::Champion | Self::Legend | Self::Sage)
    }

    /// The nodes for a step of an opening rule, or for weighing a draw. Even the easiest level
    /// offers a fair opening.
    pub(super) const fn judging_nodes(self) -> u64 {
        match self {
            Self::Legend | Self::Sage => 1_500_000,
            Self::Champion => 600_000,
            _ => 200_000,
        }
    }

    /// Sage alone grows with the engine.
    pub fn build(self) -> Build {
        if self == Self::Sage { Build::full() } else { Build::LIGHT }
    }

    pub(super) fn method(self) -> Method {
        match self {
            Self::Sprout => Method::Glance(Attention { keenness: 40, span: 68 }),
            Self::Novice => Method::Glance(Attention { keenness: 62, span: 76 }),
            Self::Guard => Method::Classic(&GUARD),
            Self::Striker => Method::Classic(&STRIKER),
            Self::Student => Method::Skim(Attention { keenness: 91, span: 82 }, 500),
            Self::Adept => Method::Skim(Attention { keenness: 100, span: 90 }, 900),
            Self::Expert => Method::Skim(Attention { keenness: 100, span: 99 }, 3500),
            Self::Master => Method::Search(25_000),
            Self::Champion => Method::Search(150_000),
            Self::Legend => Method::Search(1_500_000),
            Self::Sage => Method::FullStrength,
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
