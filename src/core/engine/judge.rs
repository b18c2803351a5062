//! Short searches that only ask who stands better.

use std::{
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use super::{
    Build, Engine, Limits, Line,
    score::{DRAW, Score},
};
use crate::rules::{Point, Position};

/// Spends one allowance of nodes and time on any number of positions.
pub struct Judge<'a> {
    engine: Engine,
    nodes: u64,
    time: Option<Duration>,
    deadline: Option<Instant>,
    stop: &'a AtomicBool,
}

impl<'a> Judge<'a> {
    pub fn new(build: Build, nodes: u64, time: Option<Duration>, stop: &'a AtomicBool) -> Self {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let engine = Engine::fitting(build, &Limits::nodes(nodes.min(1 << 17)));
        Self { engine, nodes, time, deadline, stop }
    }

    /// The worth of a position to the side to move, found with one of so many equal parts of the
    /// allowance.
    pub fn score(&mut self, position: &Position, parts: usize) -> Score {
        let limits = self.share(parts);
        let analysis = self.engine.analyse(position, &limits, self.stop, &mut |_| {});
        analysis.lines.first().map_or(DRAW, |line| line.score)
    }

    /// So many of the best lines that begin on these points, found in the same way.
    pub fn best(
        &mut self,
        position: &Position,
        points: Vec<Point>,
        lines: usize,
        parts: usize,
    ) -> Vec<Line> {
        let limits = Limits { only: Some(points), lines, ..self.share(parts) };
        self.engine.analyse(position, &limits, self.stop, &mut |_| {}).lines
    }

    fn share(&self, parts: usize) -> Limits {
        let left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        let time = self.time.map(|time| time / parts as u32).min(left.or(self.time));
        Limits { time, ..Limits::nodes(self.nodes / parts as u64) }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.stop.load(std::sync::atomic::Ordering::Relaxed)
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
