//! Proved results, each kept with its position in any view and by any order of moves.

use std::collections::BTreeMap;

use crate::rules::{Move, Point, Position, PositionKey, Symmetry};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proved {
    /// The most plies that the side to move needs to win, negative if it loses.
    pub win_in: i32,
    pub line: Vec<Point>,
}

/// Each line is in the view that its key stands for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proofs(pub BTreeMap<PositionKey, Proved>);

impl Proved {
    fn turned(&self, position: &Position, symmetry: Symmetry) -> Self {
        let line = self.line.iter().map(|&point| symmetry.apply(position.size(), point));
        Self { win_in: self.win_in, line: line.collect() }
    }
}

impl Proofs {
    /// Turned to fit. A line that cannot be played, which only a changed file has, proves nothing.
    pub fn of(&self, position: &Position) -> Option<Proved> {
        let (key, symmetry) = (!self.0.is_empty()).then(|| PositionKey::of(position))?;
        let is_on_board = |it: &&Proved| it.line.iter().all(|&at| position.size().contains(at));
        let proved = self.0.get(&key).filter(is_on_board)?.turned(position, symmetry.inverse());
        let mut end = position.clone();
        proved.line.iter().try_for_each(|&point| end.play(Move::Place(point))).ok()?;
        (!proved.line.is_empty()).then_some(proved)
    }

    /// Whether it says more than is known.
    pub fn gains_by(&self, position: &Position, proved: &Proved) -> bool {
        self.of(position).is_none_or(|known| proved.win_in.abs() < known.win_in.saturating_abs())
    }

    pub fn add(&mut self, position: &Position, proved: &Proved) {
        let (key, symmetry) = PositionKey::of(position);
        self.0.insert(key, proved.turned(position, symmetry));
    }
}
