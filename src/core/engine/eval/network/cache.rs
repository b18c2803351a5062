//! The network with its recent judgements. A search meets many positions again, by another order of moves,
//! at its next depth or in another thread.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use bytemuck::cast;

use super::Network;
use crate::engine::{eval::Judgement, prefetch::prefetch, slots::Slots};

const LEAST_BYTES: usize = 1 << 19;

/// It serves every rule and size. No clone judges again what another has.
#[derive(Clone)]
pub struct CachedNetwork {
    pub(super) weights: Network,
    /// Each has the top of a key, and a judgement.
    slots: Arc<Slots>,
}

impl From<Network> for CachedNetwork {
    fn from(weights: Network) -> Self {
        Self::new(weights, 0)
    }
}

impl CachedNetwork {
    pub fn new(weights: Network, extra_bytes: usize) -> Self {
        Self { weights, slots: Slots::new(LEAST_BYTES + extra_bytes).into() }
    }

    pub fn prefer_large_pages(&self) {
        self.slots.prefer_large_pages();
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(self.slot(key));
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<Judgement> {
        let [check, judgement]: [u32; 2] = cast(self.slot(key).load(Relaxed));
        (check == check_of(key)).then_some(cast(judgement))
    }

    #[inline]
    pub(super) fn put(&self, key: u64, judgement: Judgement) {
        self.slot(key).store(cast([check_of(key), cast(judgement)]), Relaxed);
    }

    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        let words = self.slots.words();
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
            let cache = CachedNetwork::new(Network::built_in(), extra_bytes);
            keys.iter().for_each(|&key| cache.put(key, judgement(key)));
            keys.iter().filter(|&&key| cache.get(key) == Some(judgement(key))).count()
        });
        assert!((45_000..60_000).contains(&small) && large > 85_000, "{small}, {large}");
    }
}
