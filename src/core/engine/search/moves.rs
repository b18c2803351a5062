//! The search of a node's moves, one after another.

use arrayvec::ArrayVec;

use super::{
    agenda::{Agenda, Start},
    claims::Item,
    node::SearchNode,
    worker::Worker,
};
use crate::engine::{
    board::{Cell, Danger, PatternBoard},
    score::{DRAW, INFINITE, Score, is_loss, is_win, loss_in},
    table::TableEntry,
};

impl Worker<'_> {
    /// The node's score, and its best move if that is above alpha. The first move is searched
    /// deeper by `extension`.
    pub(super) fn try_moves(
        &mut self,
        mut node: SearchNode,
        start: Start,
        extension: i32,
    ) -> (Score, Option<Cell>) {
        let (mut best_score, mut best) = (-INFINITE, None);
        let mut tried = ArrayVec::<Cell, 16>::new();
        let mut agenda = Agenda::new(self, node, start);
        while let Some(Item { pick, number, claim }) = agenda.next(self, is_loss(best_score)) {
            if number > 1
                && let Some(entry) = self.answer_of_others(node, start)
            {
                self.plies[node.ply].refutation = entry.best;
                return (entry.score, entry.best.filter(|_| entry.score >= node.beta));
            }
            let score = if number == 1 {
                self.try_first(SearchNode { depth: node.depth + extension, ..node }, pick.cell)
            } else {
                self.try_later(node, pick.cell, self.reduction(node, pick, number))
            };
            drop(claim);
            if self.budget.is_spent() {
                return (DRAW, None);
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                best = Some(pick.cell);
                self.extend_line(node, pick.cell);
                if score >= node.beta {
                    self.plies[node.ply].killer = best;
                    self.plies[node.ply].refutation = best;
                    self.history.reward(&self.board, pick.cell, &tried, node.depth);
                    return (score, best);
                }
                node.alpha = score;
            }
            let _ = tried.try_push(pick.cell);
            if let Some(cell) = self.plies[node.ply + 1].refutation {
                agenda.picker.promote(cell, self.tuning.refutation_bonus);
            }
        }
        if agenda.picker.is_only_defences() {
            best_score = best_score.max(loss_without_defence(&self.board, node.ply));
        } else if best_score == -INFINITE {
            // Black has only fouls left and passes, on a board that is all but full.
            best_score = DRAW;
        }
        (best_score, best)
    }

    /// What another thread has found here since this one looked in the table.
    fn answer_of_others(&self, node: SearchNode, start: Start) -> Option<TableEntry> {
        let may_have_one = self.claims.is_some() && matches!(start, Start::With(_));
        may_have_one.then(|| self.recall(node.ply))?.filter(|&entry| self.settles(entry, node))
    }

    /// Searches a move with the node's whole window.
    pub fn try_first(&mut self, node: SearchNode, cell: Cell) -> Score {
        let depth = node.depth - self.cost(cell);
        self.enter(cell, depth);
        let score = -self.search(node.child(depth));
        self.board.undo();
        score
    }

    /// Searches a move that is expected to fail, with more care each time that it does not.
    pub fn try_later(&mut self, node: SearchNode, cell: Cell, reduction: i32) -> Score {
        let depth = node.depth - self.cost(cell);
        let reduced = (depth - reduction).max(depth.min(1));
        self.enter(cell, reduced);
        let mut score =
            -self.search(SearchNode { expects_cut: true, ..node.scout().child(reduced) });
        if score > node.alpha && reduced < depth && !is_win(score) {
            score = -self.search(node.scout().child(depth));
        }
        if score > node.alpha && node.is_pv() && !self.budget.is_spent() {
            let least = score;
            score = -self.search(node.child(depth));
            if node.ply == 0 && self.budget.is_spent() {
                self.challenger = Some((cell, least));
            }
        }
        self.board.undo();
        score
    }
}

/// The score of a move that [`PatternBoard::defences`] leaves out.
pub fn loss_without_defence(board: &PatternBoard, ply: usize) -> Score {
    loss_in(ply + if board.danger() == Danger::Unstoppable { 4 } else { 6 })
}
