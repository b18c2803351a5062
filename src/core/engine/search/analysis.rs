//! What a search is asked, and what it answers.

use std::{fmt, thread, time::Duration};

use crate::{
    engine::score::{self, Score},
    rules::{Move, Point},
};

/// The search ends at the first limit that it reaches, or once the result is proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub time: Option<Duration>,
    /// No new depth is begun after about this: sooner if the best move is steady, later if not.
    pub soft_time: Option<Duration>,
    /// The number of best lines to find, each with its own first move.
    pub lines: usize,
    pub threads: usize,
    /// The only first moves to consider. A reported loss then speaks of these alone.
    pub only: Option<Vec<Point>>,
    /// Whether to stop as soon as all moves but one are known to lose.
    pub stops_when_forced: bool,
    /// Whether to go on after a proof, until there can be no quicker win or longer defence.
    pub seeks_shortest: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            nodes: None,
            depth: None,
            time: None,
            soft_time: None,
            lines: 1,
            threads: 1,
            only: None,
            stops_when_forced: false,
            seeks_shortest: false,
        }
    }
}

impl Limits {
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// How long to search so that the move arrives within `limit`, even on a busy machine.
    pub fn safe_time(limit: Duration) -> Duration {
        let reserve = (Duration::from_millis(6) + limit / 25).min(Duration::from_millis(200));
        limit - reserve.min(limit / 2)
    }

    /// More threads than cores would only be in each other's way.
    pub fn max_threads() -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }

    /// A size of table that such a search has use for. A larger one is slower, since less of it
    /// stays in the processor's caches.
    pub fn table_bytes(&self) -> usize {
        const BYTES_PER_NODE: u64 = 16;
        const NODES_PER_MILLISECOND: u64 = 1000;
        let millis = |time: Duration| time.as_millis().min(u32::MAX.into()) as u64;
        let in_time = self.time.map(|t| millis(t) * NODES_PER_MILLISECOND * self.threads as u64);
        let nodes = self.nodes.or(in_time).unwrap_or(u64::MAX);
        nodes.saturating_mul(BYTES_PER_NODE).clamp(1 << 16, 1 << 27) as usize
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// The last depth that was searched to its end.
    pub depth: u32,
    pub nodes: u64,
    /// The best first. There are none if the game is over or the side to move has to pass.
    pub lines: Vec<Line>,
}

impl Analysis {
    pub fn best_move(&self) -> Move {
        self.lines.first().map_or(Move::Pass, |line| Move::Place(line.first()))
    }
}

/// A move and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub(in crate::engine) points: Vec<Point>,
    pub score: Score,
}

impl Line {
    pub fn first(&self) -> Point {
        self.points[0]
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn map_points(&self, change: impl Fn(Point) -> Point) -> Self {
        Self { points: self.points.iter().copied().map(change).collect(), ..*self }
    }

    /// The expected result for the side to move, from 0 for a loss to 1 for a win. Only a proof
    /// rounds to either at four places.
    pub fn win_chance(&self) -> f64 {
        let chance = score::win_chance(self.score);
        if score::is_proved(self.score) { chance } else { chance.clamp(0.0001, 0.9999) }
    }

    /// The most plies that a proved win takes, negative for a proved loss.
    pub fn win_in(&self) -> Option<i32> {
        score::plies_to_end(self.score)
    }
}

/// Such as `61%: h8 i9 j8` or `win in 3: h8 i9 j8`.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.win_in() {
            Some(plies @ 0..) => write!(f, "win in {plies}:")?,
            Some(plies) => write!(f, "loss in {}:", -plies)?,
            None => write!(f, "{}%:", score::percent(self.win_chance()))?,
        }
        self.points.iter().try_for_each(|point| write!(f, " {point}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{engine::score::MAX_ESTIMATE, testing::point};

    #[test]
    fn no_estimate_reads_as_a_proof() {
        let shown = [MAX_ESTIMATE, -MAX_ESTIMATE, score::win_in(3)].map(|score| {
            let line = Line { points: vec![point("h8")], score };
            format!("{:.4} {line}", line.win_chance())
        });
        assert_eq!(shown, ["0.9999 99%: h8", "0.0001 1%: h8", "1.0000 win in 3: h8"]);
    }
}
