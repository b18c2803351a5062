//! The parts of the course.

use super::Lesson;
use crate::{message, message::Message};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Chapter {
    Basics,
    Attack,
    Defence,
    Strategy,
    OtherRules,
    Renju,
}

impl Chapter {
    /// In the order to take them.
    pub const ALL: [Self; 6] =
        [Self::Basics, Self::Attack, Self::Defence, Self::Strategy, Self::OtherRules, Self::Renju];

    pub fn name(self) -> Message {
        match self {
            Self::Basics => message!("First Steps"),
            Self::Attack => message!("Attack"),
            Self::Defence => message!("Defence"),
            Self::Strategy => message!("Strategy"),
            Self::OtherRules => message!("Other Rules"),
            Self::Renju => message!("Renju"),
        }
    }

    pub fn lessons(self) -> impl Iterator<Item = &'static Lesson> {
        Lesson::all().iter().filter(move |lesson| lesson.chapter == self)
    }
}
