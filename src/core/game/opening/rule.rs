//! The ways in which a game can begin.

use std::{fmt, str::FromStr};

use super::table;
use crate::{
    game::Step,
    message,
    message::{Message, excerpt},
    rules::{Rule, Size},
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
    Rif,
    Yamaguchi,
    Soosyrv8,
    Taraguchi10,
}

impl OpeningRule {
    pub const ALL: [Self; 10] = [
        Self::Free,
        Self::Balanced,
        Self::Swap,
        Self::Swap2,
        Self::Pro,
        Self::LongPro,
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosyrv8,
        Self::Taraguchi10,
    ];

    /// The word for it in files, settings and on the command line.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Balanced => "balanced",
            Self::Swap => "swap",
            Self::Swap2 => "swap2",
            Self::Pro => "pro",
            Self::LongPro => "long-pro",
            Self::Rif => "rif",
            Self::Yamaguchi => "yamaguchi",
            Self::Soosyrv8 => "soosyrv-8",
            Self::Taraguchi10 => "taraguchi-10",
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
            Self::Rif => message!("RIF"),
            Self::Yamaguchi => message!("Yamaguchi"),
            Self::Soosyrv8 => message!("Soosõrv-8"),
            Self::Taraguchi10 => message!("Taraguchi-10"),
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
            Self::Rif => message!("Renju: three stones, a swap, and two fifth moves on offer"),
            Self::Yamaguchi => message!("Renju: the opener says how many fifth moves are offered"),
            Self::Soosyrv8 => message!("Renju: two swaps, and up to eight fifth moves on offer"),
            Self::Taraguchi10 => {
                message!("Renju: a swap after every stone, or ten fifth moves on offer")
            }
        }
    }

    /// Whether the players may end up with each other's colours.
    pub fn has_choice(self) -> bool {
        self.steps().any(|step| matches!(step, Step::Choose(_)))
    }

    /// Whether it is one of those of renju tournaments, which alone let a player pass.
    pub fn is_for_renju(self) -> bool {
        matches!(self, Self::Rif | Self::Yamaguchi | Self::Soosyrv8 | Self::Taraguchi10)
    }

    /// The rule to play it under if none is named.
    pub fn usual_rule(self) -> Rule {
        if self.is_for_renju() { Rule::Renju } else { Rule::default() }
    }

    /// The lines of the smallest board that leaves room all round the barred square.
    fn least_lines(self) -> u8 {
        let needed = |step| if let Step::Outside(lines) = step { lines + 2 } else { 0 };
        self.steps().map(needed).fold(Size::MIN.lines(), u8::max)
    }

    pub fn check(self, rule: Rule, size: Size) -> Result<(), Message> {
        if self.is_for_renju() && (rule, size) != (Rule::Renju, Size::default()) {
            return Err(message!("This opening needs the renju rule and a 15×15 board"));
        }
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
