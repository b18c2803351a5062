//! A puzzle, and the collection that is built into the program.

use std::{fmt, sync::LazyLock};

use super::Theme;
use crate::{
    message,
    message::Message,
    practice::after,
    rules::{Point, Position, Rule, Size},
};

/// One puzzle on each line, as [`Puzzle`] displays it. The miner writes it.
const COLLECTION: &str = include_str!("puzzles.tsv");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The miner's fingerprint of its stones.
    pub id: String,
    pub rule: Rule,
    pub theme: Theme,
    pub rating: u32,
    /// The game so far, on the usual board.
    pub moves: Vec<Point>,
    /// The player's moves, and between them the best defence.
    pub solution: Vec<Point>,
}

impl Puzzle {
    /// Read when first asked for.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
            COLLECTION.lines().map(|line| Puzzle::parse(line).expect("a test reads it")).collect()
        });
        &ALL
    }

    pub fn with_id(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|puzzle| puzzle.id == id)
    }

    pub fn parse(line: &str) -> Option<Self> {
        let [id, rule, theme, rating, moves, solution] =
            line.split('\t').collect::<Vec<_>>().try_into().ok()?;
        let points = |text: &str| text.split(' ').map(|name| name.parse().ok()).collect();
        let [moves, solution]: [Option<Vec<Point>>; 2] = [moves, solution].map(points);
        Some(Self {
            id: id.to_owned(),
            rule: rule.parse().ok()?,
            theme: Theme::with_id(theme)?,
            rating: rating.parse().ok()?,
            moves: moves?,
            solution: solution?,
        })
    }

    pub fn about(&self) -> Message {
        message!("{theme} · Difficulty {rating}", rating = self.rating)
            .with_message("theme", self.theme.name())
    }

    pub fn position(&self) -> Position {
        after(&Position::new(self.rule, Size::default()), &self.moves)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [moves, solution] = [&self.moves, &self.solution]
            .map(|points| points.iter().map(Point::to_string).collect::<Vec<_>>().join(" "));
        let Self { id, rule, theme, rating, .. } = self;
        write!(f, "{id}\t{rule}\t{}\t{rating}\t{moves}\t{solution}", theme.id())
    }
}
