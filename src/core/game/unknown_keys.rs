//! What a game's file held that this release does not know. It is written back as it came.

use std::collections::BTreeMap;

use super::{NodeId, Seat};

pub type Keys = serde_json::Map<String, serde_json::Value>;

/// The object of the file in which the keys stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Whole,
    Player(Seat),
    Series,
    Opening,
    Clock,
    Setup,
    /// By its first move.
    Variation(NodeId),
    Comment(NodeId),
    Result,
    /// By the index of its move.
    Judgement(usize),
}

#[derive(Clone, Debug, Default)]
pub struct UnknownKeys(BTreeMap<Part, Keys>);

impl UnknownKeys {
    pub fn add(&mut self, part: Part, keys: Keys) {
        if !keys.is_empty() {
            self.0.entry(part).or_default().extend(keys);
        }
    }

    pub fn of(&self, part: Part) -> Keys {
        self.0.get(&part).cloned().unwrap_or_default()
    }

    /// Takes out a key of the file as a whole, for a reader that does know it.
    pub fn take(&mut self, key: &str) -> Option<serde_json::Value> {
        self.0.get_mut(&Part::Whole)?.remove(key)
    }
}
