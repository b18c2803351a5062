//! What the network knows of one point for one side: its pattern, or that its stone is there.

use crate::{
    engine::board::{Cell, Pattern, PatternBoard},
    rules::Side,
};

/// It follows the ranks of all patterns.
pub const STONE: u16 = 3876;
pub const CODES: usize = STONE as usize + 1;
/// Patterns below this rank have no stone on any line. They all get code 0, which adds nothing, so
/// one network fits every size of board.
const FIRST_TELLING: u16 = 15;

#[inline(always)]
pub fn pattern_code(pattern: Pattern) -> u16 {
    let rank = pattern.index() as u16;
    if rank < FIRST_TELLING { 0 } else { rank }
}

#[inline(always)]
pub fn point_code(board: &PatternBoard, cell: Cell, side: Side) -> u16 {
    pattern_code(board.pattern(cell, side)) + STONE * u16::from(board.owned(side).contains(cell))
}
