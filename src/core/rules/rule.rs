//! The four rules, and what wins under each.

use std::{fmt, str::FromStr};

use super::{Board, Foul, Point, Run, Side, foul};
use crate::{
    message,
    message::{Message, excerpt},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rule {
    #[default]
    Freestyle,
    Standard,
    Renju,
    Caro,
}

impl Rule {
    pub const ALL: [Self; 4] = [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro];

    /// The word for it in files, settings and on the command line.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
        }
    }

    pub fn name(self) -> Message {
        match self {
            Self::Freestyle => message!("Freestyle"),
            Self::Standard => message!("Standard"),
            Self::Renju => message!("Renju"),
            Self::Caro => message!("Caro"),
        }
    }

    /// What sets the rule apart, in a few words.
    pub fn summary(self) -> Message {
        match self {
            Self::Freestyle => message!("Five or more in a row wins"),
            Self::Standard => message!("Exactly five in a row wins"),
            Self::Renju => message!("Five wins, but some moves are forbidden to Black"),
            Self::Caro => message!("Exactly five wins, unless both ends are blocked"),
        }
    }

    /// The runs that win for `side` with a stone at `point`, whether or not it is there yet.
    pub fn winning_runs(
        self,
        board: &Board,
        point: Point,
        side: Side,
    ) -> impl Iterator<Item = Run> {
        board.runs(point, side).filter(move |&run| self.is_win(board, run, side))
    }

    /// Whether some moves are forbidden to this side.
    pub fn binds(self, side: Side) -> bool {
        self == Self::Renju && side == Side::Black
    }

    /// The foul that a stone at the free point would be. The board is left as it was.
    pub fn foul(self, board: &mut Board, point: Point, side: Side) -> Option<Foul> {
        self.binds(side).then(|| foul::foul_at(board, point))?
    }

    fn is_win(self, board: &Board, run: Run, side: Side) -> bool {
        match (self, side) {
            (Self::Freestyle, _) | (Self::Renju, Side::White) => run.length() >= 5,
            (Self::Standard, _) | (Self::Renju, Side::Black) => run.length() == 5,
            (Self::Caro, _) => {
                let closed = |end: &Point| board.stone_at(*end) == Some(side.other());
                run.length() == 5 && run.ends(board.size()).filter(closed).count() < 2
            }
        }
    }
}

impl FromStr for Rule {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        Self::ALL.into_iter().find(|rule| rule.id().eq_ignore_ascii_case(text)).ok_or_else(|| {
            message!(
                "There is no rule “{rule}”; the rules are {rules}",
                rule = excerpt(text),
                rules = Self::ALL.map(Self::id).join(", "),
            )
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}
