//! Chooses a move as a level would.

use std::{sync::atomic::AtomicBool, time::Duration};

use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};

use super::{
    Analysis, Engine, Level, Limits, Line, Memory, attention::Attention, level::Method,
    opening::first_point, score::LOGIT,
};
use crate::rules::{Move, Point, Position};

/// The longest that the top level thinks with no clock.
const CASUAL_TIME: Duration = Duration::from_millis(2500);

/// With no more stones than this on the board, any of the near-best moves may be played.
const OPENING_STONES: usize = 3;
const OPENING_CHOICES: usize = 12;
const OPENING_MARGIN: i32 = LOGIT / 2;
const OPENING_NODES: u64 = 400_000;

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
pub struct SearchProgress {
    pub depth: u32,
    pub nodes: u64,
}

/// Chooses a move that is legal and no foul, or passes if there is none. It reports after each
/// depth that it searches. Setting `stop` ends the search early.
pub fn choose_move(
    request: &Request,
    memory: &Memory,
    stop: &AtomicBool,
    report: &mut dyn FnMut(SearchProgress),
) -> Move {
    let Request { position, level, seed, time_limit } = request;
    let rng = &mut StdRng::seed_from_u64(*seed);
    if position.board().is_empty() {
        return Move::Place(first_point(position.size(), rng));
    }
    let mut among_noticed = |attention: Attention, limits| {
        let only = Some(attention.noticed(position, rng)).filter(|points| !points.is_empty());
        Limits { only, ..limits }
    };
    let mut limits = match level.method() {
        Method::Classic(classic) => {
            return classic.choose(position, rng).map_or(Move::Pass, Move::Place);
        }
        Method::Glance(attention) => {
            among_noticed(attention, Limits { depth: Some(0), ..Limits::nodes(0) })
        }
        Method::Skim(attention, nodes) => among_noticed(attention, Limits::nodes(nodes)),
        Method::Search(nodes) => Limits::nodes(nodes),
        Method::FullStrength => full_strength(*time_limit),
    };
    limits.time = limits.time.into_iter().chain(time_limit.map(Limits::safe_time)).min();
    limits.stops_when_forced = true;
    if position.board().stones().count() <= OPENING_STONES {
        limits.lines = OPENING_CHOICES;
        limits.nodes = Some(limits.nodes.map_or(OPENING_NODES, |n| (4 * n).min(OPENING_NODES)));
    }
    let mut report =
        |&Analysis { depth, nodes, .. }: &Analysis| report(SearchProgress { depth, nodes });
    let analysis = match level.method() {
        Method::FullStrength => memory.analyse(position, &limits, stop, &mut report),
        _ => Engine::fitting(level.build(), &limits).analyse(position, &limits, stop, &mut report),
    };
    any_near_best(&analysis.lines, rng)
}

/// A good move among the points that an opening rule allows.
pub(super) fn choose_among(allowed: Vec<Point>, request: &Request, stop: &AtomicBool) -> Move {
    let limits = Limits {
        only: Some(allowed),
        lines: OPENING_CHOICES / 2,
        time: request.time_limit.map(Limits::safe_time),
        ..Limits::nodes(request.level.judging_nodes())
    };
    let mut engine = Engine::fitting(request.level.build(), &limits);
    let analysis = engine.analyse(&request.position, &limits, stop, &mut |_| {});
    any_near_best(&analysis.lines, &mut StdRng::seed_from_u64(request.seed))
}

fn any_near_best(lines: &[Line], rng: &mut StdRng) -> Move {
    let near_best = lines.iter().filter(|line| line.score >= lines[0].score - OPENING_MARGIN);
    near_best.choose(rng).map_or(Move::Pass, |line| Move::Place(line.first()))
}

fn full_strength(time_limit: Option<Duration>) -> Limits {
    let time = time_limit.unwrap_or(CASUAL_TIME);
    let threads = Limits::max_threads();
    Limits { time: Some(time), soft_time: Some(time * 2 / 3), threads, ..Limits::default() }
}
