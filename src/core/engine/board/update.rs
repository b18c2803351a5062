//! What a move changes on the board. This is where the search spends most of its time.

use super::{Board, Cell, CellSet, Lines, Profile, STONE_KEYS, Shapes, Threat, View};
use crate::rules::Direction;

/// A move touches its own point and five in each of eight directions. Rounding up lets an index be
/// masked instead of checked.
const SLOTS: usize = 64;

/// What a move did to one colour's shapes at one point.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub cell: Cell,
    pub before: Profile,
    pub after: Profile,
    pub(super) shapes_before: Shapes,
}

/// How many points make each threat, in nine bits each, so that all are updated in one register.
/// Quiet points are not counted.
#[derive(Clone, Copy, Default)]
pub struct Counts(u64);

impl Counts {
    const UNITS: [u64; Threat::COUNT] = [0, 1, 1 << 9, 1 << 18, 1 << 27, 1 << 36, 1 << 45, 1 << 54];

    #[inline]
    pub fn of(self, threat: Threat) -> u64 {
        (self.0 >> Self::UNITS[threat as usize].trailing_zeros()) % (1 << 9)
    }

    pub fn has_at_least(self, threat: Threat) -> bool {
        self.0 >= Self::UNITS[threat as usize]
    }

    fn replace(&mut self, before: Threat, after: Threat) {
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

    /// Brings one side's profiles and threats up to date with its new shapes.
    #[inline(always)]
    fn settle(&mut self, previous: &Self, touched: &Touched, side: usize, view: &mut View) {
        let (mut counts, mut changed, mut count) = (previous.counts, touched.changed[side], 0);
        self.fours = previous.fours;
        while changed != 0 {
            let slot = changed.trailing_zeros() as usize % SLOTS;
            changed &= changed - 1;
            let (cell, shapes_before) = (touched.cells[slot], touched.before[side][slot]);
            let after = view.table.get(view.shapes[cell.index()]);
            let before = std::mem::replace(&mut view.profiles[cell.index()], after);
            self.changes[count % SLOTS] = Change { cell, before, after, shapes_before };
            count += 1;
            counts.replace(before.threat(), after.threat());
            let is_four = |profile: Profile| profile.threat() >= Threat::Four;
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
        views: &mut [View; 2],
        cell: Cell,
        new: impl Fn(usize, Shapes) -> Shapes,
    ) {
        let slot = self.count % SLOTS;
        self.count += 1;
        self.cells[slot] = cell;
        for (side, view) in views.iter_mut().enumerate() {
            let before = view.shapes[cell.index()];
            let after = new(side, before);
            (self.before[side][slot], view.shapes[cell.index()]) = (before, after);
            self.changed[side] |= u64::from(before != after) << slot;
        }
    }

    #[inline(always)]
    fn rewrite_line(
        &mut self,
        (views, lines, reach): (&mut [View; 2], &Lines, u32),
        cell: Cell,
        direction: Direction,
    ) {
        let line = lines.through(cell, direction);
        for steps in line.free_places(reach) {
            let shapes = line.shapes(steps);
            let new = |side: usize, old: Shapes| old.with(direction, shapes[side]);
            self.rewrite(views, cell.step(direction, steps), new);
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub fn place(board: &mut Board, cell: Cell) {
    let Board { lines, views, frames, stones, to_move, free, reach, .. } = board;
    let [previous, frame] = &mut frames[*stones..*stones + 2] else {
        unreachable!("the slice has two frames")
    };
    frame.stone = Some((cell, *to_move));
    frame.key = previous.key ^ STONE_KEYS[*to_move as usize][cell.index()];
    frame.near = previous.near;
    frame.near |= *CellSet::around(cell);
    lines.toggle(cell, *to_move);
    free.toggle_if(cell, true);
    *stones += 1;
    *to_move = to_move.other();

    let (cells, before) = ([Cell::default(); SLOTS], [[Shapes::default(); SLOTS]; 2]);
    let mut touched = Touched { count: 0, cells, before, changed: [0; 2] };
    touched.rewrite(views, cell, |_, _| Shapes::default());
    // Spelled out, so that each loop is compiled for its own direction.
    touched.rewrite_line((views, lines, *reach), cell, Direction::Across);
    touched.rewrite_line((views, lines, *reach), cell, Direction::Up);
    touched.rewrite_line((views, lines, *reach), cell, Direction::Rising);
    touched.rewrite_line((views, lines, *reach), cell, Direction::Falling);
    for (side, view) in views.iter_mut().enumerate() {
        frame.ledgers[side].settle(&previous.ledgers[side], &touched, side, view);
    }
}
