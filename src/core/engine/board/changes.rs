//! What a move did to the points around it, for the undo and the evaluations.

use super::{Cell, Prospects, cell::bits};

/// A move touches its own point and five in each of eight directions. Rounding up lets an index be
/// masked instead of checked.
const SLOTS: usize = 64;

#[derive(Clone, Copy)]
pub struct Change {
    pub cell: Cell,
    pub before: Prospects,
    pub after: Prospects,
}

/// The points that the move looked at again, its own first.
#[derive(Clone)]
pub struct Changes {
    cells: [Cell; SLOTS],
    prospects: [[Prospects; 2]; SLOTS],
    /// A bit for each slot whose shapes changed. A branch could not predict which do, and a list of
    /// them alone would make every store wait for the table look-up before it.
    new_shapes: u64,
    new_threats: u64,
}

impl Changes {
    pub(super) fn none() -> Self {
        let (cells, prospects) = ([Cell::default(); _], [Default::default(); _]);
        Self { cells, prospects, new_shapes: 0, new_threats: 0 }
    }

    /// Becomes these, of which some may change nothing.
    #[inline(always)]
    pub(super) fn record(&mut self, own: Change, around: impl Iterator<Item = Change>) {
        let (mut slot, mut new_shapes, mut new_threats) = (0, 0, 0);
        let mut note = |Change { cell, before, after }| {
            (self.cells[slot], self.prospects[slot]) = (cell, [before, after]);
            new_shapes |= u64::from(!before.has_same_shapes(after)) << slot;
            new_threats |= u64::from(!before.has_same_threats(after)) << slot;
            slot = (slot + 1) % SLOTS;
        };
        note(own);
        for change in around {
            note(change);
        }
        (self.new_shapes, self.new_threats) = (new_shapes, new_threats);
    }

    #[inline(always)]
    pub fn all(&self) -> impl Iterator<Item = Change> {
        self.among(self.new_shapes)
    }

    /// At the stone's own point, which may have been dead before.
    #[inline(always)]
    pub fn own(&self) -> Change {
        self.at(0)
    }

    /// At all other points.
    #[inline(always)]
    pub fn around(&self) -> impl Iterator<Item = Change> {
        self.among(self.new_shapes & !1)
    }

    #[inline(always)]
    pub(super) fn of_threats(&self) -> impl Iterator<Item = Change> {
        self.among(self.new_threats)
    }

    #[inline(always)]
    fn among(&self, slots: u64) -> impl Iterator<Item = Change> {
        bits(slots).map(|slot| self.at(slot))
    }

    #[inline(always)]
    fn at(&self, slot: usize) -> Change {
        let [before, after] = self.prospects[slot];
        Change { cell: self.cells[slot], before, after }
    }
}
