//! Where each number lies in `weights.bin`.

use std::ops::Range;

use crate::engine::board::{Danger, Shape, rank};

/// The number of sums that describe one colour's prospects.
pub const FEATURES: usize = 32;
pub const HIDDEN: usize = 16;
/// Features and hidden units are clamped between 0 and this.
pub const CEILING: i32 = 4;

/// A pattern's row holds its share of each feature, and then its policy under each danger: to play
/// there, and for the other side to take the point away.
pub const ROW: usize = FEATURES + 2 * Danger::COUNT;

pub const fn policy_lane(danger: Danger, is_mover: bool) -> usize {
    FEATURES + 2 * danger as usize + !is_mover as usize
}

const PAIRS: usize = 136;
const TRIPLES: usize = 816;
/// A row is the sum of its groups' rows divided by this.
pub const GROUP_DIVISOR: i32 = 4;

/// Distances up to this along each axis are told apart.
pub const NEAR: usize = 5;
/// One class for each pair of distances, the larger first. Class 0 is for all that is further.
pub const DISTANCES: usize = (NEAR + 1) * (NEAR + 2) / 2;

const fn after(previous: Range<usize>, length: usize) -> Range<usize> {
    previous.end..previous.end + length
}

pub const GROUP_ROWS: Range<usize> = 0..(PAIRS + TRIPLES) * ROW;
pub const FEATURE_BIASES: Range<usize> = after(GROUP_ROWS, FEATURES);
/// For each hidden unit, the weights of the mover's features and then of the other side's.
pub const HIDDEN_WEIGHTS: Range<usize> = after(FEATURE_BIASES, HIDDEN * 2 * FEATURES);
pub const HIDDEN_BIASES: Range<usize> = after(HIDDEN_WEIGHTS, HIDDEN);
pub const OUTPUT_WEIGHTS: Range<usize> = after(HIDDEN_BIASES, HIDDEN);
pub const OUTPUT_BIAS: usize = OUTPUT_WEIGHTS.end;
pub const DISTANCE_POLICY: Range<usize> =
    after(OUTPUT_BIAS..OUTPUT_BIAS + 1, Danger::COUNT * 2 * 2 * DISTANCES);
/// The number of parameters of one role.
pub const PARAMETERS: usize = DISTANCE_POLICY.end;

/// The stored number that stands for 1.
pub const STORED_ONE: i32 = 2048;

/// Under one danger: for the last stone and the one before it, by whether the move is a threat,
/// and by the class of its distance from that stone.
pub type DistancePolicy = [[[i16; DISTANCES]; 2]; 2];

/// The groups whose rows add up to a pattern's row: its six pairs and four triples of shapes. A
/// rare pattern thus borrows from the common ones that resemble it.
pub fn groups(pattern: [Shape; 4]) -> impl Iterator<Item = ShapeGroup> {
    let [a, b, c, d] = pattern;
    let group = |first: usize, shapes: &[Shape]| ShapeGroup {
        start: (first + rank(shapes)) * ROW,
        is_blank: shapes.iter().all(|&shape| shape <= Shape::OpenOne),
    };
    let pairs = [[a, b], [a, c], [a, d], [b, c], [b, d], [c, d]].map(|pair| group(0, &pair));
    let triples = [[a, b, c], [a, b, d], [a, c, d], [b, c, d]].map(|three| group(PAIRS, &three));
    pairs.into_iter().chain(triples)
}

#[derive(Clone, Copy)]
pub struct ShapeGroup {
    start: usize,
    is_blank: bool,
}

impl ShapeGroup {
    /// The lanes of a row that it adds to. Lines with no stone on them add to no feature, which
    /// makes the evaluation fit any size of board.
    pub fn lanes(self) -> Range<usize> {
        if self.is_blank { FEATURES..ROW } else { 0..ROW }
    }

    /// The parameters for [`ShapeGroup::lanes`].
    pub fn parameters(self) -> Range<usize> {
        self.start + self.lanes().start..self.start + ROW
    }
}
