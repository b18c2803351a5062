//! What Sage keeps from one move to the next, and adds to on its opponent's time.
//!
//! The other levels start each move afresh: to remember would make them stronger than their names.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError, atomic::AtomicBool},
    time::Duration,
};

use super::{Analysis, Build, Engine, Limits};
use crate::rules::Position;

/// A player who leaves the board should not come back to a flat battery.
const LONGEST_PONDER: Duration = Duration::from_secs(10);

/// Its clones share one table. A search waits for the one before it, so that has to be stopped
/// first.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Option<Engine>>>);

impl Memory {
    pub(super) fn analyse(
        &self,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let mut engine = self.engine();
        // A game's first searches are short, and their table would be too small for the rest.
        engine.take_if(|engine| 2 * engine.table_bytes() < limits.table_bytes());
        engine
            .get_or_insert_with(|| Engine::fitting(Build::full(), limits))
            .analyse(position, limits, stop, report)
    }

    /// Searches the opponent's position, which readies the table for their likely moves. It leaves
    /// a core for the window, and does nothing before Sage's first move.
    pub fn ponder(&self, position: &Position, stop: &AtomicBool) {
        let threads = (Limits::max_threads() - 1).max(1);
        let limits = Limits { time: Some(LONGEST_PONDER), threads, ..Limits::default() };
        if let Some(engine) = self.engine().as_mut() {
            engine.analyse(position, &limits, stop, &mut |_| {});
        }
    }

    /// A search that panicked leaves only true entries in the table.
    fn engine(&self) -> MutexGuard<'_, Option<Engine>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{rules::Rule, testing::position};

    /// White is lost, whatever it plays.
    const LOST: &str = "h8 a1 i9 o15 i7 a15 j8";

    fn nodes_to_win(memory: &Memory, position: &Position) -> u64 {
        let (stop, mut nodes) = (AtomicBool::new(false), None);
        memory.analyse(position, &Limits::nodes(200_000), &stop, &mut |analysis| {
            if analysis.lines[0].win_in().is_some() {
                nodes.get_or_insert(analysis.nodes);
            }
        });
        nodes.expect("a win")
    }

    #[test]
    fn the_table_grows_for_a_much_longer_search_and_never_shrinks() {
        let memory = Memory::default();
        let sizes = [400_000, 500_000, 4_000_000, 400_000].map(|nodes| {
            let (position, limits) = (position(Rule::Renju, "h8"), Limits::nodes(nodes));
            memory.analyse(&position, &limits, &true.into(), &mut |_| {});
            memory.engine().as_ref().unwrap().table_bytes()
        });
        assert_eq!(sizes, [6_400_000, 6_400_000, 64_000_000, 64_000_000]);
    }

    #[test]
    fn what_was_pondered_is_found_again_sooner() {
        let (lost, stop) = (position(Rule::Freestyle, LOST), AtomicBool::new(false));
        let [pondered, idle] = [(); 2].map(|()| Memory::default());
        let limits = Limits::nodes(200_000);
        for memory in [&pondered, &idle] {
            memory.analyse(&position(Rule::Renju, "h8"), &limits, &true.into(), &mut |_| {});
        }
        pondered.ponder(&lost, &stop);
        let defence =
            Engine::fitting(Build::full(), &limits).analyse(&lost, &limits, &stop, &mut |_| {});
        let won = lost.with_stone(defence.lines[0].first());
        let [sooner, later] = [pondered, idle].map(|memory| nodes_to_win(&memory, &won));
        assert!(2 * sooner < later, "{sooner} nodes against {later}");
    }
}
