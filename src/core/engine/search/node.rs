//! Where a node stands in the tree, and what is asked of it.

use crate::engine::score::Score;

#[derive(Clone, Copy)]
pub struct SearchNode {
    pub ply: usize,
    pub depth: i32,
    pub alpha: Score,
    pub beta: Score,
    pub expects_cut: bool,
}

impl SearchNode {
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    pub fn child(self, depth: i32) -> Self {
        let expects_cut = !self.is_pv() && !self.expects_cut;
        Self { ply: self.ply + 1, depth, alpha: -self.beta, beta: -self.alpha, expects_cut }
    }

    /// The same node, asked only whether it is above alpha.
    pub fn scout(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }
}
