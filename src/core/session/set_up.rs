//! Setting up a position stone by stone. The stones are the start of a game with no moves.

use crate::{
    message::Message,
    rules::{Point, Position, Side},
};

/// The stones of a position, or none if they make five.
pub fn stones_of(position: &Position) -> Position {
    Position::from_setup(position.rule(), position.board().clone(), Side::Black)
        .unwrap_or_else(|_| cleared(position))
}

pub fn cleared(position: &Position) -> Position {
    Position::new(position.rule(), position.size())
}

/// Puts a stone on a free point, or takes away the one that is there.
pub fn toggled(position: &Position, point: Point, colour: Side) -> Result<Position, Message> {
    let mut board = position.board().clone();
    match board.stone_at(point) {
        Some(_) => board.remove(point),
        None => board.put(point, colour)?,
    }
    Position::from_setup(position.rule(), board, Side::Black)
}
