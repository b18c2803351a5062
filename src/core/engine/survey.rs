//! Questions that take a search of each move on its own: which moves hold, and which is most even.

use std::{
    cmp::Reverse,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Instant,
};

use super::{
    Analysis, Engine, Limits, Line,
    score::{DRAW, delayed, is_loss, is_proved, win_in},
};
use crate::rules::{Point, Position, Status};

/// For each move in the first round. Each round gives twice as many as the last.
const FIRST_NODES: u64 = 150;
/// The search for an even move keeps this many in the race, beyond those that were asked for.
const SPARE_MOVES: usize = 6;

struct Survey<'a> {
    engine: &'a mut Engine,
    position: &'a Position,
    limits: &'a Limits,
    stop: &'a AtomicBool,
    start: Instant,
    /// A line for each move.
    found: Analysis,
}

impl Engine {
    /// A line for every legal move, the best first. Each that is not proved to lose is searched
    /// ever deeper, until the limits are reached or `stop` is set.
    pub fn try_every_move(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let (mut survey, mut refutation) = (Survey::begin(self, position, limits, stop), None);
        for nodes in rounds() {
            let open = |&index: &usize| !is_proved(survey.found.lines[index].score);
            let open: Vec<_> = (0..survey.found.lines.len()).filter(open).collect();
            for &index in &open {
                // What beat the last move beats most, and is found far sooner on its own.
                let is_beaten = refutation.is_some() && survey.search(index, nodes, refutation);
                if is_beaten || survey.search(index, nodes, None) {
                    refutation = survey.found.lines[index].points.get(1).copied();
                }
            }
            survey.found.lines.sort_by_key(|line| Reverse(line.score));
            if open.is_empty() || survey.is_spent() {
                break;
            }
            report(&survey.found);
        }
        survey.found
    }

    /// The moves after which neither side stands better, the most even first.
    pub fn find_even_moves(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let (mut survey, mut shown) = (Survey::begin(self, position, limits, stop), None);
        for nodes in rounds() {
            let count = survey.found.lines.len();
            (0..count).for_each(|index| _ = survey.search(index, nodes, None));
            // Half a round would set deep scores beside shallow ones.
            if survey.is_spent() && shown.is_some() {
                break;
            }
            survey.found.lines.sort_by_key(|line| line.score.abs());
            survey.found.lines.truncate((count * 2 / 3).max(limits.lines + SPARE_MOVES));
            let lines = survey.found.lines.iter().take(limits.lines).cloned().collect();
            report(shown.insert(Analysis { lines, ..survey.found }));
            if survey.found.lines.iter().all(|line| is_proved(line.score)) {
                break;
            }
        }
        shown.unwrap_or_default()
    }
}

fn rounds() -> impl Iterator<Item = u64> {
    (0..40).map(|round| FIRST_NODES << round)
}

impl<'a> Survey<'a> {
    /// What can be seen without a search is seen whatever the limits are.
    fn begin(
        engine: &'a mut Engine,
        position: &'a Position,
        limits: &'a Limits,
        stop: &'a AtomicBool,
    ) -> Self {
        let start = Instant::now();
        let is_wanted =
            |point: &Point| limits.only.as_ref().is_none_or(|only| only.contains(point));
        let glance = |point| {
            let seen =
                engine.analyse(&position.with_stone(point), &Limits::nodes(0), stop, &mut |_| {});
            line_after(position, point, &seen)
        };
        let lines = position.legal_points().filter(is_wanted).map(glance).collect();
        Self {
            engine,
            position,
            limits,
            stop,
            start,
            found: Analysis { lines, ..Analysis::default() },
        }
    }

    /// Returns whether the move is proved to lose. With a reply, only that one is tried.
    fn search(&mut self, index: usize, nodes: u64, reply: Option<Point>) -> bool {
        let (point, left) =
            (self.found.lines[index].first(), self.limits.nodes.unwrap_or(u64::MAX));
        if self.is_spent() || is_proved(self.found.lines[index].score) {
            return false;
        }
        let limits = Limits {
            time: self.limits.time.map(|time| time.saturating_sub(self.start.elapsed())),
            only: reply.map(|reply| vec![reply]),
            // Starting threads takes longer than a small search.
            threads: if nodes > 50_000 { self.limits.threads } else { 1 },
            ..Limits::nodes(nodes.min(left - self.found.nodes))
        };
        let seen =
            self.engine.analyse(&self.position.with_stone(point), &limits, self.stop, &mut |_| {});
        let line = line_after(self.position, point, &seen);
        let loses = is_loss(line.score);
        self.found.nodes += seen.nodes;
        if loses || reply.is_none() && !self.is_spent() {
            self.found.lines[index] = line;
            self.found.depth = if loses { self.found.depth } else { seen.depth + 1 };
        }
        loses
    }

    fn is_spent(&self) -> bool {
        self.stop.load(Relaxed)
            || self.limits.nodes.is_some_and(|nodes| self.found.nodes >= nodes)
            || self.limits.time.is_some_and(|time| self.start.elapsed() >= time)
    }
}

/// The line of a move, from the analysis of the position that it leads to.
fn line_after(position: &Position, point: Point, reply: &Analysis) -> Line {
    match (reply.lines.first(), position.with_stone(point).status()) {
        (Some(best), _) => {
            Line { points: [&[point], best.points()].concat(), score: delayed(-best.score, 1) }
        }
        (None, Status::Five { .. }) => Line { points: vec![point], score: win_in(1) },
        (None, _) => Line { points: vec![point], score: DRAW },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{rules::Rule, testing::position};

    fn holding(rule: Rule, moves: &str, nodes: u64) -> String {
        let (position, limits) = (position(rule, moves), Limits::nodes(nodes));
        let all =
            Engine::fitting(&limits).try_every_move(&position, &limits, &false.into(), &mut |_| {});
        assert_eq!(all.lines.len(), position.legal_points().count());
        let mut points: Vec<_> =
            all.lines.iter().filter(|it| !is_loss(it.score)).map(Line::first).collect();
        points.sort();
        points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_the_blocks_hold_against_a_threat() {
        assert_eq!(holding(Rule::Freestyle, "h8 g8 i8 a1 j8 a3 k8", 1), "l8");
        assert_eq!(holding(Rule::Freestyle, "h8 i9 j8 h9 k8", 2_000), "g8 i8 l8");
        // A four and an open three at d7, which no glance shows.
        let deeper = holding(Rule::Renju, "a7 e10 b7 c9 c7 b12 d9 o1 d10", 200_000);
        assert!(deeper.contains("d7") && deeper.split(' ').count() < 8, "{deeper}");
    }

    #[test]
    fn the_most_even_move_is_nearer_to_even_than_the_best() {
        let (position, limits) = (position(Rule::Freestyle, "h8 h9"), Limits::nodes(150_000));
        let (mut engine, stop) = (Engine::fitting(&limits), false.into());
        let even = engine.find_even_moves(&position, &limits, &stop, &mut |_| {}).lines.remove(0);
        let best = engine.analyse(&position, &limits, &stop, &mut |_| {}).lines.remove(0);
        let checked =
            engine.analyse(&position.with_stone(even.first()), &limits, &stop, &mut |_| {});
        let lean = |line: &Line| (line.win_chance() - 0.5).abs();
        assert!(lean(&checked.lines[0]) < 0.15 && lean(&best) > 0.2, "{even}, {best}");
    }
}
