//! Which positions the threads are searching just now, so that each can turn to another first.
//! This is the method called ABDADA.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::picker::Pick;
use crate::engine::board::PatternBoard;

const SLOTS: usize = 1 << 10;

/// A claim that is lost to a race, or to another in the same slot, only lets some work be done twice.
pub struct Claims {
    slots: Box<[AtomicU64]>,
    /// The greatest depth that a thread has finished.
    depth: AtomicU32,
}

/// It ends when this is dropped.
pub struct Claim<'a>(&'a AtomicU64);

impl Claims {
    pub fn new() -> Self {
        Self { slots: (0..SLOTS).map(|_| AtomicU64::new(0)).collect(), depth: 0.into() }
    }

    /// Takes the depth that one thread has finished, and gives the greatest that any has. Threads
    /// share work only while they are at one depth.
    pub fn catch_up(&self, depth: u32) -> u32 {
        self.depth.fetch_max(depth, Relaxed).max(depth)
    }

    /// `None` if the position with this key is claimed already.
    fn claim(&self, key: u64) -> Option<Claim<'_>> {
        let slot = &self.slots[key as usize % SLOTS];
        (slot.load(Relaxed) != key).then(|| {
            slot.store(key, Relaxed);
            Claim(slot)
        })
    }
}

/// A move to search now.
pub struct Item<'a> {
    pub pick: Pick,
    /// Its place among the node's moves, from 1.
    pub number: i32,
    /// Other threads put the move off until this is dropped.
    pub claim: Option<Claim<'a>>,
}

/// One node's moves that another thread was searching. By the end the table may have their scores.
pub struct PutOff<'a> {
    claims: Option<&'a Claims>,
    /// Whether all threads search the first move together, since it may end the node.
    waits_for_first: bool,
    moves: ArrayVec<(Pick, i32), 8>,
}

impl<'a> PutOff<'a> {
    #[inline]
    pub fn new(claims: Option<&'a Claims>, waits_for_first: bool) -> Self {
        Self { claims, waits_for_first, moves: ArrayVec::new() }
    }

    /// `None` if the move is put off.
    #[inline]
    pub fn offer(&mut self, board: &PatternBoard, pick: Pick, number: i32) -> Option<Item<'a>> {
        let claims = self.claims.filter(|_| number > 1 || !self.waits_for_first);
        let claim = claims.map(|claims| claims.claim(board.key_after(pick.cell)));
        let is_put_off = matches!(claim, Some(None)) && self.moves.try_push((pick, number)).is_ok();
        (!is_put_off).then(|| Item { pick, number, claim: claim.flatten() })
    }

    #[inline]
    pub fn take_up(&mut self) -> Option<Item<'a>> {
        self.moves.pop_at(0).map(|(pick, number)| Item { pick, number, claim: None })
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
    use crate::{
        rules::Rule,
        testing::{point, position},
    };

    #[test]
    fn a_position_has_one_claim_at_a_time() {
        let claims = Claims::new();
        let first = claims.claim(7);
        assert!(first.is_some() && claims.claim(8).is_some());
        assert!(claims.claim(7).is_none() && claims.claim(7).is_none());
        drop(first);
        assert!(claims.claim(7).is_some());
    }

    #[test]
    fn a_move_that_another_thread_has_comes_last_unless_all_wait_for_it() {
        let (claims, board) = (Claims::new(), PatternBoard::new(&position(Rule::Renju, "h8")));
        let offer = |thread: &mut _, name, number| {
            PutOff::offer(thread, &board, Pick { cell: point(name).into(), gap: 0 }, number)
        };
        let [mut first, mut second, mut waiting] =
            [false, false, true].map(|waits| PutOff::new(Some(&claims), waits));
        let _held = offer(&mut first, "h9", 1).unwrap();
        assert!(offer(&mut waiting, "h9", 1).is_some());
        assert!(offer(&mut second, "h9", 1).is_none() && offer(&mut second, "i9", 2).is_some());
        assert_eq!([(); 2].map(|()| second.take_up().map(|item| item.number)), [Some(1), None]);
    }
}
