//! What one thread of a search holds, and its dealings with the board, the table and the evaluation.

use super::{
    Build, claims::Claims, corrections::Corrections, doubts::Doubts, experience::Experience,
    history::History, node::SearchNode, tuning::Tuning,
};
use crate::engine::{
    board::{Cell, PatternBoard},
    budget::Budget,
    eval::Evaluator,
    score::{self, MAX_ESTIMATE, Score},
    table::{TableEntry, TranspositionTable},
};

pub const MAX_PLY: usize = 160;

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
    /// Whether that node is a principal one, or has been.
    pub was_principal: bool,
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
    /// A move that had just beaten the root's best when the budget ran out, and its least score.
    pub challenger: Option<(Cell, Score)>,
    /// Only in the full build.
    pub corrections: Option<Corrections>,
    pub is_full_build: bool,
}

impl<'a> Worker<'a> {
    pub fn new(
        (board, Experience { evaluator, corrections }): (PatternBoard, Experience),
        build: &'a Build,
        budget: Budget<'a>,
        table: &'a TranspositionTable,
    ) -> Self {
        Self {
            evaluator,
            board,
            budget,
            table,
            tuning: &build.tuning,
            history: History::new(),
            plies: vec![Ply::default(); MAX_PLY + 2],
            claims: None,
            interrupted_line: None,
            challenger: None,
            corrections,
            is_full_build: build.is_full(),
        }
    }

    pub fn into_experience(self) -> Experience {
        Experience { evaluator: self.evaluator, corrections: self.corrections }
    }

    #[cold]
    pub(super) fn note_interruption(&mut self, ply: usize) {
        let line = (0..ply).rev().filter_map(|earlier| self.board.recent(earlier));
        self.interrupted_line.get_or_insert_with(|| line.collect());
    }

    pub(super) fn evaluate(&mut self) -> (Score, Doubts) {
        let tuning = self.tuning;
        let correction = self.corrections.as_ref().map_or(0, |it| it.of(&self.board, tuning));
        let judgement = self.evaluator.judge(&self.board);
        let doubts = Doubts::of(judgement);
        let correction = correction * (128 + doubts.both().times(tuning.correction_doubt)) / 128;
        let tempo = tuning.tempo + doubts.fall.times(tuning.tempo_fall);
        ((judgement.score() + correction + tempo).clamp(-MAX_ESTIMATE, MAX_ESTIMATE), doubts)
    }

    pub(super) fn remember(&mut self, node: SearchNode, found: TableEntry) {
        let evaluation = self.plies[node.ply].evaluation;
        if let Some(corrections) = self.corrections.as_mut().filter(|_| found.corrects(evaluation))
        {
            corrections.learn(&self.board, self.tuning, found.score - evaluation, node.depth);
        }
        let score = score::delayed(found.score, -(node.ply as i32));
        self.table.store(self.board.key(), TableEntry { score, ..found });
    }

    /// At a leaf the table pays only if the evaluation is slow.
    pub(super) fn has_use_for_table(&self, depth: i32) -> bool {
        depth > 0 || self.is_full_build
    }

    pub(super) fn enter(&mut self, cell: Cell, depth: i32) {
        if self.has_use_for_table(depth) {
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
    pub(super) fn extend_line(&mut self, node: SearchNode, cell: Cell) {
        if node.is_pv() {
            self.plies[node.ply].line = std::mem::take(&mut self.plies[node.ply + 1].line);
            self.plies[node.ply].line.push(cell);
        }
    }
}
