//! What a record says about one position.

use std::collections::BTreeMap;

use crate::{message, message::Message, rules::Point};

/// Short texts on points of the board.
pub type Labels = BTreeMap<Point, String>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub comment: String,
    pub labels: Labels,
    /// The SGF properties that Wuzi does not use: each value, still escaped, with its name.
    pub properties: Vec<(String, String)>,
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.comment.is_empty() && self.labels.is_empty() && self.properties.is_empty()
    }

    /// Below any comment that there is.
    pub fn add_comment(&mut self, text: &str) {
        let gap = if self.comment.is_empty() || text.is_empty() { "" } else { "\n" };
        self.comment.extend([gap, text]);
    }

    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.iter().find_map(|(known, value)| (known == name).then_some(&**value))
    }
}

/// A shape on a point. It is kept as a label whose text is its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Triangle,
    Square,
    Circle,
    Cross,
}

impl Mark {
    pub const ALL: [Self; 4] = [Self::Triangle, Self::Square, Self::Circle, Self::Cross];

    pub fn sign(self) -> &'static str {
        match self {
            Self::Triangle => "△",
            Self::Square => "□",
            Self::Circle => "○",
            Self::Cross => "×",
        }
    }

    pub fn with_sign(label: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mark| mark.sign() == label)
    }

    pub fn name(self) -> Message {
        match self {
            Self::Triangle => message!("Triangle"),
            Self::Square => message!("Square"),
            Self::Circle => message!("Circle"),
            Self::Cross => message!("Cross"),
        }
    }
}
