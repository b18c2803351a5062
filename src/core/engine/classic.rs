//! Guard and Striker, which look one move ahead and differ only in their tables.

use rand::{Rng, seq::IteratorRandom};

use crate::rules::{Board, Point, Position, Side};

/// The worth of a line, by the stones that touch the point (0 to 4) and its free ends (0 to 2).
type LineValues = [[u32; 3]; 5];

pub struct Classic {
    own: LineValues,
    other: LineValues,
}

pub const GUARD: Classic = Classic {
    own: [[5; 3], [10; 3], [0, 25, 50], [0, 55, 100], [20_000; 3]],
    other: [[0; 3], [10; 3], [0, 30, 40], [0, 60, 110], [10_100; 3]],
};

pub const STRIKER: Classic = Classic {
    own: [
        [400; 3],
        [300, 10_000, 15_000],
        [400, 20_000, 55_000],
        [500, 50_000, 210_000],
        [1_000_000; 3],
    ],
    other: [
        [300; 3],
        [300, 10_000, 15_000],
        [400, 20_000, 50_000],
        [500, 50_000, 200_000],
        [900_000; 3],
    ],
};

impl Classic {
    pub fn choose(&self, position: &Position, rng: &mut impl Rng) -> Option<Point> {
        let side = position.to_move()?;
        // The tables cannot tell a five from a run that wins nothing under this rule, so real
        // fives come before any score.
        let rank = |point| {
            let score = self.score(position.board(), point, side);
            (position.wins_at(point, side), position.wins_at(point, side.other()), score)
        };
        let ranked: Vec<_> = position.legal_points().map(|point| (rank(point), point)).collect();
        let best = ranked.iter().map(|&(rank, _)| rank).max()?;
        ranked.into_iter().filter(|&(rank, _)| rank == best).map(|(_, point)| point).choose(rng)
    }

    pub(super) fn score(&self, board: &Board, point: Point, side: Side) -> u32 {
        let worth = |table: &LineValues, colour| -> u32 {
            board
                .runs(point, colour)
                .map(|run| {
                    let touching = usize::from(run.length() - 1).min(4);
                    table[touching]
                        [run.ends(board.size()).filter(|&end| board.is_free(end)).count()]
                })
                .sum()
        };
        worth(&self.own, side) + worth(&self.other, side.other())
    }
}
