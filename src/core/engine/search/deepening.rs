//! Searches the root one depth after another, until a limit or a proof ends it.

use std::time::Instant;

use super::{
    analysis::{Analysis, Limits},
    ending,
    pace::Pace,
    root::{Root, RootMove},
    tuning::PLY,
    worker::Worker,
};
use crate::engine::{
    score::is_proved,
    solver::{Solver, Threats},
};

const MAX_DEPTH: u32 = 100;
/// After a proof, this many more depths look for a quicker win or a longer defence.
const DEPTHS_AFTER_PROOF: u32 = 4;

pub struct Deepening<'a> {
    pub worker: Worker<'a>,
    root: Root,
    limits: &'a Limits,
    lines: usize,
    depth: u32,
}

impl<'a> Deepening<'a> {
    pub fn new(mut worker: Worker<'a>, limits: &'a Limits) -> Self {
        let mut allowed = worker.board.free();
        if let Some(only) = &limits.only {
            allowed = allowed.into_iter().filter(|cell| only.contains(&cell.point())).collect();
        }
        let root = Root::new(&mut worker, allowed);
        let lines = limits.lines.max(1).min(root.moves.len());
        Self { worker, root, limits, lines, depth: 0 }
    }

    /// Fills the table for the main thread. The threads' claims keep them apart.
    pub fn help(&mut self) {
        while self.can_go_on() {
            self.search_depth(self.next_depth(0));
        }
    }

    pub fn run(&mut self, start: Instant, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        let (mut first_proof, mut pace) = (None, Pace::default());
        while self.can_go_on() {
            let nodes_before = self.worker.budget.nodes();
            // The proof bounds the tree, and more depth only widens it.
            let stride = if first_proof.is_some() && self.limits.seeks_shortest {
                self.depth / 4
            } else {
                0
            };
            self.search_depth(self.next_depth(stride));
            self.solve(self.worker.budget.nodes() - nodes_before);
            if self.worker.budget.is_spent() {
                break;
            }
            report(&self.analysis());
            let nodes = self.worker.budget.nodes();
            if self.root.moves[..self.lines].iter().all(|line| is_proved(line.score)) {
                let (depth, nodes_then) = *first_proof.get_or_insert((self.depth, nodes));
                let has_tried =
                    self.depth >= depth + DEPTHS_AFTER_PROOF || nodes > 2 * nodes_then + 10_000;
                if has_tried && !self.limits.seeks_shortest {
                    break;
                }
            }
            let is_forced = self.limits.stops_when_forced && self.root.is_forced();
            pace.note(self.root.moves[0].cell, self.root.moves[0].score);
            let allowance = self.limits.soft_time.map(|time| pace.allowance(time));
            if is_forced || allowance.is_some_and(|time| start.elapsed() >= time) {
                break;
            }
        }
        self.analysis()
    }

    fn next_depth(&self, stride: u32) -> u32 {
        let done = self.worker.claims.map_or(self.depth, |claims| claims.catch_up(self.depth));
        (done + 1 + stride).min(self.last_depth())
    }

    fn last_depth(&self) -> u32 {
        self.limits.depth.map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH))
    }

    fn can_go_on(&self) -> bool {
        self.lines > 0 && self.depth < self.last_depth() && !self.worker.budget.is_spent()
    }

    fn search_depth(&mut self, depth: u32) {
        for slot in 0..self.lines {
            self.root.search_line(&mut self.worker, slot, depth as i32 * PLY);
        }
        self.root.sort(self.lines);
        if !self.worker.budget.is_spent() {
            self.depth = depth;
        }
    }

    /// Gives the solver its share of the work, to find wins that the reductions hide.
    fn solve(&mut self, nodes_searched: u64) {
        if is_proved(self.root.moves[0].score) {
            return;
        }
        let Worker { board, budget, evaluator, table, tuning, .. } = &mut self.worker;
        let last_node = budget.nodes() + nodes_searched * tuning.solver_share.max(0) as u64 / 256;
        let threats = Threats::ThreesAndFours;
        if let Some(win) = (Solver { board, budget, evaluator, table, threats, last_node }).solve()
        {
            self.root.note_win(win);
            self.root.sort(self.lines);
        }
    }

    fn analysis(&mut self) -> Analysis {
        let line = |RootMove { cell, score, sequel, .. }: &RootMove| {
            let known = [&[*cell], &sequel[..]].concat();
            ending::line(&mut self.worker, &known, *score, Threats::ThreesAndFours)
        };
        let lines = self.root.moves[..self.lines].iter().map(line).collect();
        Analysis { depth: self.depth, nodes: self.worker.budget.total_nodes(), lines }
    }
}
