//! Renju's fouls, from the shape tables.

use super::{Bitboard, Cell, Shape};
use crate::rules::{Direction, Side::Black};

/// Whether a black stone on the free cell would be a foul. The lines are left as they were.
pub fn is_foul(bitboard: &mut Bitboard, cell: Cell) -> bool {
    let shapes = bitboard.shapes(cell, Black);
    if shapes.contains(&Shape::Five) {
        return false;
    }
    if shapes.contains(&Shape::Foul) || shapes.iter().filter(|shape| shape.is_four()).count() > 1 {
        return true;
    }
    let threes = || Direction::ALL.into_iter().filter(|&d| shapes[d as usize].is_open_three());
    if threes().count() < 2 {
        return false;
    }
    bitboard.toggle(cell, Black);
    let is_double = threes().filter(|&d| is_real_three(bitboard, cell, d)).nth(1).is_some();
    bitboard.toggle(cell, Black);
    is_double
}

/// Whether a legal stone that makes no five turns the three through `cell` into a straight four.
fn is_real_three(bitboard: &mut Bitboard, cell: Cell, direction: Direction) -> bool {
    let line = bitboard.through(cell, direction);
    line.free_ends(Black).filter(|&end| line.shape(end, Black) == Shape::OpenFour).any(|end| {
        let end = cell.step(direction, end);
        !bitboard.shapes(end, Black).contains(&Shape::Five) && !is_foul(bitboard, end)
    })
}
