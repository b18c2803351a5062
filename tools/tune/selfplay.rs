//! Games between two settings of the engine.

use std::sync::atomic::AtomicBool;

use rand::{Rng, seq::IndexedRandom};
use wuzi_core::{
    engine::{
        Build, Engine, Limits, balanced_opening,
        internals::{Evaluator, PatternBoard, score},
    },
    rules::{Move, Point, Position, Rule, Side, Size},
};

use crate::record::{Record, Turn};

/// A game that lasts this long is all but dead, and counts as a draw.
const MAX_STONES: usize = 130;
const TABLE_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub struct Contestant {
    pub limits: Limits,
    pub build: Build,
}

impl Contestant {
    pub fn new(nodes: u64) -> Self {
        Self { limits: Limits::nodes(nodes), build: Build::full() }
    }

    /// Changes one number of the search, if there is one with this name.
    pub fn set(&mut self, name: &str, value: i32) -> Option<()> {
        let mut knobs = self.build.tuning.knobs().into_iter();
        knobs.find(|knob| knob.0 == name).map(|knob| *knob.2 = value)
    }

    fn engine(&self) -> Engine {
        Engine::of(self.build.clone(), TABLE_BYTES.max(self.limits.table_bytes()))
    }
}

/// Plays a new opening with both colours, the first contestant having Black first. With chance
/// `straying` a move is only a plausible one, so that the games also show the lopsided positions
/// that a search meets.
pub fn play_pair(
    contestants: [&Contestant; 2],
    (rule, size): (Rule, Size),
    straying: f64,
    rng: &mut impl Rng,
) -> [Record; 2] {
    let opening = balanced_opening(&mut contestants[0].engine(), rule, size, rng);
    Side::BOTH.map(|side| {
        let by_side = [contestants[side as usize], contestants[side.other() as usize]];
        play(opening.clone(), by_side, straying, rng)
    })
}

fn play(
    mut position: Position,
    by_side: [&Contestant; 2],
    straying: f64,
    rng: &mut impl Rng,
) -> Record {
    let opening = position.moves().iter().filter_map(|played| played.point());
    let mut turns: Vec<_> = opening.map(|played| Turn { played, searched: None }).collect();
    let mut engines = by_side.map(Contestant::engine);

    while let Some(side) = position.to_move().filter(|_| turns.len() < MAX_STONES) {
        let contestant = by_side[side as usize];
        let limits = contestant.limits.clone();
        let stop = AtomicBool::new(false);
        let analysis = engines[side as usize].analyse(&position, &limits, &stop, &mut |_| {});
        let Some(line) = analysis.lines.first() else { break };
        let strays = !score::is_proved(line.score) && rng.random_bool(straying);
        let stray = strays.then(|| plausible_point(&position, rng)).flatten();
        let played = stray.unwrap_or(line.first());
        turns.push(Turn { played, searched: Some((line.first(), line.score)) });

        position.play(Move::Place(played)).expect("the engine plays free points");
    }
    Record { rule: position.rule(), size: position.size(), turns }
}

/// A move that does not lose at once, drawn by the policy but with the odds flattened.
fn plausible_point(position: &Position, rng: &mut impl Rng) -> Option<Point> {
    let mut board = PatternBoard::new(position);
    let policy = Evaluator::new(None, &board).quick_policy(&board);
    let cells: Vec<_> = board.candidates().into_iter().filter(|&c| !board.is_foul(c)).collect();
    let odds = |&cell: &_| (f64::from(policy.score(&board, cell)) / 400.0).exp();
    Some(cells.choose_weighted(rng, odds).ok()?.point())
}
