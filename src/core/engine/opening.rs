//! First moves that differ from game to game.

use std::sync::atomic::AtomicBool;

use rand::{Rng, seq::IteratorRandom};

use super::{Engine, Limits, score::LOGIT};
use crate::rules::{Move, Point, Position, Rule, Size};

/// A random point near the centre.
pub fn first_point(size: Size, rng: &mut impl Rng) -> Point {
    let reach = (size.lines() / 5).min(2);
    let near = size.points().filter(|point| point.distance(size.centre()) <= reach);
    near.choose(rng).unwrap_or(size.centre())
}

/// Two to seven random stones in a cluster, after which a short search finds neither side far
/// ahead.
pub fn balanced_opening(
    engine: &mut Engine,
    rule: Rule,
    size: Size,
    rng: &mut impl Rng,
) -> Position {
    let stop = AtomicBool::new(false);
    // The margin grows, so that the loop ends on a board where nothing is even.
    let mut margin = LOGIT / 2;
    loop {
        let position = random_stones(rule, size, rng);
        let mut is_even = |nodes, margin| {
            let analysis = engine.analyse(&position, &Limits::nodes(nodes), &stop, &mut |_| {});
            analysis.lines.first().is_some_and(|line| line.score.abs() <= margin)
        };
        if is_even(200, 2 * margin) && is_even(3000, margin) {
            return position;
        }
        margin += 2;
    }
}

fn random_stones(rule: Rule, size: Size, rng: &mut impl Rng) -> Position {
    let mut position = Position::new(rule, size);
    let centre = size.points().choose(rng).unwrap_or(size.centre());
    let reach = rng.random_range(2..=5);
    for _ in 0..rng.random_range(2..=7) {
        let near = position.board().free_points().filter(|point| point.distance(centre) <= reach);
        if let Some(point) = near.choose(rng) {
            position.play(Move::Place(point)).expect("a free point, too early for a five");
        }
    }
    position
}
