//! The engine's games against itself: in a match of two settings, or to train on.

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
/// Later positions are much like each other, and the time is better spent on a new game.
const MAX_TRAINING_STONES: usize = 72;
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

    /// `None` if the game is over, or the mover has to pass.
    fn turn(&self, engine: &mut Engine, position: &Position) -> Option<Turn> {
        let analysis = engine.analyse(position, &self.limits, &AtomicBool::new(false), &mut |_| {});
        let line = analysis.lines.first()?;
        Some(Turn { played: line.first(), searched: Some((line.first(), line.score)) })
    }
}

/// Plays a new opening with both colours, the first contestant having Black first.
pub fn play_pair(
    contestants: [&Contestant; 2],
    (rule, size): (Rule, Size),
    rng: &mut impl Rng,
) -> [Record; 2] {
    let opening = balanced_opening(&mut contestants[0].engine(), rule, size, rng);
    Side::BOTH.map(|first| {
        let mut engines = contestants.map(Contestant::engine);
        play(opening.clone(), MAX_STONES, |position| {
            let mover = usize::from(position.to_move() != Some(first));
            contestants[mover].turn(&mut engines[mover], position)
        })
    })
}

/// One engine plays both sides, so each search starts from the last one's table. With chance
/// `straying` a move is only a plausible one, so that the games also show the lopsided positions
/// that a search meets.
pub fn play_for_training(
    contestant: &Contestant,
    (rule, size): (Rule, Size),
    straying: f64,
    rng: &mut impl Rng,
) -> Record {
    let mut engine = contestant.engine();
    play(balanced_opening(&mut engine, rule, size, rng), MAX_TRAINING_STONES, |position| {
        let turn = contestant.turn(&mut engine, position)?;
        let is_open = turn.searched.is_some_and(|(_, score)| !score::is_proved(score));
        let strays = is_open && rng.random_bool(straying);
        let stray = strays.then(|| plausible_point(position, rng)).flatten();
        Some(Turn { played: stray.unwrap_or(turn.played), ..turn })
    })
}

fn play(
    mut position: Position,
    max_stones: usize,
    mut next_turn: impl FnMut(&Position) -> Option<Turn>,
) -> Record {
    let opening = position.moves().iter().filter_map(|played| played.point());
    let mut turns: Vec<_> = opening.map(|played| Turn { played, searched: None }).collect();
    while turns.len() < max_stones
        && let Some(turn) = next_turn(&position)
    {
        position.play(Move::Place(turn.played)).expect("the engine plays free points");
        turns.push(turn);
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
