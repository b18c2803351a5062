//! A node's moves by priority. Most nodes end after a few, so finding each in turn is cheaper than
//! sorting.

use arrayvec::ArrayVec;

use crate::{engine::board::Cell, rules::Size};

/// The moves are looked through so many at a time, with no branch or index, so that it compiles to
/// vector instructions.
const CHUNK: usize = 16;
/// Fills up the last chunk, and takes the place of a move that was handed out. It is on no board.
const GONE: Entry = Entry(i32::MIN + Cell::COUNT as i32 - 1);

/// What to add to a move's priority, if it is there.
pub type Bonus = (Option<Cell>, i32);

/// The priority above the cell's bits, so that the greatest is the best move.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Entry(i32);

impl Entry {
    #[inline(always)]
    fn new(cell: Cell, priority: i32) -> Self {
        Self(priority << Cell::BITS | cell.index() as i32)
    }

    #[inline(always)]
    fn of_bonus((cell, bonus): Bonus) -> Self {
        cell.map_or(Self(0), |cell| Self::new(cell, bonus))
    }

    #[inline(always)]
    fn with(self, bonus: Self) -> Self {
        const CELL: i32 = Cell::COUNT as i32 - 1;
        Self(self.0 + if self.0 & CELL == bonus.0 & CELL { bonus.0 & !CELL } else { 0 })
    }
}

pub struct Ranking {
    entries: ArrayVec<Entry, { Size::MAX.area() + CHUNK }>,
    left: usize,
    /// The move that was handed out last. It is struck off in the search for the next.
    taken: Entry,
}

impl Ranking {
    #[inline]
    pub fn new() -> Self {
        Self { entries: ArrayVec::new(), left: 0, taken: GONE }
    }

    pub fn is_empty(&self) -> bool {
        self.left == 0
    }

    /// Starts anew, with the moves that `fill` gives.
    #[inline(always)]
    pub fn refill(&mut self, fill: impl FnOnce(Filler), bonuses: [Bonus; 3]) {
        self.entries.clear();
        fill(Filler(self));
        (self.left, self.taken) = (self.entries.len(), GONE);
        self.entries.extend([GONE; CHUNK]);
        add_bonuses(self.entries.as_chunks_mut().0, bonuses.map(Entry::of_bonus));
    }

    /// The best move after one more bonus, and its priority. There must be one.
    #[inline]
    pub fn take_best(&mut self, bonus: Bonus) -> (Cell, i32) {
        self.left -= 1;
        self.taken = next_best(self.entries.as_chunks_mut().0, self.taken, Entry::of_bonus(bonus));
        (Cell::from_index(self.taken.0 as usize), self.taken.0 >> Cell::BITS)
    }
}

pub struct Filler<'a>(&'a mut Ranking);

impl Filler<'_> {
    #[inline(always)]
    pub fn push(&mut self, cell: Cell, priority: i32) {
        self.0.entries.push(Entry::new(cell, priority));
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn add_bonuses(chunks: &mut [[Entry; CHUNK]], bonuses: [Entry; 3]) {
    for entry in chunks.as_flattened_mut() {
        *entry = bonuses.into_iter().fold(*entry, Entry::with);
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn next_best(chunks: &mut [[Entry; CHUNK]], taken: Entry, bonus: Entry) -> Entry {
    let mut best = GONE.0;
    for entry in chunks.as_flattened_mut() {
        *entry = if *entry == taken { GONE } else { *entry }.with(bonus);
        best = best.max(entry.0);
    }
    Entry(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_come_by_priority_with_their_bonuses_and_only_once() {
        let (cell, mut ranking) = (|index| Some(Cell::from_index(index)), Ranking::new());
        for count in [5, CHUNK, Size::MAX.area()] {
            let fill = |mut filler: Filler| {
                (0..count).for_each(|it| filler.push(Cell::from_index(it), -10 * it as i32));
            };
            ranking.refill(fill, [(cell(2), 15), (cell(2), 10), (None, 99)]);
            let mut take = |bonus| {
                let (best, priority) = ranking.take_best(bonus);
                (best.index(), priority)
            };
            let bonuses = [(None, 99), (cell(2), 99), (cell(4), 35), (cell(1), -25), (None, 0)];
            assert_eq!(bonuses.map(&mut take), [(2, 5), (0, 0), (4, -5), (3, -30), (1, -35)]);
            assert!((5..count).all(|it| take((None, 0)).0 == it) && ranking.is_empty());
        }
    }
}
