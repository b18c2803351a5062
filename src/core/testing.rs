//! Shorthand for writing positions in tests.

use crate::rules::{Board, Move, Point, Position, Rule, Side, Size};

pub fn point(name: &str) -> Point {
    name.parse().unwrap()
}

pub fn size(lines: u8) -> Size {
    Size::try_from(u64::from(lines)).unwrap()
}

/// Moves split by spaces.
pub fn moves(text: &str) -> Vec<Move> {
    text.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

/// The 15×15 position after these moves.
pub fn position(rule: Rule, text: &str) -> Position {
    let mut position = Position::new(rule, Size::default());
    for played in moves(text) {
        position.play(played).unwrap();
    }
    position
}

pub fn board(size: Size, black: &str, white: &str) -> Board {
    let mut board = Board::new(size);
    for (side, names) in [(Side::Black, black), (Side::White, white)] {
        for name in names.split_whitespace() {
            board.put(point(name), side).unwrap();
        }
    }
    board
}

/// A 15×15 position with these stones and Black to move.
pub fn stones(rule: Rule, black: &str, white: &str) -> Position {
    Position::from_setup(rule, board(Size::default(), black, white), Side::Black).unwrap()
}
