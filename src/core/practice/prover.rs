//! The questions that puzzles put to the engine.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::after;
use crate::{
    engine::{Analysis, Build, Engine, Limits, Line},
    rules::{Point, Position, Side},
};

const USUAL_NODES: u64 = 1 << 17;

/// A search that remembers its proofs from one question to the next.
pub struct Prover {
    pub engine: Engine,
}

impl Default for Prover {
    fn default() -> Self {
        Self::for_nodes(USUAL_NODES)
    }
}

impl Prover {
    /// With room to remember searches of this size.
    pub fn for_nodes(nodes: u64) -> Self {
        Self { engine: Engine::fitting(Build::LIGHT, &Limits::nodes(nodes)) }
    }

    /// The best line, given as soon as it is proved to win or to lose. There is none if the game
    /// is over.
    pub fn outlook(&mut self, position: &Position, nodes: u64) -> Option<Line> {
        self.first_proof(position, &Limits::nodes(nodes))
    }

    /// The same, as if these moves were not allowed.
    pub fn outlook_without(
        &mut self,
        position: &Position,
        excluded: &[Point],
        nodes: u64,
    ) -> Option<Line> {
        let others = position.board().free_points().filter(|point| !excluded.contains(point));
        self.first_proof(position, &Limits { only: Some(others.collect()), ..Limits::nodes(nodes) })
    }

    /// Plays a decided position to its end: the quickest win that is found, against the longest
    /// defence. It gives up on a move that it cannot prove within the limits.
    pub fn play_out(&mut self, position: &Position, limits: &Limits) -> Option<Vec<Point>> {
        let (mut position, mut line) = (position.clone(), Vec::new());
        while position.to_move().is_some() {
            let next = forced_foul(&position)
                .or_else(|| Some(self.proved_line(&position, limits)?.first()))?;
            position = after(&position, &[next]);
            line.push(next);
        }
        Some(line)
    }

    /// The best line, if it is proved to win or to lose.
    pub fn proved_line(&mut self, position: &Position, limits: &Limits) -> Option<Line> {
        let analysis = self.engine.analyse(position, limits, &AtomicBool::new(false), &mut |_| {});
        analysis.lines.into_iter().next().filter(|line| line.win_in().is_some())
    }

    fn first_proof(&mut self, position: &Position, limits: &Limits) -> Option<Line> {
        let is_proved = AtomicBool::new(false);
        let mut note = |analysis: &Analysis| {
            is_proved.store(analysis.lines.iter().any(|line| line.win_in().is_some()), Relaxed);
        };
        self.engine.analyse(position, limits, &is_proved, &mut note).lines.into_iter().next()
    }
}

/// The one point that stops White's five, if it is forbidden and Black has no five to make. Every
/// move then loses, and this one shows why.
pub fn forced_foul(position: &Position) -> Option<Point> {
    let fives = |side| position.board().free_points().filter(move |&at| position.wins_at(at, side));
    let [block] = fives(Side::White).collect::<Vec<_>>().try_into().ok()?;
    (position.foul_at(block).is_some() && fives(Side::Black).next().is_none()).then_some(block)
}
