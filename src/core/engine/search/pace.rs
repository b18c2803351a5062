//! How much of its usual time a move deserves, by how the search has gone so far.

use std::time::Duration;

use crate::engine::{
    board::Cell,
    score::{LOGIT, Score},
};

/// These are percentages of the usual time.
const AFTER_NEW_MOVE: u32 = 140;
const AFTER_SETBACK: u32 = 120;
const FALL_EACH_DEPTH: u32 = 10;
const LEAST: u32 = 60;

/// A score that falls by this much from one depth to the next calls for another look.
const SETBACK: Score = LOGIT / 2;

#[derive(Default)]
pub struct Pace {
    latest: Option<(Cell, Score)>,
    percent: u32,
}

impl Pace {
    /// Takes the result of one more depth.
    pub fn note(&mut self, best: Cell, score: Score) {
        let calmer = self.percent.saturating_sub(FALL_EACH_DEPTH).max(LEAST);
        self.percent = match self.latest.replace((best, score)) {
            Some((cell, _)) if cell != best => AFTER_NEW_MOVE,
            Some((_, before)) if score <= before - SETBACK => calmer.max(AFTER_SETBACK),
            _ => calmer,
        };
    }

    pub fn allowance(&self, usual: Duration) -> Duration {
        (usual / 100).saturating_mul(self.percent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn millis_after(depths: &[(usize, Score)]) -> u128 {
        let mut pace = Pace::default();
        depths.iter().for_each(|&(cell, score)| pace.note(Cell::from_index(cell), score));
        pace.allowance(Duration::from_secs(1)).as_millis()
    }

    #[test]
    fn a_new_best_move_or_a_falling_score_gets_more_time_than_a_steady_one() {
        assert_eq!(millis_after(&[(1, 0), (1, 20), (1, -20)]), 600);
        assert_eq!(millis_after(&[(1, 0), (1, 20), (2, 20)]), 1400);
        assert_eq!(millis_after(&[(1, 0), (2, 20), (2, 20), (2, 20)]), 1200);
        assert_eq!(millis_after(&[(1, 0), (1, 20), (1, -200)]), 1200);
    }
}
