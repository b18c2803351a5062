//! One thread's principal-variation search.
//!
//! A proved score is always true, because no move is skipped until one is found that does not lose,
//! other than those that [`PatternBoard::defences`] rules out.

use arrayvec::ArrayVec;

use super::{
    Build,
    agenda::{Agenda, Start},
    claims::{Claims, Item},
    corrections::Corrections,
    doubts::Doubts,
    history::History,
    selectivity::Singularity,
    tuning::Tuning,
};
use crate::engine::{
    board::{Cell, Danger, PatternBoard, ThreatLevel},
    budget::Budget,
    eval::Evaluator,
    score::{self, DRAW, INFINITE, MAX_ESTIMATE, Score, is_loss, is_win, loss_in, win_in},
    solver,
    table::{Bound, TableEntry, TranspositionTable},
};

const MAX_PLY: usize = 160;

#[derive(Clone, Default)]
pub struct Ply {
    /// The last move that caused a cut-off at this ply.
    pub killer: Option<Cell>,
    /// The move that ended the search of the last node at this ply, if one did.
    pub refutation: Option<Cell>,
    /// The evaluation of the node that is being searched at this ply.
    pub evaluation: Score,
    /// The same, or what the table knows better.
    pub estimate: Score,
    pub doubts: Doubts,
    /// The best line from here, last move first.
    pub line: Vec<Cell>,
}

pub struct Worker<'a> {
    pub board: PatternBoard,
    pub evaluator: Evaluator,
    pub budget: Budget<'a>,
    pub table: &'a TranspositionTable,
    pub tuning: &'a Tuning,
    pub history: Box<History>,
    pub plies: Vec<Ply>,
    /// Only if there are other threads.
    pub claims: Option<&'a Claims>,
    /// The moves to the node at which the budget ran out, unless it did so in a solver.
    pub interrupted_line: Option<Vec<Cell>>,
    /// Only in the full build.
    pub corrections: Option<Corrections>,
    /// Whether leaves look in the table, which pays only if the evaluation is slow.
    recalls_leaves: bool,
}

/// Where a node stands in the tree, and what is asked of it.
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

    fn child(self, depth: i32) -> Self {
        let expects_cut = !self.is_pv() && !self.expects_cut;
        Self { ply: self.ply + 1, depth, alpha: -self.beta, beta: -self.alpha, expects_cut }
    }

    /// The same node, asked only whether it is above alpha.
    fn scout(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }
}

impl<'a> Worker<'a> {
    pub fn new(
        board: PatternBoard,
        build: &'a Build,
        budget: Budget<'a>,
        table: &'a TranspositionTable,
    ) -> Self {
        Self {
            evaluator: Evaluator::new(build.network, &board),
            board,
            budget,
            table,
            tuning: &build.tuning,
            history: History::new(),
            plies: vec![Ply::default(); MAX_PLY + 2],
            claims: None,
            interrupted_line: None,
            corrections: None,
            recalls_leaves: build.is_full(),
        }
    }

    fn search(&mut self, node: SearchNode) -> Score {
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
        let has_use = node.depth > 0 || self.recalls_leaves;
        let entry = has_use.then(|| self.recall(node.ply)).flatten();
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

    #[cold]
    fn note_interruption(&mut self, ply: usize) {
        let line = (0..ply).rev().filter_map(|earlier| self.board.recent(earlier));
        self.interrupted_line.get_or_insert_with(|| line.collect());
    }

    fn evaluate(&mut self) -> (Score, Doubts) {
        let tuning = self.tuning;
        let correction = self.corrections.as_ref().map_or(0, |it| it.of(&self.board, tuning));
        let judgement = self.evaluator.judge(&self.board);
        let doubts = Doubts::of(judgement);
        let correction = correction * (128 + doubts.both().times(tuning.correction_doubt)) / 128;
        let tempo = tuning.tempo + doubts.fall.times(tuning.tempo_fall);
        ((judgement.score() + correction + tempo).clamp(-MAX_ESTIMATE, MAX_ESTIMATE), doubts)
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
        let extension = match entry.map(|entry| self.singularity(node, entry)) {
            _ if self.budget.is_spent() => return DRAW,
            Some(Singularity::Alone { extension }) => extension,
            Some(Singularity::OthersCutToo(score)) => return score,
            Some(Singularity::Unclear) | None => 0,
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
            self.remember(
                node,
                TableEntry { best: best.or(remembered), score, bound, depth: node.depth },
            );
        }
        score
    }

    fn remember(&mut self, node: SearchNode, found: TableEntry) {
        let evaluation = self.plies[node.ply].evaluation;
        if let Some(corrections) = self.corrections.as_mut().filter(|_| found.corrects(evaluation))
        {
            corrections.learn(&self.board, self.tuning, found.score - evaluation, node.depth);
        }
        let score = score::delayed(found.score, -(node.ply as i32));
        self.table.store(self.board.key(), TableEntry { score, ..found });
    }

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
        if score > node.alpha && node.is_pv() {
            score = -self.search(node.child(depth));
        }
        self.board.undo();
        score
    }

    fn enter(&mut self, cell: Cell, depth: i32) {
        if depth > 0 || self.recalls_leaves {
            let key = self.board.key_after(cell);
            self.table.prefetch(key);
            self.evaluator.expect(key);
        }
        self.budget.play(&mut self.board, cell);
    }

    pub fn recall(&self, ply: usize) -> Option<TableEntry> {
        let entry = self.table.probe(self.board.key())?;
        Some(TableEntry { score: score::delayed(entry.score, ply as i32), ..entry })
    }

    /// Makes `cell`, and then the line of the child just searched, the node's best line.
    fn extend_line(&mut self, node: SearchNode, cell: Cell) {
        if node.is_pv() {
            self.plies[node.ply].line = std::mem::take(&mut self.plies[node.ply + 1].line);
            self.plies[node.ply].line.push(cell);
        }
    }
}

/// The score of a move that [`PatternBoard::defences`] leaves out.
pub fn loss_without_defence(board: &PatternBoard, ply: usize) -> Score {
    loss_in(ply + if board.danger() == Danger::Unstoppable { 4 } else { 6 })
}
