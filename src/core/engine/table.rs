//! The transposition table, which threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{
    board::Cell,
    prefetch::prefetch,
    score::{Score, is_loss, is_win},
    slots::Slots,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper,
    Lower,
    Exact,
}

/// What is known of a position. A proved score counts its plies from that position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry {
    pub best: Option<Cell>,
    pub score: Score,
    pub bound: Bound,
    /// From 0 to [`TableEntry::MAX_DEPTH`], in whatever unit the writer uses.
    pub depth: i32,
    /// Whether it has been on a search's best line, or a candidate for it.
    pub was_principal: bool,
}

const NO_CELL: u16 = u16::MAX;

impl TableEntry {
    pub const MAX_DEPTH: i32 = i16::MAX as i32;

    /// Whether the true score is `score` or more.
    pub fn is_floor(self) -> bool {
        self.bound != Bound::Upper
    }

    /// Whether the true score is `score` or less.
    pub fn is_ceiling(self) -> bool {
        self.bound != Bound::Lower
    }

    /// Whether its score is nearer to the true one than this estimate is.
    pub fn corrects(self, estimate: Score) -> bool {
        if self.score > estimate { self.is_floor() } else { self.is_ceiling() }
    }

    /// Whether the position is certainly won, or certainly lost.
    pub fn is_proof(self) -> bool {
        is_win(self.score) && self.is_floor() || is_loss(self.score) && self.is_ceiling()
    }

    /// Whether it proves a quicker win or a quicker loss than `score`.
    pub fn proves_more_than(self, score: Score) -> bool {
        self.is_proof() && if is_win(self.score) { self.score > score } else { self.score < score }
    }

    fn pack(self, age: u8) -> u64 {
        let best = self.best.map_or(NO_CELL, |cell| cell.index() as u16);
        u64::from(best)
            | u64::from(self.score as u16) << 16
            | u64::from(self.depth.clamp(0, Self::MAX_DEPTH) as u16) << 32
            | (self.bound as u64) << 48
            | u64::from(self.was_principal) << 50
            | u64::from(age) << 56
    }

    fn unpack(data: u64) -> Self {
        Self {
            best: (data as u16 != NO_CELL).then(|| Cell::from_index(data as usize)),
            score: ((data >> 16) as i16).into(),
            depth: ((data >> 32) as i16).into(),
            bound: match data >> 48 & 3 {
                0 => Bound::Upper,
                1 => Bound::Lower,
                _ => Bound::Exact,
            },
            was_principal: data >> 50 & 1 == 1,
        }
    }
}

/// The packed entry, and its whole key XORed with it: a slot torn between two writers then matches
/// neither key.
type Slot = [AtomicU64; 2];

/// One cache line.
type Bucket = [Slot; 4];

pub struct TranspositionTable {
    slots: Slots,
    age: u8,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Self {
        let buckets = (bytes / size_of::<Bucket>()).max(1);
        Self { slots: Slots::new(buckets * size_of::<Bucket>()), age: 0 }
    }

    pub fn prefer_large_pages(&self) {
        self.slots.prefer_large_pages();
    }

    /// Marks what is in the table as left over from an earlier search.
    pub fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    fn bucket(&self, key: u64) -> &Bucket {
        let buckets: &[Bucket] = self.slots.words().as_chunks().0.as_chunks().0;
        &buckets[((u128::from(key) * buckets.len() as u128) >> 64) as usize]
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<TableEntry> {
        let mut slots = self.bucket(key).iter().map(read);
        slots.find(|&(found, _)| found == key).map(|(_, data)| TableEntry::unpack(data))
    }

    /// Replaces the position's own entry, or else the oldest and shallowest in its bucket.
    pub fn store(&self, key: u64, entry: TableEntry) {
        let worth = |slot: &&Slot| {
            let (found, data) = read(slot);
            let searches_ago = self.age.wrapping_sub((data >> 56) as u8);
            (found != key, data != 0, searches_ago == 0, TableEntry::unpack(data).depth)
        };
        let [check, data] = self.bucket(key).iter().min_by_key(worth).expect("a bucket has slots");
        let packed = entry.pack(self.age);
        check.store(key ^ packed, Relaxed);
        data.store(packed, Relaxed);
    }
}

fn read([check, data]: &Slot) -> (u64, u64) {
    let data = data.load(Relaxed);
    (check.load(Relaxed) ^ data, data)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{engine::score::loss_in, testing::point};

    fn entry(depth: i32) -> TableEntry {
        TableEntry {
            best: Some(point("v22").into()),
            score: loss_in(8),
            bound: Bound::Exact,
            depth,
            was_principal: depth % 20 == 0,
        }
    }

    #[test]
    fn a_full_bucket_gives_up_old_entries_first_and_then_shallow_ones() {
        let mut table = TranspositionTable::new(0);
        table.store(1, entry(90));
        table.grow_older();
        for (key, depth) in [(2, 20), (3, 10), (4, 30), (5, 40), (6, 50)] {
            table.store(key, entry(depth));
        }
        let kept = [1, 2, 3, 4, 5, 6].map(|key| table.probe(key));
        assert_eq!(
            kept,
            [None, Some(20), None, Some(30), Some(40), Some(50)].map(|d| d.map(entry))
        );
    }
}
