//! The network's recent judgements. A search meets many positions again, by another order of moves or
//! at its next depth.

use crate::engine::{eval::Judgement, prefetch::prefetch};

/// Few enough to stay in the processor's own caches.
const SLOTS: usize = 1 << 16;

/// Each slot has the top of a key, and a judgement. Once in 65,536 times a position gets another's
/// estimate, which can cost some search but never makes a proof false.
pub struct JudgementCache(Box<[(u16, Judgement); SLOTS]>);

impl JudgementCache {
    pub fn new() -> Self {
        Self(vec![Default::default(); SLOTS].try_into().expect("it has that length"))
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.0[key as usize % SLOTS]);
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Judgement> {
        let (check, judgement) = self.0[key as usize % SLOTS];
        (check == check_of(key)).then_some(judgement)
    }

    #[inline]
    pub fn put(&mut self, key: u64, judgement: Judgement) {
        self.0[key as usize % SLOTS] = (check_of(key), judgement);
    }
}

/// Never that of an empty slot.
fn check_of(key: u64) -> u16 {
    ((key >> 48) as u16).max(1)
}
