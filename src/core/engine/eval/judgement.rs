//! What an evaluation says of a position.

use bytemuck::{Pod, Zeroable};

use crate::engine::score::{MAX_ESTIMATE, Score};

/// The doubts come in steps of this much, so that a judgement is small enough to keep many.
const DOUBT_STEP: Score = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Judgement {
    score: i16,
    fall: u8,
    rise: u8,
}

impl Judgement {
    #[inline(always)]
    pub fn new(score: Score, fall: Score, rise: Score) -> Self {
        let steps = |doubt: Score| (doubt / DOUBT_STEP).clamp(0, u8::MAX.into()) as u8;
        let score = score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE) as i16;
        Self { score, fall: steps(fall), rise: steps(rise) }
    }

    /// The worth of the position to the side to move.
    pub fn score(self) -> Score {
        self.score.into()
    }

    /// By how much a search would lower the score on average, counting a rise as nothing.
    pub fn fall(self) -> Score {
        DOUBT_STEP * Score::from(self.fall)
    }

    /// By how much it would raise it, counting a fall as nothing.
    pub fn rise(self) -> Score {
        DOUBT_STEP * Score::from(self.rise)
    }
}
