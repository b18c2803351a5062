//! Which games are wanted, and the SQL that finds them. What a player typed is only ever bound.

use std::ops::RangeInclusive;

use rusqlite::types::Value;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::entry::{DRAW, NO_RESULT, win_of};
use crate::{
    game::{NamedOpening, OpeningRule},
    rules::{Rule, Side},
};

/// More than any name has, and far fewer than SQLite can take.
const MOST_WORDS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub player: Option<Who>,
    /// The colour that the player had.
    pub side: Option<Side>,
    pub opponent: Option<Who>,
    pub fate: Option<Fate>,
    pub rule: Option<Rule>,
    pub opening_rule: Option<OpeningRule>,
    pub opening: Option<NamedOpening>,
    /// Parts of its name.
    pub event: String,
    /// As [`days_of`] gives them. Either leaves out the games that have no date.
    pub since: Option<u32>,
    pub until: Option<u32>,
    pub scope: Scope,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    /// Anybody whose name has all the words of the text in it, in any order, and the profiles and
    /// levels with these ids.
    Matching(String, Vec<String>),
    Named(String),
    /// The profile with this id, or the guest if it is empty.
    Profile(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    WonBy(Side),
    /// By the filter's player.
    Won,
    Lost,
    Drawn,
    Unfinished,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    All,
    Own,
    Collection(String),
}

/// A condition on the table `games`, with the values for its question marks.
#[derive(Default)]
pub(super) struct Condition {
    pub sql: String,
    pub values: Vec<Value>,
}

impl Condition {
    fn new(sql: impl Into<String>, value: impl Into<Value>) -> Self {
        Self { sql: sql.into(), values: vec![value.into()] }
    }

    fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined("1", " AND ", parts)
    }

    fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined("0", " OR ", parts)
    }

    fn joined(neutral: &str, operator: &str, parts: impl IntoIterator<Item = Self>) -> Self {
        let (sql, values): (Vec<_>, Vec<_>) =
            parts.into_iter().map(|it| (it.sql, it.values)).unzip();
        let sql = if sql.is_empty() { neutral.into() } else { format!("({})", sql.join(operator)) };
        Self { sql, values: values.concat() }
    }

    pub fn has_words(column: &str, text: &str) -> Self {
        let (text, sql) = (fold(text), format!("instr({column}, ?)"));
        let words = text.split([' ', ',']).filter(|word| !word.is_empty()).take(MOST_WORDS);
        Self::all(words.map(|word| Self::new(&sql, word.to_owned())))
    }
}

impl Who {
    /// `None` for a blank text.
    pub fn matching(text: &str) -> Option<Self> {
        (!text.trim().is_empty()).then(|| Self::Matching(text.into(), Vec::new()))
    }

    /// The one or two players of a text such as “Ann vs. Bob”.
    pub fn pair(text: &str, who: impl Fn(&str) -> Option<Self>) -> [Option<Self>; 2] {
        let words: Vec<_> = text.split_whitespace().collect();
        let is_versus = |word: &&str| word.trim_end_matches('.').eq_ignore_ascii_case("vs");
        let mut names = words.splitn(2, is_versus).map(|words| who(&words.join(" ")));
        [(); 2].map(|()| names.next().flatten())
    }

    pub(super) fn condition(&self, side: Side) -> Condition {
        let colour = if side == Side::Black { "black" } else { "white" };
        let has_id = |id: &String| Condition::new(format!("{colour}_id = ?"), id.clone());
        match self {
            Self::Matching(text, ids) => {
                let by_name = Condition::has_words(&format!("{colour}_words"), text);
                Condition::any(ids.iter().map(has_id).chain([by_name]))
            }
            Self::Named(name) => Condition::new(format!("{colour} = ?"), name.clone()),
            Self::Profile(id) => has_id(id),
        }
    }
}

impl Filter {
    pub(super) fn condition(&self) -> Condition {
        let sides = Side::BOTH.into_iter().filter(|&side| self.side.is_none_or(|it| it == side));
        let seated = Condition::any(sides.map(|side| {
            let result = self.fate.map(|fate| match fate {
                Fate::WonBy(winner) => win_of(winner),
                Fate::Won => win_of(side),
                Fate::Lost => win_of(side.other()),
                Fate::Drawn => DRAW,
                Fate::Unfinished => NO_RESULT,
            });
            let parts = [
                self.player.as_ref().map(|who| who.condition(side)),
                self.opponent.as_ref().map(|who| who.condition(side.other())),
                result.map(|result| Condition::new("result = ?", result)),
            ];
            Condition::all(parts.into_iter().flatten())
        }));
        let is = |column, id: &str| Condition::new(format!("{column} = ?"), id.to_owned());
        let parts = [
            Some(seated),
            self.rule.map(|rule| is("rule", rule.id())),
            self.opening_rule.map(|rule| is("opening_rule", rule.id())),
            self.opening.map(|opening| is("opening", &opening.to_string())),
            Some(Condition::has_words("event_words", &self.event)),
            self.since.map(|day| Condition::new("day >= ?", day)),
            self.until.map(|day| Condition::new("day BETWEEN 1 AND ?", day)),
            match &self.scope {
                Scope::All => None,
                Scope::Own => Some(Condition::new("id < ?", 0)),
                Scope::Collection(name) => Some(Condition::new(
                    "EXISTS (SELECT * FROM members WHERE members.game = games.id
                     AND collection = (SELECT collections.id FROM collections WHERE name = ?))",
                    name.clone(),
                )),
            },
        ];
        Condition::all(parts.into_iter().flatten())
    }

    /// Whether it asks for no more than whole years, which the tallies can answer.
    pub(super) fn is_coarse(&self) -> bool {
        let unnarrowed =
            Self { since: self.since, until: self.until, side: self.side, ..Self::default() };
        *self == unnarrowed
            && self.since.is_none_or(|day| day % 10_000 == 0)
            && self.until.is_none_or(|day| day % 10_000 == 9999)
    }
}

/// Text as a search sees it: without case, accents or the width of its letters.
pub fn fold(text: &str) -> String {
    let bare = text.nfkd().filter(|&it| !is_combining_mark(it));
    let caseless = bare.flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    caseless.map(|it| if it.is_whitespace() || it.is_control() { ' ' } else { it }).collect()
}

/// The same as [`days_of`], but for what a player types, in which every number has to make sense.
pub fn typed_days(date: &str) -> Option<RangeInclusive<u32>> {
    let numbers = date.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty()).count();
    let known = |first: u32| {
        1 + usize::from(!first.is_multiple_of(10_000)) + usize::from(!first.is_multiple_of(100))
    };
    days_of(date).filter(|days| known(*days.start()) >= numbers)
}

/// The first and last day that a date covers, as numbers such as 20261231. It may be a year or a
/// month, and have the year first or last. With the year last, only a dot says that the day comes
/// before the month.
pub fn days_of(date: &str) -> Option<RangeInclusive<u32>> {
    let parts: Vec<_> =
        date.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let parts = match parts[..] {
        [joined, ..] if joined.len() == 8 => vec![&joined[..4], &joined[4..6], &joined[6..]],
        [year, ..] if year.len() == 4 => parts,
        [day, month, year, ..] if year.len() == 4 && date.contains('.') => vec![year, month, day],
        _ => vec![*parts.iter().find(|part| part.len() == 4)?],
    };
    let part = |index: usize, most: u32| {
        parts.get(index).and_then(|it| it.parse().ok()).filter(|it| (1..=most).contains(it))
    };
    let (year, month) = (part(0, 9999)?, part(1, 12));
    let day = month.and(part(2, 31));
    let number =
        |unknown: u32| year * 10_000 + month.unwrap_or(unknown) * 100 + day.unwrap_or(unknown);
    Some(number(0)..=number(99))
}
