//! The few words that friends exchange over a game. No file keeps them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::text::one_line;

pub const LONGEST_LINE: usize = 200;
const MOST_LINES: usize = 200;
/// Each report repeats so many, so that none is lost with a connection.
const REPEATED: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saying {
    /// Random.
    pub id: u32,
    pub text: String,
    #[serde(skip)]
    pub is_own: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Chat {
    lines: VecDeque<Saying>,
    /// The friend's latest lines, shown or muted.
    heard: VecDeque<u32>,
}

impl Chat {
    /// The oldest first.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Saying> {
        self.lines.iter()
    }

    pub(super) fn say(&mut self, id: u32, text: &str) {
        self.add(id, text, true);
    }

    /// Returns the new lines.
    pub(super) fn hear(&mut self, sayings: &[Saying], is_muted: bool) -> Vec<String> {
        let mut news = Vec::new();
        for Saying { id, text, .. } in sayings.iter().take(REPEATED) {
            if !self.heard.contains(id) {
                self.heard.truncate(MOST_LINES);
                self.heard.push_front(*id);
                news.extend((!is_muted).then(|| self.add(*id, text, false)).flatten());
            }
        }
        news
    }

    pub(super) fn latest_own(&self) -> Vec<Saying> {
        let own: Vec<_> = self.lines().filter(|line| line.is_own).cloned().collect();
        own[own.len().saturating_sub(REPEATED)..].to_vec()
    }

    fn add(&mut self, id: u32, text: &str, is_own: bool) -> Option<String> {
        let text = Some(one_line(text, LONGEST_LINE)).filter(|text| !text.is_empty())?;
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(Saying { id, text: text.clone(), is_own });
        Some(text)
    }
}
