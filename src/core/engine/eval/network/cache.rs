//! The network's recent scores. A search meets many positions again, by another order of moves or
//! at its next depth.

use crate::engine::score::Score;

/// Few enough to stay in the processor's own caches.
const SLOTS: usize = 1 << 16;

/// Each slot has the top of a key, and a score. Once in 65,536 times a position gets another's
/// estimate, which can cost some search but never makes a proof false.
pub struct ScoreCache(Box<[(u16, i16); SLOTS]>);

impl ScoreCache {
    pub fn new() -> Self {
        Self(vec![(0, 0); SLOTS].try_into().expect("it has that length"))
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Score> {
        let (check, score) = self.0[key as usize % SLOTS];
        (check == check_of(key)).then_some(score.into())
    }

    #[inline]
    pub fn put(&mut self, key: u64, score: Score) {
        self.0[key as usize % SLOTS] = (check_of(key), score as i16);
    }
}

/// Never that of an empty slot.
fn check_of(key: u64) -> u16 {
    ((key >> 48) as u16).max(1)
}
