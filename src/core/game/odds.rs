//! What evens out a game between a weaker player and a stronger one.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use crate::rules::{Board, Point, Side, Size};

/// What one player is given. It stays with them through rematches, whatever their colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Odds {
    /// Handicap stones, of which a game has four at most.
    pub stones: u8,
    /// How many times the usual time their clock starts with.
    pub time_factor: NonZeroU8,
    /// Whether the coach helps this player, and only this one.
    #[serde(rename = "coached")]
    pub is_coached: bool,
}

impl Default for Odds {
    fn default() -> Self {
        Self { stones: 0, time_factor: NonZeroU8::MIN, is_coached: false }
    }
}

impl Odds {
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }

    pub fn lay_stones(self, board: &mut Board, side: Side) {
        for point in handicap_points(board.size()).take(self.stones.into()) {
            // If both players have stones, the first keeps the point.
            board.put(point, side).ok();
        }
    }
}

/// A pinwheel round the centre. No two share a line, so they give room to build but no threat.
fn handicap_points(size: Size) -> impl Iterator<Item = Point> {
    let (column, row) = (i32::from(size.centre().column()), i32::from(size.centre().row()));
    [(-1, 2), (1, -2), (2, 1), (-2, -1)]
        .into_iter()
        .filter_map(move |(across, up)| size.point(column + across, row + up))
}
