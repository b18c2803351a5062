//! A self-play game, as one line of text.

use std::{cmp::Ordering, fmt, iter, str::FromStr};

use wuzi_core::{
    engine::internals::score::{self, Score},
    rules::{Point, Rule, Side, Size},
};

/// `renju 15 h8 h9 j10/-35 … | 2 g9 f10/120 …`: the rule, the size and the moves, with a score for
/// each that was searched. A side line starts with the number of the game's moves that it shares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub rule: Rule,
    pub size: Size,
    pub turns: Vec<Turn>,
    pub side_lines: Vec<(usize, Vec<Turn>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Point,
    pub score: Option<Score>,
}

impl Record {
    /// A game that was cut short has one too, if the win was proved.
    pub fn winner(&self) -> Option<Side> {
        let (last, earlier) = self.turns.split_last()?;
        let (mover, score) = (Side::BOTH[earlier.len() % 2], last.score?);
        score::is_proved(score).then(|| if score::is_loss(score) { mover.other() } else { mover })
    }

    /// The game and each side line, from the first move. No searched move comes twice.
    pub fn lines(&self) -> impl Iterator<Item = Vec<Turn>> {
        let whole = |(shared, own): &(usize, Vec<Turn>)| {
            let start = self.turns.iter().take(*shared).map(|&turn| Turn { score: None, ..turn });
            start.chain(own.iter().copied()).collect()
        };
        iter::once(self.turns.clone()).chain(self.side_lines.iter().map(whole))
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
        write_turns(f, &self.turns)?;
        self.side_lines.iter().try_for_each(|(shared, turns)| {
            write!(f, " | {shared}")?;
            write_turns(f, turns)
        })
    }
}

fn write_turns(f: &mut fmt::Formatter<'_>, turns: &[Turn]) -> fmt::Result {
    turns.iter().try_for_each(|Turn { played, score }| match score {
        Some(score) => write!(f, " {played}/{score}"),
        None => write!(f, " {played}"),
    })
}

impl FromStr for Record {
    type Err = Box<dyn std::error::Error + Send + Sync>;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let turn = |word: &str| -> Result<Turn, Self::Err> {
            Ok(match word.split_once('/') {
                Some((played, score)) => {
                    Turn { played: played.parse()?, score: Some(score.parse()?) }
                }
                None => Turn { played: word.parse()?, score: None },
            })
        };
        let side_line = |part: &str| -> Result<_, Self::Err> {
            let mut words = part.split_whitespace();
            let shared = words.next().unwrap_or_default().parse()?;
            Ok((shared, words.map(turn).collect::<Result<_, _>>()?))
        };
        let mut parts = line.split('|');
        let mut words = parts.next().unwrap_or_default().split_whitespace();
        Ok(Self {
            rule: words.next().unwrap_or_default().parse()?,
            size: words.next().unwrap_or_default().parse()?,
            turns: words.map(turn).collect::<Result<_, _>>()?,
            side_lines: parts.map(side_line).collect::<Result<_, _>>()?,
        })
    }
}
