//! What the lines above the moves say about the board and the rule.

use crate::{
    formats::draft::square,
    message::Message,
    rules::{Rule, Size},
};

#[derive(Default)]
pub struct Heading {
    pub size: Option<Size>,
    pub rule: Option<Rule>,
    /// One that a title mentions, as in “Renju club night”.
    pub hinted_rule: Option<Rule>,
}

impl Heading {
    pub fn take(&mut self, line: &str) -> Result<(), Message> {
        let line = line.to_lowercase().replace('×', "x").replace(" x ", "x");
        let words: Vec<_> =
            line.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        for (index, &word) in words.iter().enumerate() {
            let before = words[..index].last().copied().unwrap_or_default();
            match (before, sides(word)) {
                (_, Some((width, height))) => self.size = Some(square(width, height)?),
                ("size" | "boardsize", _) if is_number(word) => self.size = Some(word.parse()?),
                ("rule" | "rules", _) => self.rule = word.parse().ok().or(self.rule),
                _ => self.hinted_rule = self.hinted_rule.or(word.parse().ok()),
            }
        }
        Ok(())
    }
}

/// The numbers of a word such as `19x19`.
pub fn sides(word: &str) -> Option<(&str, &str)> {
    word.split_once(['x', 'X', '×']).filter(|(width, height)| is_number(width) && is_number(height))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
