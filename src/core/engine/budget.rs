//! Counts a thread's nodes and tells it when to stop.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::Instant,
};

use super::board::{Cell, PatternBoard};

/// About a tenth of a millisecond's work.
const NODES_BETWEEN_CHECKS: u64 = 256;

/// What all the threads of one search may spend together.
pub struct SharedBudget<'a> {
    max_nodes: u64,
    deadline: Option<Instant>,
    stop: &'a AtomicBool,
    is_over: AtomicBool,
    nodes: AtomicU64,
}

impl<'a> SharedBudget<'a> {
    pub fn new(max_nodes: Option<u64>, deadline: Option<Instant>, stop: &'a AtomicBool) -> Self {
        let max_nodes = max_nodes.unwrap_or(u64::MAX);
        Self { max_nodes, deadline, stop, is_over: false.into(), nodes: 0.into() }
    }

    /// Stops every thread when the value that it returns is dropped.
    pub fn end_on_drop(&self) -> impl Drop {
        struct StopGuard<'a>(&'a AtomicBool);
        impl Drop for StopGuard<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        StopGuard(&self.is_over)
    }
}

/// One thread's account with the [`SharedBudget`]. A node is a move made on the board.
pub struct Budget<'a> {
    shared: &'a SharedBudget<'a>,
    nodes: u64,
    /// How many of `nodes` the shared budget knows of.
    reported: u64,
    next_check: u64,
    is_spent: bool,
}

impl<'a> Budget<'a> {
    pub fn new(shared: &'a SharedBudget<'a>) -> Self {
        let next_check = shared.max_nodes.min(NODES_BETWEEN_CHECKS);
        Self { shared, nodes: 0, reported: 0, next_check, is_spent: false }
    }

    /// Makes a move and counts it.
    #[inline]
    pub fn play(&mut self, board: &mut PatternBoard, cell: Cell) {
        board.play(cell);
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check();
        }
    }

    /// Once this is true, a search's result means nothing and it only has to unwind.
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes of all threads.
    pub fn total_nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes - self.reported
    }

    #[cold]
    fn check(&mut self) {
        let SharedBudget { max_nodes, deadline, stop, is_over, nodes } = self.shared;
        let fresh = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        let left = max_nodes.saturating_sub(nodes.fetch_add(fresh, Relaxed) + fresh);
        self.next_check = self.nodes + left.min(NODES_BETWEEN_CHECKS);
        self.is_spent = left == 0
            || stop.load(Relaxed)
            || is_over.load(Relaxed)
            || deadline.is_some_and(|deadline| Instant::now() >= deadline);
    }
}
