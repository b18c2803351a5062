//! The quick solver at the leaves of the search. It follows only chains of fours in which each
//! prepares the next, so it can miss a win but never invents one.

use arrayvec::ArrayVec;

use super::{Win, win_at_sight};
use crate::{
    engine::{
        board::{Cell, Change, PatternBoard, ThreatLevel},
        budget::Budget,
    },
    rules::{Rule, Side},
};

const MAX_FOURS: u32 = 14;
/// More fours than this to choose from are not seen in play.
const MAX_CHOICES: usize = 32;

/// A win for the side to move by continuous fours, or by fours and then a double three.
#[inline]
pub fn quick_win(board: &mut PatternBoard, budget: &mut Budget) -> Option<Win> {
    attack(board, budget, 0)
}

fn attack(board: &mut PatternBoard, budget: &mut Budget, fours_made: u32) -> Option<Win> {
    if let Some(win) = win_at_sight(board) {
        return Some(win);
    }
    if fours_made == MAX_FOURS || !board.has_fours(board.to_move()) {
        return None;
    }
    for first in choices(board, fours_made == 0) {
        if budget.is_spent() {
            return None;
        }
        if board.is_foul(first) {
            continue;
        }
        budget.play(board, first);
        let plies = defend(board, budget, fours_made + 1);
        board.undo();
        if let Some(plies) = plies {
            return Some(Win { first, plies: plies + 1 });
        }
    }
    None
}

/// The plies in which the side to move, facing a four, is sure to lose.
fn defend(board: &mut PatternBoard, budget: &mut Budget, fours_made: u32) -> Option<usize> {
    if board.has(board.to_move(), ThreatLevel::Five) || budget.is_spent() {
        return None;
    }
    let mut longest = 2;
    for block in board.blocks() {
        if !board.is_foul(block) {
            budget.play(board, block);
            let win = attack(board, budget, fours_made);
            board.undo();
            longest = longest.max(win?.plies + 1);
        }
    }
    Some(longest)
}

/// The fours worth trying, a four-three first.
fn choices(board: &PatternBoard, is_first: bool) -> ArrayVec<Cell, MAX_CHOICES> {
    let side = board.to_move();
    let mut choices = ArrayVec::new();
    if board.has(side.other(), ThreatLevel::Five) {
        choices.extend(board.blocks().into_iter().filter(|&cell| board.fours(side).contains(cell)));
        return choices;
    }
    let mut consider = |cell| {
        if !choices.is_full() && leads_on(board, cell, side) {
            let is_urgent = board.threat(cell, side) == ThreatLevel::FourThree;
            choices.insert(if is_urgent { 0 } else { choices.len() }, cell);
        }
    };
    if is_first {
        board.fours(side).into_iter().for_each(consider);
    } else {
        for Change { cell, before, after } in board.changes(board.stones() - 1).around() {
            let is_four = board.threat(cell, side) >= ThreatLevel::Four;
            if is_four && before.shapes(side) != after.shapes(side) {
                consider(cell);
            }
        }
    }
    choices
}

/// Whether the four at `cell` prepares another, or may force Black onto a forbidden point.
fn leads_on(board: &PatternBoard, cell: Cell, side: Side) -> bool {
    let may_trap = || {
        let block = board.five_point_after(cell, side);
        block.is_some_and(|block| board.pattern(block, Side::Black).may_be_foul())
    };
    board.threat(cell, side) >= ThreatLevel::FourPlus
        || (board.rule(), side) == (Rule::Renju, Side::White) && may_trap()
}
