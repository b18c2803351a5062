//! The search, from a position and its limits to the best lines.

mod agenda;
mod analysis;
mod build;
mod claims;
mod corrections;
mod deepening;
mod doubts;
mod ending;
mod experience;
mod history;
mod moves;
mod node;
mod pace;
mod picker;
mod ranking;
mod root;
mod root_agenda;
mod selectivity;
mod tuning;
mod visit;
mod worker;

use std::{sync::atomic::AtomicBool, thread, time::Instant};

pub use analysis::{Analysis, Limits, Line};
pub use build::Build;
use claims::Claims;
use corrections::Corrections;
use deepening::Deepening;
use experience::Experience;
use worker::Worker;

use super::{
    board::PatternBoard,
    budget::{Budget, SharedBudget},
    eval::{CachedNetwork, Evaluator},
    score,
    solver::{Solver, Threats},
    table::TranspositionTable,
};
use crate::rules::{Position, Rule, Size};

/// The search needs a few kilobytes for each ply.
const HELPER_STACK_BYTES: usize = 2 << 20;

/// Searches positions of any rule and size, and remembers what it finds from one to the next.
pub struct Engine {
    table: TranspositionTable,
    /// Only in the full build.
    network: Option<CachedNetwork>,
    /// Of the table and the network's judgements together.
    table_bytes: usize,
    build: Build,
    /// What the last search's main thread had.
    experience: Option<Experience>,
}

impl Engine {
    /// An engine with a table of the right size for these limits.
    pub fn fitting(build: Build, limits: &Limits) -> Self {
        Self::of(build, limits.table_bytes())
    }

    pub fn new(table_bytes: usize) -> Self {
        Self::of(Build::full(), table_bytes)
    }

    pub fn of(build: Build, table_bytes: usize) -> Self {
        // A search meets its judgements again at each depth, so a long one gains from more of them.
        let share = if build.is_full() { (table_bytes / 3).min(8 << 20) } else { 0 };
        let network = build.network.map(|weights| CachedNetwork::new(weights, share));
        let table = TranspositionTable::new(table_bytes - share);
        Self { table, network, table_bytes, build, experience: None }
    }

    pub fn table_bytes(&self) -> usize {
        self.table_bytes
    }

    /// Builds the tables that a rule's first search would otherwise spend some milliseconds on.
    pub fn prepare(rule: Rule) {
        let empty = Position::new(rule, Size::MIN);
        Self::of(Build::LIGHT, 0).analyse(
            &empty,
            &Limits::nodes(0),
            &AtomicBool::new(false),
            &mut |_| {},
        );
    }

    /// Finds the best lines within the limits, or until `stop` is set, and reports after each
    /// depth.
    pub fn analyse(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let start = Instant::now();
        if position.to_move().is_none() {
            return Analysis::default();
        }
        self.table.grow_older();
        self.choose_pages(limits);
        let deadline = limits.time.and_then(|time| start.checked_add(time));
        let shared = SharedBudget::new(limits.nodes, deadline, stop);
        let claims = (limits.threads > 1).then(Claims::new);
        let board = PatternBoard::new(position);
        let experience =
            Experience::following(self.experience.take(), self.network.as_ref(), &board);
        let deepening = |beginning| {
            let mut worker = Worker::new(beginning, &self.build, Budget::new(&shared), &self.table);
            worker.claims = claims.as_ref();
            Deepening::new(worker, limits)
        };
        let (analysis, experience) = thread::scope(|scope| {
            // Also when the main thread panics, or the scope would wait for the helpers for ever.
            let _guard = shared.end_on_drop();
            for _ in 1..limits.threads {
                let (corrections, engine) = (experience.corrections.clone(), &*self);
                let help = move || deepening(engine.fresh_start(position, corrections)).help();
                // A helper that cannot be started only makes the search slower.
                let builder = thread::Builder::new().stack_size(HELPER_STACK_BYTES);
                let _ = builder.spawn_scoped(scope, help);
            }
            let mut main = deepening((board, experience));
            (main.run(start, report), main.worker.into_experience())
        });
        self.experience = Some(experience);
        analysis
    }

    /// Looks for a win in which every move is one of these threats. Finding none within the nodes
    /// proves nothing.
    pub fn solve(&mut self, position: &Position, threats: Threats, nodes: u64) -> Option<Line> {
        self.solve_until(position, threats, nodes, &AtomicBool::new(false)).lines.pop()
    }

    /// The same until `stop` is set, with the count of nodes. It has one line or none.
    pub fn solve_until(
        &mut self,
        position: &Position,
        threats: Threats,
        nodes: u64,
        stop: &AtomicBool,
    ) -> Analysis {
        if position.to_move().is_none() {
            return Analysis::default();
        }
        self.table.grow_older();
        let shared = SharedBudget::new(Some(nodes), None, stop);
        let mut worker = self.lone_worker(position, &shared);
        let Worker { board, budget, evaluator, table, .. } = &mut worker;
        let win = Solver { board, budget, evaluator, table, threats, last_node: nodes }.solve();
        let line = win
            .map(|win| ending::line(&mut worker, &[win.first], score::win_in(win.plies), threats));
        Analysis { depth: 0, nodes: worker.budget.nodes(), lines: Vec::from_iter(line) }
    }

    /// The position that a search has come to after so many nodes, unless a solver is at work then.
    pub fn glimpse(&mut self, position: &Position, nodes: u64) -> Option<Position> {
        let (stop, limits) = (AtomicBool::new(false), Limits::default());
        let shared = SharedBudget::new(Some(nodes), None, &stop);
        let mut deepening = Deepening::new(self.lone_worker(position, &shared), &limits);
        deepening.help();
        let line = deepening.worker.interrupted_line?;
        Some(line.into_iter().fold(position.clone(), |last, cell| last.with_stone(cell.point())))
    }

    /// A search that has use for less than a third of the memory has no time to clear large pages.
    fn choose_pages(&self, limits: &Limits) {
        if limits.table_bytes() >= self.table_bytes / 3 {
            self.table.prefer_large_pages();
            self.network.iter().for_each(CachedNetwork::prefer_large_pages);
        }
    }

    fn fresh_start(
        &self,
        position: &Position,
        corrections: Option<Corrections>,
    ) -> (PatternBoard, Experience) {
        let board = PatternBoard::new(position);
        let evaluator = Evaluator::new(self.network.clone(), &board);
        (board, Experience { evaluator, corrections })
    }

    /// One that knows nothing of earlier searches but the tables, and learns no corrections.
    fn lone_worker<'a>(&'a self, position: &Position, shared: &'a SharedBudget) -> Worker<'a> {
        Worker::new(self.fresh_start(position, None), &self.build, Budget::new(shared), &self.table)
    }
}

#[cfg(test)]
mod tests;
