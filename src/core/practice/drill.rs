//! What puzzles and lessons have in common.

use super::{Attempt, DrillCommand, DrillEffect, Progress};
use crate::{coach::Markup, rules::Point};

/// A run of exercises: the puzzles, or the lessons.
pub trait Drill {
    fn attempt(&self) -> &Attempt;

    fn progress(&self) -> &Progress;

    fn apply(&mut self, command: DrillCommand) -> Vec<DrillEffect>;

    /// Goes on from an exercise that is over.
    fn advance(&mut self) -> Vec<DrillEffect>;

    fn markup(&self) -> Markup {
        self.attempt().markup()
    }

    /// The points to cross out.
    fn forbidden(&self) -> Vec<Point> {
        self.attempt().forbidden()
    }
}
