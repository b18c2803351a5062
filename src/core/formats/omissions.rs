//! What a sound record holds that Wuzi does not keep.

use std::collections::BTreeSet;

use crate::{
    message,
    message::{Message, excerpt},
};

/// More than SGF defines, so that only a file of nonsense goes past it.
const MOST_NAMES: usize = 100;

/// The SGF properties or PlayOK tags that are passed over, each named once.
#[derive(Default)]
pub struct SkippedProperties {
    names: BTreeSet<String>,
    has_more: bool,
}

impl SkippedProperties {
    pub fn add(&mut self, name: &str) {
        let name = excerpt(name);
        if self.names.len() < MOST_NAMES {
            self.names.insert(name);
        } else {
            self.has_more |= !self.names.contains(&name);
        }
    }

    pub fn omission(&self) -> Option<Message> {
        let names = self.names.iter().map(String::as_str).chain(self.has_more.then_some("…"));
        let names: Vec<_> = names.collect();
        (!names.is_empty())
            .then(|| message!("These properties are left out: {names}", names = names.join(", ")))
    }
}

pub fn text_around() -> Message {
    message!("The text around the game is left out")
}
