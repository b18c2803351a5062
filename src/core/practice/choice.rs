//! A question of judgement, which no search settles: the right moves are listed.

use crate::{message::Message, rules::Point};

#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    pub right: Vec<Point>,
    /// The wrong moves that a beginner likes, and what is wrong with them.
    pub tempting: Vec<Point>,
    pub why_not_tempting: Message,
    pub why_not_others: Message,
}

impl Choice {
    /// What is wrong with a move that is not one of the right ones.
    pub fn why_not(&self, point: Point) -> &Message {
        if self.tempting.contains(&point) { &self.why_not_tempting } else { &self.why_not_others }
    }
}
