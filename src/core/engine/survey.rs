//! Questions that take a search of each move on its own: which moves hold, and which is most even.

use std::{
    cmp::Reverse,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Instant,
    vec::IntoIter,
};

use super::{
    Analysis, Engine, Limits, Line,
    score::{DRAW, Score, delayed, is_loss, is_proved, loss_in},
};
use crate::rules::{Point, Position, Status};

/// For each move in the first round. Each round gives twice as many as the last.
const FIRST_NODES: u64 = 150;
/// The search for an even move keeps this many in the race, beyond those that were asked for.
const SPARE_MOVES: usize = 6;
/// Each stone of a pair is tried on the points nearest to the others, and on a sample of the rest,
/// since the side that is far ahead has to waste a move.
const NEAR_POINTS: usize = 24;
const FAR_POINTS: usize = 12;
/// So many pairs get more than a glance.
const PAIRS_IN_RACE: usize = 128;

/// It fixes the first `STONES` of each line, and searches for the rest.
struct Survey<'a, const STONES: usize> {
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
        let moves = single_moves(position, limits);
        let (mut survey, mut refutation) =
            (Survey::begin(self, position, moves, limits, stop), None);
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
        self.find_moves_worth(DRAW, position, limits, stop, report)
    }

    /// The moves whose score is nearest to `goal`, the nearest first.
    pub fn find_moves_worth(
        &mut self,
        goal: Score,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let moves = single_moves(position, limits);
        Survey::begin(self, position, moves, limits, stop).race_to(goal, report)
    }

    /// The same for a move and a reply that is chosen with it. Each line starts with the two.
    pub fn find_pairs_worth(
        &mut self,
        goal: Score,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let mut survey = Survey::begin(self, position, pairs(position, limits), limits, stop);
        survey.keep_nearest(goal, PAIRS_IN_RACE);
        survey.race_to(goal, report)
    }
}

fn rounds() -> impl Iterator<Item = u64> {
    (0..40).map(|round| FIRST_NODES << round)
}

fn first_moves(position: &Position, limits: &Limits) -> impl Iterator<Item = Point> {
    position.legal_points().filter(|at| limits.only.as_ref().is_none_or(|only| only.contains(at)))
}

fn single_moves(position: &Position, limits: &Limits) -> impl Iterator<Item = [Point; 1]> {
    first_moves(position, limits).map(|point| [point])
}

fn pairs(position: &Position, limits: &Limits) -> impl Iterator<Item = [Point; 2]> {
    worth_pairing(position, first_moves(position, limits)).flat_map(|first| {
        let after = position.with_stone(first);
        worth_pairing(&after, after.legal_points()).map(move |reply| [first, reply])
    })
}

fn worth_pairing(position: &Position, points: impl Iterator<Item = Point>) -> IntoIter<Point> {
    let stones: Vec<_> = position.board().stones().map(|(stone, _)| stone).collect();
    let mut points: Vec<_> = points.collect();
    points.sort_by_cached_key(|&point| {
        let gap = stones.iter().map(|stone| stone.distance(point)).min();
        (gap, point.distance(position.size().centre()))
    });
    let far = points.split_off(NEAR_POINTS.min(points.len()));
    points.extend(far.iter().step_by(far.len() / FAR_POINTS + 1));
    points.into_iter()
}

impl<'a, const STONES: usize> Survey<'a, STONES> {
    /// What can be seen without a search is seen whatever the limits are.
    fn begin(
        engine: &'a mut Engine,
        position: &'a Position,
        candidates: impl Iterator<Item = [Point; STONES]>,
        limits: &'a Limits,
        stop: &'a AtomicBool,
    ) -> Self {
        let start = Instant::now();
        let glance = |stones: [Point; STONES]| {
            search_after(engine, position, &stones, &Limits::nodes(0), stop).0
        };
        let found = Analysis { lines: candidates.map(glance).collect(), ..Analysis::default() };
        Self { engine, position, limits, stop, start, found }
    }

    /// Searches ever fewer lines ever deeper.
    fn race_to(mut self, goal: Score, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        let (mut shown, wanted) = (None, self.limits.lines);
        for nodes in rounds() {
            let count = self.found.lines.len();
            (0..count).for_each(|index| _ = self.search(index, nodes, None));
            // Half a round would set deep scores beside shallow ones.
            if self.is_spent() && shown.is_some() {
                break;
            }
            self.keep_nearest(goal, (count * 2 / 3).max(wanted + SPARE_MOVES));
            let lines = self.found.lines.iter().take(wanted).cloned().collect();
            report(shown.insert(Analysis { lines, ..self.found }));
            if self.found.lines.iter().all(|line| is_proved(line.score)) {
                break;
            }
        }
        shown.unwrap_or_default()
    }

    fn keep_nearest(&mut self, goal: Score, count: usize) {
        self.found.lines.sort_by_key(|line| line.score.abs_diff(goal));
        self.found.lines.truncate(count);
    }

    /// Returns whether the move is proved to lose. With a reply, only that one is tried.
    fn search(&mut self, index: usize, nodes: u64, reply: Option<Point>) -> bool {
        let left = self.limits.nodes.unwrap_or(u64::MAX);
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
        let stones = &self.found.lines[index].points[..STONES];
        let (line, seen) = search_after(self.engine, self.position, stones, &limits, self.stop);
        let loses = is_loss(line.score);
        self.found.nodes += seen.nodes;
        if loses || reply.is_none() && !self.is_spent() {
            self.found.lines[index] = line;
            self.found.depth = if loses { self.found.depth } else { seen.depth + STONES as u32 };
        }
        loses
    }

    fn is_spent(&self) -> bool {
        self.stop.load(Relaxed)
            || self.limits.nodes.is_some_and(|nodes| self.found.nodes >= nodes)
            || self.limits.time.is_some_and(|time| self.start.elapsed() >= time)
    }
}

/// The line that starts with these stones, and the analysis of the position that they lead to.
fn search_after(
    engine: &mut Engine,
    position: &Position,
    stones: &[Point],
    limits: &Limits,
    stop: &AtomicBool,
) -> (Line, Analysis) {
    let after =
        stones[1..].iter().fold(position.with_stone(stones[0]), |it, &at| it.with_stone(at));
    let seen = engine.analyse(&after, limits, stop, &mut |_| {});
    let (sequel, score) = match (seen.lines.first(), after.status()) {
        (Some(best), _) => (best.points(), best.score),
        (None, Status::Five { .. }) => (&[][..], loss_in(0)),
        (None, _) => (&[][..], DRAW),
    };
    let score = stones.iter().fold(score, |score, _| delayed(-score, 1));
    (Line { points: [stones, sequel].concat(), score }, seen)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Build, score::win_chance};
    use crate::{rules::Rule, testing::position};

    fn holding(rule: Rule, moves: &str, nodes: u64) -> String {
        let (position, limits) = (position(rule, moves), Limits::nodes(nodes));
        let all = Engine::fitting(Build::full(), &limits).try_every_move(
            &position,
            &limits,
            &false.into(),
            &mut |_| {},
        );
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
        let (mut engine, stop) = (Engine::fitting(Build::full(), &limits), false.into());
        let even = engine.find_even_moves(&position, &limits, &stop, &mut |_| {}).lines.remove(0);
        let best = engine.analyse(&position, &limits, &stop, &mut |_| {}).lines.remove(0);
        let checked =
            engine.analyse(&position.with_stone(even.first()), &limits, &stop, &mut |_| {});
        let lean = |line: &Line| (line.win_chance() - 0.5).abs();
        // The check goes deeper than any one move of the survey, and finds it less even.
        assert!(lean(&even) < 0.05, "{even}");
        assert!(lean(&checked.lines[0]) + 0.1 < lean(&best), "{}, {best}", checked.lines[0]);
    }

    #[test]
    fn a_pair_leaves_the_side_that_began_it_with_the_score_that_was_asked_for() {
        let (position, limits) = (position(Rule::Freestyle, "h8 h9 i9"), Limits::nodes(600_000));
        let (mut engine, stop) = (Engine::fitting(Build::full(), &limits), false.into());
        let [worse, even, better] = [-400, 0, 400].map(|goal| {
            let found = engine.find_pairs_worth(goal, &position, &limits, &stop, &mut |_| {});
            let miss = found.lines[0].win_chance() - win_chance(goal);
            assert!(miss.abs() < 0.15, "{goal}: {}", found.lines[0]);
            let pair = found.lines[0].points();
            let after = position.with_stone(pair[0]).with_stone(pair[1]);
            engine.analyse(&after, &Limits::nodes(5000), &stop, &mut |_| {}).lines[0].score
        });
        // Another search agrees on who leads, though seldom on how far.
        assert!(worse < -200 && even.abs() < 200 && better > 200, "{worse}, {even}, {better}");
    }
}
