//! Words about a position, made together with the marks for all that they name.

use std::fmt;

use super::{Markup, Purpose, purpose, threats::Tactic};
use crate::{
    message::Message,
    rules::{Point, Position},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub words: Message,
    pub markup: Markup,
}

impl Remark {
    pub fn new(words: Message, markup: Markup) -> Self {
        Self { words, markup }
    }

    /// What the side to move does by playing at a free point. The point itself is left unmarked.
    pub fn on_move(position: &Position, point: Point) -> Self {
        Self::on_purpose(position, point, &purpose(position, point))
    }

    pub(super) fn on_purpose(position: &Position, point: Point, purpose: &Purpose) -> Self {
        let (side, after) = (position.next_mover(), position.with_stone(point));
        let would_make = |position: &Position, at, side, tactic| Markup {
            winning_points: vec![(at, side, tactic)],
            ..Markup::of_stone(position, at, side).sketched()
        };
        let markup = match *purpose {
            Purpose::Fouls(..) | Purpose::Makes(..) => Markup::of_stone(position, point, side),
            Purpose::ForcesFoul(ref four) => {
                Markup { ruled_out: Some(four.completions[0]), ..Markup::of_threat(four) }
            }
            Purpose::Blocks(ref threat) | Purpose::Delays(ref threat) => Markup::of_threat(threat),
            Purpose::Prevents(at, _) if at == point => {
                Markup::of_stone(position, at, side.other()).sketched()
            }
            Purpose::Prevents(at, tactic) => would_make(position, at, side.other(), tactic),
            Purpose::Prepares(at, tactic) => would_make(&after, at, side, tactic),
            Purpose::Builds(at) => would_make(&after, at, side, Tactic::OpenThree),
            Purpose::Denies(ref threat) => Markup::of_threat(threat).sketched(),
            Purpose::Quiet => Markup::default(),
        };
        Self::new(purpose.sentence(), markup)
    }

    /// As the part `name` of a longer sentence.
    pub fn within(self, sentence: Message, name: &'static str) -> Self {
        Self::new(sentence.with_message(name, self.words), self.markup)
    }

    pub fn marking(self, more: Markup) -> Self {
        Self::new(self.words, self.markup.and(more))
    }
}

impl From<Message> for Remark {
    fn from(words: Message) -> Self {
        Self::new(words, Markup::default())
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words.fmt(f)
    }
}
