//! A self-play game, as one line of text.

use std::{cmp::Ordering, fmt, str::FromStr};

use wuzi_core::{
    engine::internals::score::{self, Score},
    rules::{Point, Rule, Side, Size},
};

/// `renju 15 h8 h9 j10/j9/-35 …`: the rule, the size and the moves. A move that was searched is
/// followed by the search's choice and its score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub rule: Rule,
    pub size: Size,
    pub turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Point,
    pub searched: Option<(Point, Score)>,
}

impl Record {
    pub fn winner(&self) -> Option<Side> {
        let (last, earlier) = self.turns.split_last()?;
        (last.searched?.1 == score::win_in(1)).then_some(Side::BOTH[earlier.len() % 2])
    }
}

/// For the contestant who has Black in the first game of a pair. `Greater` is a win.
pub fn results(pair: &[Record; 2]) -> [Ordering; 2] {
    Side::BOTH.map(|side| match pair[side as usize].winner() {
        Some(winner) if winner == side => Ordering::Greater,
        Some(_) => Ordering::Less,
        None => Ordering::Equal,
    })
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.rule, self.size)?;
        self.turns.iter().try_for_each(|Turn { played, searched }| match searched {
            Some((best, score)) => write!(f, " {played}/{best}/{score}"),
            None => write!(f, " {played}"),
        })
    }
}

impl FromStr for Record {
    type Err = Box<dyn std::error::Error + Send + Sync>;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let turn = |word: &str| -> Result<Turn, Self::Err> {
            let (played, searched) = match word.split('/').collect::<Vec<_>>()[..] {
                [played, best, score] => (played, Some((best.parse()?, score.parse()?))),
                _ => (word, None),
            };
            Ok(Turn { played: played.parse()?, searched })
        };
        let mut words = line.split_whitespace();
        Ok(Self {
            rule: words.next().unwrap_or_default().parse()?,
            size: words.next().unwrap_or_default().parse()?,
            turns: words.map(turn).collect::<Result<_, _>>()?,
        })
    }
}
