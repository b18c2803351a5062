//! Words from another computer, made safe to show and to store.

use serde::{Deserialize, Serialize};

use crate::players::LONGEST_NAME;

/// What somebody calls themselves. Nothing vouches for it, and it may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    pub fn given(&self) -> Option<&str> {
        Some(self.0.as_str()).filter(|name| !name.is_empty())
    }

    /// Returns whether there was a letter to drop.
    pub(super) fn drop_a_letter(&mut self) -> bool {
        self.0.pop().is_some()
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self(one_line(&text, LONGEST_NAME))
    }
}

/// Without what would break a line, steer a terminal or turn round the words that follow.
pub fn one_line(text: &str, most_characters: usize) -> String {
    let turns_text = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = text.split(|it: char| it.is_whitespace() || it.is_control() || turns_text(it));
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.chars().take(most_characters).collect::<String>().trim_end().to_owned()
}
