//! The engine's games against itself.

use std::sync::atomic::AtomicBool;

use rand::Rng;
use wuzi_core::{
    engine::{Build, Engine, Limits, balanced_opening},
    rules::{Move, Position, Rule, Side, Size},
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

    pub fn engine(&self) -> Engine {
        Engine::of(self.build.clone(), TABLE_BYTES.max(self.limits.table_bytes()))
    }

    /// `None` if the game is over, or the mover has to pass.
    pub fn turn(&self, engine: &mut Engine, position: &Position) -> Option<Turn> {
        let analysis = engine.analyse(position, &self.limits, &AtomicBool::new(false), &mut |_| {});
        let line = analysis.lines.first()?;
        Some(Turn { played: line.first(), score: Some(line.score) })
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

/// Plays on from the position, to at most so many stones.
pub fn play(
    mut position: Position,
    max_stones: usize,
    mut next_turn: impl FnMut(&Position) -> Option<Turn>,
) -> Record {
    let opening = position.moves().iter().filter_map(|played| played.point());
    let mut turns: Vec<_> = opening.map(|played| Turn { played, score: None }).collect();
    while turns.len() < max_stones
        && let Some(turn) = next_turn(&position)
    {
        position.play(Move::Place(turn.played)).expect("the engine plays free points");
        turns.push(turn);
    }
    Record { rule: position.rule(), size: position.size(), turns, side_lines: Vec::new() }
}
