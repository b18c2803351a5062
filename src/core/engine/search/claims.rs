//! Which positions the threads are searching just now, so that each can turn to another first.
//! This is the method called ABDADA.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOTS: usize = 1 << 10;

/// A claim that is lost to a race, or to another in the same slot, only lets some work be done twice.
pub struct Claims(Box<[AtomicU64]>);

/// It ends when this is dropped.
pub struct Claim<'a>(&'a AtomicU64);

impl Claims {
    pub fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    /// `None` if the position with this key is claimed already.
    pub fn claim(&self, key: u64) -> Option<Claim<'_>> {
        let slot = &self.0[key as usize % SLOTS];
        (slot.load(Relaxed) != key).then(|| {
            slot.store(key, Relaxed);
            Claim(slot)
        })
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_has_one_claim_at_a_time() {
        let claims = Claims::new();
        let first = claims.claim(7);
        assert!(first.is_some() && claims.claim(8).is_some());
        assert!(claims.claim(7).is_none() && claims.claim(7).is_none());
        drop(first);
        assert!(claims.claim(7).is_some());
    }
}
