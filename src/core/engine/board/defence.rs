//! The moves that can answer a threat. Every move left out is certain to lose, which is what lets
//! the search call a win proved without trying it.

use arrayvec::ArrayVec;

use super::{Cell, CellSet, PatternBoard, Shape, ThreatLevel};
use crate::rules::{Direction, Rule, Side};

/// What the opponent would do next, short of a five, if the side to move passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Danger {
    None,
    /// Make a four-three or a double three.
    Fork,
    /// Make an open four or two fours.
    Unstoppable,
}

impl Danger {
    pub const COUNT: usize = 3;
}

impl PatternBoard {
    pub fn danger(&self) -> Danger {
        let has = |threat| self.has(self.to_move.other(), threat);
        if has(ThreatLevel::Unstoppable) {
            Danger::Unstoppable
        } else if has(ThreatLevel::FourThree) || has(ThreatLevel::DoubleThree) {
            Danger::Fork
        } else {
            Danger::None
        }
    }

    /// The cells that may stop the opponent's five, fouls among them. There must be a five to stop.
    pub fn blocks(&self) -> ArrayVec<Cell, 3> {
        let attacker = self.to_move.other();
        if self.count(attacker, ThreatLevel::Five) > 1 && self.rule != Rule::Caro {
            return ArrayVec::new();
        }
        let five = self.cells_with(attacker, ThreatLevel::Five).next().expect("a five to block");
        let mut blocks = ArrayVec::from_iter([five]);
        if self.rule == Rule::Caro {
            // A five that is closed at one end can also be stopped at the other.
            let direction = self.directions(five, attacker, Shape::Five).next();
            blocks.extend(direction.into_iter().flat_map(|d| self.spoilers(five, d, attacker)));
        }
        blocks
    }

    /// The only moves that may save the side to move, fouls among them, or `None` if any might.
    /// Neither side must have a five to make.
    pub fn defences(&self) -> Option<CellSet> {
        let attacker = self.to_move.other();
        let defences = if self.has(attacker, ThreatLevel::Unstoppable) {
            let cells = self.cells_with(attacker, ThreatLevel::Unstoppable);
            cells.map(|cell| self.against_unstoppable(cell, attacker)).reduce(|a, b| a & b)?
        } else if self.has(attacker, ThreatLevel::FourThree) && self.rule != Rule::Caro {
            let cells = self.cells_with(attacker, ThreatLevel::FourThree);
            cells.filter_map(|cell| self.against_four_three(cell, attacker)).reduce(|a, b| a & b)?
        } else {
            return None;
        };
        Some(defences | self.fours(self.to_move))
    }

    /// The moves worth a look, fouls among them.
    pub fn candidates(&self) -> CellSet {
        if self.has(self.to_move.other(), ThreatLevel::Five) {
            self.blocks().into_iter().collect()
        } else {
            self.defences().unwrap_or_else(|| self.near())
        }
    }

    /// The point that completes the four which `side` would make at `cell`.
    pub fn five_point_after(&self, cell: Cell, side: Side) -> Option<Cell> {
        let shapes = self.shapes(cell, side);
        let direction = Direction::ALL.into_iter().find(|&d| shapes.along(d).is_four())?;
        let line = self.bitboard.through(cell, direction).with(0, side);
        let end = line.free_ends(side).find(|&end| line.shape(end, side) == Shape::Five)?;
        Some(cell.step(direction, end))
    }

    /// The directions in which a stone of `side` at `cell` makes at least this shape.
    fn directions(&self, cell: Cell, side: Side, least: Shape) -> impl Iterator<Item = Direction> {
        let shapes = self.shapes(cell, side);
        Direction::ALL.into_iter().filter(move |&direction| shapes.along(direction) >= least)
    }

    /// The cells on which a defender's stone weakens the attacker's shape at `cell`.
    fn spoilers(
        &self,
        cell: Cell,
        direction: Direction,
        attacker: Side,
    ) -> impl Iterator<Item = Cell> {
        let line = self.bitboard.through(cell, direction);
        let shape = line.shape(0, attacker);
        line.free_places(self.reach)
            .filter(move |&steps| line.with(steps, attacker.other()).shape(0, attacker) != shape)
            .map(move |steps| cell.step(direction, steps))
    }

    /// The cell itself, and its spoilers on each line with at least this shape.
    fn cell_and_spoilers(&self, cell: Cell, attacker: Side, least: Shape) -> CellSet {
        let lines = self.directions(cell, attacker, least);
        lines.flat_map(|d| self.spoilers(cell, d, attacker)).chain([cell]).collect()
    }

    fn against_unstoppable(&self, cell: Cell, attacker: Side) -> CellSet {
        self.cell_and_spoilers(cell, attacker, Shape::Four)
    }

    /// `None` if the four-three at `cell` is no certain win even as things stand.
    fn against_four_three(&self, cell: Cell, attacker: Side) -> Option<CellSet> {
        let defender = attacker.other();
        let block = self.five_point_after(cell, attacker)?;
        if self.threat(block, defender) >= ThreatLevel::Four
            || !self.has_sound_three(cell, attacker)
        {
            return None;
        }
        let mut defences = self.cell_and_spoilers(cell, attacker, Shape::OpenThree);
        // A stone that turns the forced block into a four gains the move to stop the three.
        for direction in self.directions(block, defender, Shape::ClosedThree) {
            let line = self.bitboard.through(block, direction);
            for steps in line.free_places(self.reach) {
                if line.with(steps, defender).shape(0, defender) >= Shape::Four {
                    defences.insert(block.step(direction, steps));
                }
            }
        }
        Some(defences)
    }

    /// Whether a three made at `cell` can become an open four on a point that cannot be a foul.
    fn has_sound_three(&self, cell: Cell, side: Side) -> bool {
        let table = self.tables[side as usize];
        self.directions(cell, side, Shape::OpenThree).any(|direction| {
            let line = self.bitboard.through(cell, direction);
            let after = line.with(0, side);
            line.shape(0, side).is_open_three()
                && after.free_places(self.reach).any(|steps| {
                    let shapes = self.shapes(cell.step(direction, steps), side);
                    after.shape(steps, side) == Shape::OpenFour
                        && !table.get(shapes.with(direction, Shape::OpenFour)).may_be_foul()
                })
        })
    }
}
