//! The principal-variation search of one node.
//!
//! A proved score is always true, because no move is skipped until one is found that does not lose,
//! other than those that `PatternBoard::defences` rules out.

use super::{
    agenda::Start,
    node::SearchNode,
    selectivity::Singularity,
    worker::{MAX_PLY, Worker},
};
use crate::engine::{
    board::ThreatLevel,
    score::{DRAW, MAX_ESTIMATE, Score, loss_in, win_in},
    solver,
    table::{Bound, TableEntry},
};

impl Worker<'_> {
    pub(super) fn search(&mut self, node: SearchNode) -> Score {
        self.plies[node.ply].line.clear();
        self.plies[node.ply].refutation = None;
        if let Some((_, plies)) = solver::decisive_threat(&self.board) {
            return win_in(node.ply + plies);
        }
        if self.budget.is_spent() {
            self.note_interruption(node.ply);
            return DRAW;
        }
        if self.board.is_full() || node.ply == MAX_PLY {
            return DRAW;
        }
        if self.board.has(self.board.to_move().other(), ThreatLevel::Five) {
            return self.block(node);
        }
        // With no win at sight and no five to stop, the game cannot end sooner than this.
        if node.alpha >= win_in(node.ply + 3) {
            return node.alpha;
        }
        if node.beta <= loss_in(node.ply + 4) {
            return node.beta;
        }
        let entry = self.has_use_for_table(node.depth).then(|| self.recall(node.ply)).flatten();
        if let Some(entry) = entry.filter(|&entry| self.settles(entry, node)) {
            self.plies[node.ply].refutation = entry.best;
            return entry.score;
        }
        let (evaluation, doubts) = self.evaluate();
        if self.is_beyond_horizon(node, doubts) {
            // The parent's estimate errs differently, so a blend of the two errs less.
            let earlier = -self.plies[node.ply - 1].estimate;
            let share = self.tuning.parent_share + doubts.both().times(self.tuning.parent_doubt);
            let estimate = evaluation + (earlier - evaluation) * share / 128;
            return self.leaf(node, estimate.clamp(-MAX_ESTIMATE, MAX_ESTIMATE));
        }

        let ply = &mut self.plies[node.ply];
        (ply.evaluation, ply.estimate, ply.doubts) = (evaluation, evaluation, doubts);
        if !node.is_pv()
            && let Some(score) = self.prune(node, entry)
        {
            return score;
        }
        self.plies[node.ply + 2].killer = None;
        self.expand(SearchNode { depth: self.depth_to_expand(node, entry), ..node }, entry)
    }

    /// Answers a four. This costs no depth, so a leaf never has a five hanging over it.
    fn block(&mut self, mut node: SearchNode) -> Score {
        let mut best = loss_in(node.ply + 2);
        self.plies[node.ply].estimate = -self.plies[node.ply - 1].estimate;
        for cell in self.board.blocks() {
            if best >= node.beta || self.board.is_foul(cell) {
                continue;
            }
            self.enter(cell, node.depth);
            let score = -self.search(node.child(node.depth));
            self.board.undo();
            if score > best {
                best = score;
                self.extend_line(node, cell);
                node.alpha = node.alpha.max(score.min(node.beta - 1));
            }
        }
        best
    }

    pub(super) fn leaf(&mut self, node: SearchNode, estimate: Score) -> Score {
        if estimate >= node.beta {
            return estimate;
        }
        let win = solver::quick_win(&mut self.board, &mut self.budget);
        self.plies[node.ply].refutation = win.map(|win| win.first);
        win.map_or(estimate, |win| win_in(node.ply + win.plies))
    }

    fn expand(&mut self, node: SearchNode, entry: Option<TableEntry>) -> Score {
        let remembered = entry.and_then(|entry| entry.best);
        let was_principal = node.is_pv() || entry.is_some_and(|entry| entry.was_principal);
        self.plies[node.ply].was_principal = was_principal;
        let extension = match entry.map(|entry| self.singularity(node, entry)) {
            _ if self.budget.is_spent() => return DRAW,
            Some(Singularity::Alone { extension }) => extension,
            Some(Singularity::OthersCutToo(score)) => return score,
            Some(Singularity::Unclear) => entry.map_or(0, |entry| self.trust_in(entry)),
            None => 0,
        };
        let (score, best) = self.try_moves(node, Start::With(remembered), extension);
        if let Some(proof) = entry.filter(|&entry| entry.proves_more_than(score)) {
            // A shallow search can miss what a deeper one proved.
            self.plies[node.ply].line = Vec::from_iter(proof.best);
            return proof.score;
        }
        if !self.budget.is_spent() {
            let bound = match best {
                None => Bound::Upper,
                Some(_) if score >= node.beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let (best, depth) = (best.or(remembered), node.depth);
            self.remember(node, TableEntry { best, score, bound, depth, was_principal });
        }
        score
    }
}
