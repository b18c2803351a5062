//! The network's recent judgements. A search meets many positions again, by another order of moves,
//! at its next depth or in another thread.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use bytemuck::cast;

use crate::engine::{eval::Judgement, prefetch::prefetch, slots::Slots};

const LEAST_BYTES: usize = 1 << 19;

/// Each slot has the top of a key, and a judgement. Clones share the slots.
#[derive(Clone)]
pub struct JudgementCache(Arc<Slots>);

impl JudgementCache {
    pub fn new(extra_bytes: usize) -> Self {
        let slots = Slots::new(LEAST_BYTES + extra_bytes);
        slots.prefer_large_pages();
        Self(slots.into())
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
        let words = self.0.words();
        &words[((u64::from(key as u32) * words.len() as u64) >> 32) as usize]
    }
}

/// Never that of an empty slot.
fn check_of(key: u64) -> u32 {
    ((key >> 32) as u32).max(1)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn more_room_of_any_size_keeps_more_judgements() {
        let keys: Vec<u64> = StdRng::seed_from_u64(0).random_iter().take(100_000).collect();
        let judgement = |key| Judgement::new(i32::from(key as i8), 0, 0);
        let [small, large] = [0, 3_000_001].map(|extra_bytes| {
            let cache = JudgementCache::new(extra_bytes);
            keys.iter().for_each(|&key| cache.put(key, judgement(key)));
            keys.iter().filter(|&&key| cache.get(key) == Some(judgement(key))).count()
        });
        assert!((45_000..60_000).contains(&small) && large > 85_000, "{small}, {large}");
    }
}
