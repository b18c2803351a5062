//! The search stops where it sees the end coming. This plays a proved line on to the five.

use std::sync::atomic::AtomicBool;

use super::{analysis::Line, worker::Worker};
use crate::engine::{
    board::{Cell, PatternBoard, ThreatLevel},
    budget::{Budget, SharedBudget},
    score::{Score, is_proved, is_win},
    solver::{Solver, Threats},
};

/// Enough to find again what was proved a moment ago, and too little to delay an answer.
const NODES: u64 = 2000;

/// The line that starts with the `known` moves. It ends early if the solver loses the thread.
pub fn line(worker: &mut Worker, known: &[Cell], score: Score, threats: Threats) -> Line {
    let Worker { board, evaluator, table, .. } = worker;
    let stop = AtomicBool::new(false);
    let shared = SharedBudget::new(Some(NODES), None, &stop);
    let budget = &mut Budget::new(&shared);
    let stones = board.stones();
    let mut points = Vec::new();
    loop {
        let next = match known.get(points.len()) {
            Some(&cell) => Some(cell),
            None if !is_proved(score) => None,
            None if is_win(score) != points.len().is_multiple_of(2) => resistance(board),
            None => {
                let mut solver =
                    Solver { board, budget, evaluator, table, threats, last_node: NODES };
                solver.solve().map(|win| win.first)
            }
        };
        let Some(cell) = next else { break };
        points.push(cell.point());
        if board.threat(cell, board.to_move()) == ThreatLevel::Five {
            break;
        }
        board.play(cell);
    }
    (stones..board.stones()).for_each(|_| board.undo());
    Line { points, score }
}

/// The legal move that takes the winner's best point.
fn resistance(board: &mut PatternBoard) -> Option<Cell> {
    let winner = board.to_move().other();
    let legal: Vec<_> = board.near().into_iter().filter(|&cell| !board.is_foul(cell)).collect();
    legal.into_iter().max_by_key(|&cell| board.threat(cell, winner))
}
