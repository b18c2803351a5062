//! What decides the messages that a point sends.

use super::weights::STONE;
use crate::{
    engine::board::{Prospects, Shape},
    rules::{Direction, Side},
};

#[derive(Clone, Copy)]
pub enum Sender {
    FreePoint(Prospects),
    Stone(Side),
}

impl Sender {
    /// In this side's table.
    #[inline(always)]
    pub fn row(self, side: Side) -> usize {
        match self {
            Self::FreePoint(prospects) => prospects.pattern(side).index(),
            Self::Stone(owner) if owner == side => STONE,
            Self::Stone(_) => 0,
        }
    }

    #[inline(always)]
    pub fn gate(self, direction: Direction) -> usize {
        match self {
            Self::FreePoint(prospects) => {
                let shape = |side| prospects.shapes(side).along(direction) as usize;
                shape(Side::Black) * Shape::COUNT + shape(Side::White)
            }
            Self::Stone(owner) => Shape::COUNT * Shape::COUNT + owner as usize,
        }
    }
}
