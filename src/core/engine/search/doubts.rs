//! How far the search trusts an evaluation. In a calm position it is seldom far out, and in a
//! fight often by ten times as much.

use crate::engine::{eval::Judgement, score::Score};

/// The network's doubt of an average position, either way.
const USUAL: Score = 70;

/// How much more than usual a search may lower the evaluation, and raise it.
#[derive(Clone, Copy, Default)]
pub struct Doubts {
    pub fall: Doubt,
    pub rise: Doubt,
}

#[derive(Clone, Copy, Default)]
pub struct Doubt(Score);

impl Doubts {
    #[inline]
    pub fn of(judgement: Judgement) -> Self {
        Self { fall: Doubt(judgement.fall() - USUAL), rise: Doubt(judgement.rise() - USUAL) }
    }

    #[inline]
    pub fn both(self) -> Doubt {
        Doubt(self.fall.0 + self.rise.0)
    }
}

impl Doubt {
    /// What it adds to a number of the search, with a weight in 128ths.
    #[inline]
    pub fn times(self, weight: i32) -> i32 {
        self.0 * weight / 128
    }
}
