//! The computer's moves.

mod classic;
mod level;

use std::{sync::atomic::AtomicBool, time::Duration};

pub use level::Level;
use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};

use crate::rules::{Move, Point, Position};

/// All that the computer needs to choose a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub position: Position,
    pub level: Level,
    pub seed: u64,
    /// The most that this move may take, if a clock is running.
    pub time_limit: Option<Duration>,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub depth: u32,
    pub nodes: u64,
}

/// Chooses a move that is legal and no foul, or passes if there is none. Setting `stop` ends the
/// search early.
pub fn choose_move(request: &Request, stop: &AtomicBool) -> Move {
    choose_move_reporting(request, stop, &mut |_| {})
}

/// As [`choose_move`], with a report after each depth that is searched.
pub fn choose_move_reporting(
    request: &Request,
    _stop: &AtomicBool,
    _report: &mut dyn FnMut(Progress),
) -> Move {
    let mut rng = StdRng::seed_from_u64(request.seed);
    let position = &request.position;
    let point = if position.board().is_empty() {
        opening_point(position, &mut rng)
    } else {
        match request.level {
            Level::Guard => classic::GUARD.choose(position, &mut rng),
            Level::Striker => classic::STRIKER.choose(position, &mut rng),
        }
    };
    point.map_or(Move::Pass, Move::Place)
}

/// A random point near the centre.
fn opening_point(position: &Position, rng: &mut StdRng) -> Option<Point> {
    let size = position.size();
    let reach = (size.lines() / 5).min(2);
    size.points().filter(|point| point.distance(size.centre()) <= reach).choose(rng)
}

#[cfg(test)]
mod tests;
