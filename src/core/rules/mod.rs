//! Points, rules and the referee: slow, plain and the final word on what is legal.

mod board;
mod foul;
mod point;
mod position;
mod prospects;
mod rule;
mod side;
mod symmetry;

pub use board::{Board, Run};
pub use foul::Foul;
pub use point::{Direction, Move, Point, Size};
pub use position::{Illegal, Position, Status};
pub use rule::Rule;
pub use side::Side;
pub use symmetry::{KeyedViews, PositionKey, Symmetry};

#[cfg(test)]
mod tests;
