//! Proves wins in which every move of the attacker is a threat.

mod leaf;
mod threats;

pub use leaf::quick_win;
pub use threats::{Solver, Threats};

use super::board::{Cell, PatternBoard, ThreatLevel};

/// A proved win for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub first: Cell,
    /// The five is made by this move at the latest, `first` being move 1.
    pub plies: usize,
}

/// The threat by which the side to move wins with no need to search, and in how many plies.
#[inline]
pub fn decisive_threat(board: &PatternBoard) -> Option<(ThreatLevel, usize)> {
    let side = board.to_move();
    if board.has(side, ThreatLevel::Five) {
        Some((ThreatLevel::Five, 1))
    } else if board.has(side, ThreatLevel::Unstoppable)
        && !board.has(side.other(), ThreatLevel::Five)
    {
        Some((ThreatLevel::Unstoppable, 3))
    } else if board.has(side, ThreatLevel::DoubleThree) && !board.has_fours(side.other()) {
        // One stone stops only one of the threes, and there is no four to gain a move with.
        Some((ThreatLevel::DoubleThree, 5))
    } else {
        None
    }
}

#[inline]
fn win_at_sight(board: &PatternBoard) -> Option<Win> {
    let (threat, plies) = decisive_threat(board)?;
    let side = board.to_move();
    let cells = if threat >= ThreatLevel::Four { board.fours(side) } else { board.near() };
    let first = cells.into_iter().find(|&cell| board.threat(cell, side) == threat)?;
    Some(Win { first, plies })
}
