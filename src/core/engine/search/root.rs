//! The moves at the root, and one pass over them at a given depth.

use std::cmp::Reverse;

use super::{
    claims::Item, moves::loss_without_defence, node::SearchNode, picker::Pick,
    root_agenda::RootAgenda, tuning::PLY, worker::Worker,
};
use crate::engine::{
    board::{Cell, CellSet, PatternBoard, ThreatLevel},
    score::{INFINITE, MAX_ESTIMATE, Score, is_loss, is_proved, is_win, loss_in, win_in},
    solver::{Win, decisive_threat},
    table::TableEntry,
};

const REMOTE_POLICY: i32 = -100_000;

pub struct RootMove {
    pub cell: Cell,
    /// A proved win or loss is true. Otherwise this is exact for a move that has been among the
    /// best lines, and at most an upper bound for the rest.
    pub score: Score,
    /// The moves expected to follow.
    pub sequel: Vec<Cell>,
    /// Its score by the policy.
    pub policy: i32,
}

impl RootMove {
    /// Takes a new score, unless that would forget a proof.
    fn update(&mut self, score: Score, sequel: Vec<Cell>) {
        let is_weaker_proof =
            if is_win(self.score) { score < self.score } else { score > self.score };
        if is_proved(self.score) && is_weaker_proof {
            return;
        }
        self.score = score;
        // A score above the window comes with no line, and the old one is still the best guess.
        if is_proved(score) || !sequel.is_empty() {
            self.sequel = sequel;
        }
    }
}

/// The best lines come first.
pub struct Root {
    pub moves: Vec<RootMove>,
}

impl Root {
    pub fn new(worker: &mut Worker, allowed: CellSet) -> Self {
        let estimate = worker.evaluator.evaluate(&worker.board);
        worker.plies[0].estimate = estimate;
        let mut policies = [0; Cell::COUNT];
        worker.evaluator.rate(&worker.board, allowed, |cell, it| policies[cell.index()] = it);
        let entry = worker.recall(0);
        let board = &mut worker.board;
        let legal: Vec<_> = allowed.into_iter().filter(|&cell| !board.is_foul(cell)).collect();
        let proof = proofs_at_sight(board);
        // The policy knows nothing of cells far from every stone. They come last, centre first.
        let (near, centre) = (board.near(), board.size().centre());
        let rate = |cell: Cell| match near.contains(cell) {
            true => policies[cell.index()],
            false => REMOTE_POLICY - i32::from(cell.point().distance(centre)),
        };
        let root_move = |cell| {
            let score = proof(cell).unwrap_or(estimate);
            RootMove { cell, score, sequel: Vec::new(), policy: rate(cell) }
        };
        let mut moves: Vec<_> = legal.into_iter().map(root_move).collect();
        let enemy = board.to_move().other();
        // Among moves that lose equally soon, the one that gets in the winner's way comes first.
        moves.sort_by_key(|root_move| {
            let hindrance = is_loss(root_move.score).then(|| board.threat(root_move.cell, enemy));
            Reverse((root_move.score, hindrance, root_move.policy))
        });
        let mut root = Self { moves };
        if let Some(entry) = entry {
            root.resume(entry);
        }
        root
    }

    /// Starts with the move that an earlier search found best here, and keeps a win that it proved.
    fn resume(&mut self, entry: TableEntry) {
        let Some(index) = entry.best.and_then(|cell| self.index_of(cell)) else {
            return;
        };
        if entry.is_proof() && is_win(entry.score) {
            self.moves[index].update(entry.score, Vec::new());
        }
        self.moves[..=index].rotate_right(1);
        self.sort(1);
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        self.moves.iter().position(|root_move| root_move.cell == cell)
    }

    /// Whether all moves but one are known to lose.
    pub fn is_forced(&self) -> bool {
        self.moves.iter().filter(|root_move| !is_loss(root_move.score)).count() == 1
    }

    pub fn note_win(&mut self, win: Win) {
        if let Some(root_move) = self.moves.iter_mut().find(|m| m.cell == win.first) {
            root_move.update(win_in(win.plies), Vec::new());
        }
    }

    /// Puts proofs in their places and the first `lines` moves in order. After this the first move
    /// is a loss only if every move is.
    pub fn sort(&mut self, lines: usize) {
        self.moves.sort_by_key(|m| Reverse(if is_proved(m.score) { m.score } else { 0 }));
        self.moves[..lines].sort_by_key(|root_move| Reverse(root_move.score));
    }

    /// Brings the best of the moves from `slot` on to that place, starting with a narrow window.
    pub fn search_line(&mut self, worker: &mut Worker, slot: usize, depth: i32) {
        let guess = self.moves[slot].score;
        let mut width = worker.tuning.aspiration;
        let (mut alpha, mut beta) = if depth < 4 * PLY || is_proved(guess) {
            (-INFINITE, INFINITE)
        } else {
            (below(guess, width), above(guess, width))
        };
        while !worker.budget.is_spent() {
            let score = self.pass(
                worker,
                slot,
                SearchNode { ply: 0, depth, alpha, beta, expects_cut: false },
            );
            width *= 2;
            match score {
                _ if score <= alpha => {
                    if beta != INFINITE {
                        beta -= (beta - alpha) * worker.tuning.aspiration_drop.clamp(0, 128) / 128;
                    }
                    alpha = below(score, width);
                }
                _ if score >= beta => beta = above(score, width),
                _ => return,
            }
        }
    }

    fn pass(&mut self, worker: &mut Worker, slot: usize, mut node: SearchNode) -> Score {
        let mut agenda = RootAgenda::new(worker, &self.moves, slot, node.depth);
        while let Some(Item { pick, number, claim }) = agenda.next(worker, &self.moves, node.alpha)
        {
            let score = try_move(worker, node, pick, number);
            drop(claim);
            if worker.budget.is_spent() {
                // Beside a proof, a bound would look like one too.
                if worker.is_full_build && !is_proved(node.alpha) {
                    self.put_forward(worker.challenger, slot);
                }
                break;
            }
            let index = self.index_of(pick.cell).expect("it was picked from these");
            let root_move = &mut self.moves[index];
            if score > node.alpha {
                root_move.update(score, worker.plies[1].line.drain(..).rev().collect());
            } else if score < root_move.score {
                root_move.update(score, Vec::new());
            }
            let score = if is_proved(root_move.score) { root_move.score } else { score };
            agenda.note(score);
            if score > node.alpha {
                self.moves[slot..=index].rotate_right(1);
                if score >= node.beta || score == win_in(1) {
                    break;
                }
                node.alpha = score;
            }
        }
        agenda.best_score()
    }

    /// A better move is worth playing, although there was no time to learn how much better it is.
    fn put_forward(&mut self, challenger: Option<(Cell, Score)>, slot: usize) {
        let Some((cell, score)) = challenger else { return };
        let index = self.index_of(cell).expect("it was picked from these");
        self.moves[index].update(score, Vec::new());
        self.moves[slot..=index].rotate_right(1);
    }
}

/// Gives the score of each move that wins or loses with no need to search.
fn proofs_at_sight(board: &PatternBoard) -> impl Fn(Cell) -> Option<Score> {
    let side = board.to_move();
    let decisive = decisive_threat(board);
    let (saving, loss) = if board.has(side.other(), ThreatLevel::Five) {
        (Some(board.blocks().into_iter().collect()), loss_in(2))
    } else {
        let has_five = board.has(side, ThreatLevel::Five);
        ((!has_five).then(|| board.defences()).flatten(), loss_without_defence(board, 0))
    };
    move |cell| match decisive {
        Some((threat, plies)) if board.threat(cell, side) == threat => Some(win_in(plies)),
        _ => saving.is_some_and(|saving: CellSet| !saving.contains(cell)).then_some(loss),
    }
}

/// A window's edge never lies among the proved scores, where a bound would look like a proof.
fn above(score: Score, width: Score) -> Score {
    if score + width > MAX_ESTIMATE { INFINITE } else { score + width }
}

fn below(score: Score, width: Score) -> Score {
    -above(-score, width)
}

fn try_move(worker: &mut Worker, node: SearchNode, pick: Pick, count: i32) -> Score {
    if worker.board.threat(pick.cell, worker.board.to_move()) == ThreatLevel::Five {
        worker.plies[1].line.clear();
        win_in(1)
    } else if count == 1 {
        worker.try_first(node, pick.cell)
    } else {
        worker.try_later(node, pick.cell, worker.reduction(node, pick, count))
    }
}
