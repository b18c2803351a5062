//! What a move changes on the board. This is where the search spends most of its time.

use super::{Cell, CellSet, Pattern, PatternBoard, PatternMap, STONE_KEYS, Shapes, ThreatLevel};
use crate::rules::Direction;

/// A move touches its own point and five in each of eight directions. Rounding up lets an index be
/// masked instead of checked.
const SLOTS: usize = 64;

/// What a move did to one colour's shapes at one point.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub cell: Cell,
    pub before: Pattern,
    pub after: Pattern,
    pub shapes_before: Shapes,
}

/// How many points make each threat, in nine bits each, so that all are updated in one register.
/// Quiet points are not counted.
#[derive(Clone, Copy, Default)]
pub struct Counts(u64);

impl Counts {
    const UNITS: [u64; ThreatLevel::COUNT] =
        [0, 1, 1 << 9, 1 << 18, 1 << 27, 1 << 36, 1 << 45, 1 << 54];

    #[inline]
    pub fn of(self, threat: ThreatLevel) -> u64 {
        (self.0 >> Self::UNITS[threat as usize].trailing_zeros()) % (1 << 9)
    }

    pub fn has_at_least(self, threat: ThreatLevel) -> bool {
        self.0 >= Self::UNITS[threat as usize]
    }

    fn replace(&mut self, before: ThreatLevel, after: ThreatLevel) {
        self.0 = self.0 + Self::UNITS[after as usize] - Self::UNITS[before as usize];
    }
}

/// One colour's threats after a move, and the changes that led to them.
#[derive(Clone)]
pub struct Ledger {
    pub counts: Counts,
    /// The points that make a four or better.
    pub fours: CellSet,
    change_count: usize,
    changes: [Change; SLOTS],
}

impl Default for Ledger {
    fn default() -> Self {
        let changes = [Change::default(); SLOTS];
        Self { counts: Counts::default(), fours: CellSet::default(), change_count: 0, changes }
    }
}

impl Ledger {
    pub fn changes(&self) -> &[Change] {
        &self.changes[..self.change_count]
    }

    /// Brings one side's patterns and threats up to date with its new shapes.
    #[inline(always)]
    fn settle(&mut self, previous: &Self, touched: &Touched, side: usize, map: &mut PatternMap) {
        let (mut counts, mut changed, mut count) = (previous.counts, touched.changed[side], 0);
        self.fours = previous.fours;
        while changed != 0 {
            let slot = changed.trailing_zeros() as usize % SLOTS;
            changed &= changed - 1;
            let (cell, shapes_before) = (touched.cells[slot], touched.before[side][slot]);
            let after = map.table.get(map.shapes[cell.index()]);
            let before = std::mem::replace(&mut map.patterns[cell.index()], after);
            self.changes[count % SLOTS] = Change { cell, before, after, shapes_before };
            count += 1;
            counts.replace(before.threat(), after.threat());
            let is_four = |pattern: Pattern| pattern.threat() >= ThreatLevel::Four;
            self.fours.toggle_if(cell, is_four(before) != is_four(after));
        }
        (self.counts, self.change_count) = (counts, count);
    }
}

/// The points that a move looked at again.
struct Touched {
    count: usize,
    cells: [Cell; SLOTS],
    before: [[Shapes; SLOTS]; 2],
    /// For each side, a bit for each slot whose shapes changed. A branch could not predict which
    /// do, and a list of them alone would make every store wait for the table look-up before it.
    changed: [u64; 2],
}

impl Touched {
    #[inline(always)]
    fn rewrite(
        &mut self,
        maps: &mut [PatternMap; 2],
        cell: Cell,
        new: impl Fn(usize, Shapes) -> Shapes,
    ) {
        let slot = self.count % SLOTS;
        self.count += 1;
        self.cells[slot] = cell;
        for (side, map) in maps.iter_mut().enumerate() {
            let before = map.shapes[cell.index()];
            let after = new(side, before);
            (self.before[side][slot], map.shapes[cell.index()]) = (before, after);
            self.changed[side] |= u64::from(before != after) << slot;
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub fn place(board: &mut PatternBoard, cell: Cell) {
    let PatternBoard { bitboard, maps, frames, stones, to_move, free, owned, reach, .. } = board;
    let [previous, frame] = &mut frames[*stones..*stones + 2] else {
        unreachable!("the slice has two frames")
    };
    frame.stone = Some((cell, *to_move));
    frame.key = previous.key ^ STONE_KEYS[*to_move as usize][cell.index()];
    frame.near = previous.near;
    frame.near |= *CellSet::around(cell);
    bitboard.toggle(cell, *to_move);
    free.toggle_if(cell, true);
    owned[*to_move as usize].toggle_if(cell, true);
    *stones += 1;
    *to_move = to_move.other();

    let (cells, before) = ([Cell::default(); SLOTS], [[Shapes::default(); SLOTS]; 2]);
    let mut touched = Touched { count: 0, cells, before, changed: [0; 2] };
    touched.rewrite(maps, cell, |_, _| Shapes::default());
    Direction::each(
        #[inline(always)]
        |direction| {
            let line = bitboard.through(cell, direction);
            for steps in line.free_places(*reach) {
                let shapes = line.shapes(steps);
                let new = |side: usize, old: Shapes| old.with(direction, shapes[side]);
                touched.rewrite(maps, cell.step(direction, steps), new);
            }
        },
    );
    for (side, map) in maps.iter_mut().enumerate() {
        frame.ledgers[side].settle(&previous.ledgers[side], &touched, side, map);
    }
}
