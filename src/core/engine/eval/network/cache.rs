//! The network's recent judgements. A search meets many positions again, by another order of moves,
//! at its next depth or in another thread.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use bytemuck::cast;

use crate::engine::{eval::Judgement, prefetch::prefetch};

/// Few enough to stay in the processor's own caches.
const SLOTS: usize = 1 << 16;

/// Each slot has the top of a key, and a judgement. Clones share the slots.
#[derive(Clone)]
pub struct JudgementCache(Arc<[AtomicU64; SLOTS]>);

impl JudgementCache {
    pub fn new() -> Self {
        let slots: Arc<[_]> = (0..SLOTS).map(|_| AtomicU64::new(0)).collect();
        Self(slots.try_into().expect("it has that length"))
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.slot(key));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Judgement> {
        let [check, judgement]: [u32; 2] = cast(self.slot(key).load(Relaxed));
        (check == check_of(key)).then_some(cast(judgement))
    }

    #[inline]
    pub fn put(&self, key: u64, judgement: Judgement) {
        self.slot(key).store(cast([check_of(key), cast(judgement)]), Relaxed);
    }

    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize % SLOTS]
    }
}

/// Never that of an empty slot.
fn check_of(key: u64) -> u32 {
    ((key >> 32) as u32).max(1)
}
