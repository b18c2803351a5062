//! The puzzles that a player asks for.

use std::ops::RangeInclusive;

use crate::{
    message,
    message::Message,
    practice::puzzles::{Puzzle, Theme},
    rules::Rule,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// With none, themes take turns.
    pub theme: Option<Theme>,
    /// With none, the rules that the player has met.
    pub rule: Option<Rule>,
    /// With none, puzzles follow the player's rating.
    pub difficulty: Option<Difficulty>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Filter {
    /// By theme and rule. A difficulty only steers, since not every theme has puzzles of each.
    pub fn admits(self, puzzle: &Puzzle) -> bool {
        self.theme.is_none_or(|theme| theme == puzzle.theme)
            && self.named_rule().is_none_or(|rule| rule == puzzle.rule)
    }

    /// Only renju has fouls, so asking for them overrides the rule.
    pub(super) fn named_rule(self) -> Option<Rule> {
        if self.theme == Some(Theme::Foul) { Some(Rule::Renju) } else { self.rule }
    }

    /// What has been chosen, in words.
    pub fn names(self) -> Vec<Message> {
        let names = [
            self.theme.map(Theme::name),
            self.difficulty.map(Difficulty::name),
            self.rule.map(Rule::name),
        ];
        names.into_iter().flatten().collect()
    }
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub const fn id(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    pub fn with_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|difficulty| difficulty.id() == id)
    }

    pub fn name(self) -> Message {
        match self {
            Self::Easy => message!("Easy Puzzles"),
            Self::Medium => message!("Medium Puzzles"),
            Self::Hard => message!("Hard Puzzles"),
        }
    }

    pub const fn ratings(self) -> RangeInclusive<u32> {
        match self {
            Self::Easy => 0..=699,
            Self::Medium => 700..=1399,
            Self::Hard => 1400..=u32::MAX,
        }
    }
}
