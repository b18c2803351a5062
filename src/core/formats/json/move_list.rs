//! An array of moves, parsed as it is read: kept as strings, the largest would take gigabytes.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{SeqAccess, Visitor},
};

use crate::{formats::limits, message::Message, rules::Move};

#[derive(Default)]
pub struct MoveList {
    /// The moves up to the first that cannot be read.
    pub moves: Vec<Move>,
    /// What is wrong with the next one. The caller knows its number in the game.
    pub unreadable: Option<Box<Message>>,
}

impl FromIterator<Move> for MoveList {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self { moves: moves.into_iter().collect(), unreadable: None }
    }
}

impl Serialize for MoveList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.moves.iter().map(Move::to_string))
    }
}

impl<'de> Deserialize<'de> for MoveList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for MoveList {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a list of moves such as ["h8", "i9"]"#)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut names: A) -> Result<Self, A::Error> {
        while let Some(name) = names.next_element::<String>()? {
            if self.unreadable.is_none() && self.moves.len() <= limits::MOVES {
                match name.trim().parse() {
                    Ok(played) => self.moves.push(played),
                    Err(cause) => self.unreadable = Some(Box::new(cause)),
                }
            }
        }
        Ok(self)
    }
}
