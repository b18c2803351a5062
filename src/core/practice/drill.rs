//! What puzzles and lessons have in common.

use super::{Attempt, DrillCommand, DrillEffect, Progress};
use crate::{coach::Markup, message::Message, rules::Point};

/// A run of exercises: the puzzles, or the lessons.
pub trait Drill {
    fn attempt(&self) -> &Attempt;

    fn progress(&self) -> &Progress;

    fn apply(&mut self, command: DrillCommand) -> Vec<DrillEffect>;

    /// Goes on from an exercise that is over.
    fn advance(&mut self) -> Vec<DrillEffect>;

    /// A second has passed since the last [`DrillEffect::Tick`].
    fn tick(&mut self) -> Vec<DrillEffect> {
        Vec::new()
    }

    fn allows(&self, command: &DrillCommand) -> bool {
        self.attempt().allows(command)
    }

    /// Whether the player can go on.
    fn is_over(&self) -> bool {
        self.attempt().is_over()
    }

    fn headline(&self) -> Message {
        self.attempt().headline()
    }

    fn remarks(&self) -> Vec<Message> {
        self.attempt().remarks()
    }

    fn markup(&self) -> Markup {
        self.attempt().markup()
    }

    /// The points to cross out.
    fn forbidden(&self) -> Vec<Point> {
        self.attempt().forbidden()
    }
}
