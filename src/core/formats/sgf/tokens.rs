//! SGF's syntax. A strict parser will not do: real files have a property named `5A`, bare numbers,
//! and whole games in one node.

use std::ops::Range;

#[derive(Clone, Copy)]
pub enum Token<'a> {
    Open,
    Close,
    /// One value, still escaped. A property with several gives one token for each.
    Value {
        name: &'a str,
        raw: &'a str,
    },
}

#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
    name: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, name: "" }
    }

    /// `None` if the value never ends.
    fn value(&mut self) -> Option<Token<'a>> {
        let mut is_escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let ends = byte == b']' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            ends
        });
        let text = std::mem::take(&mut self.rest);
        self.rest = &text[end? + 1..];
        Some(Token::Value { name: self.name, raw: &text[..end?] })
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let at = self.rest.bytes().position(|byte| b"()[".contains(&byte))?;
        let (before, mark) = (self.rest[..at].trim_end(), self.rest.as_bytes()[at]);
        self.rest = &self.rest[at + 1..];
        if !before.is_empty() {
            self.name = &before[before
                .trim_end_matches(|character: char| character.is_ascii_alphanumeric())
                .len()..];
        }
        match mark {
            b'(' => Some(Token::Open),
            b')' => Some(Token::Close),
            _ => self.value(),
        }
    }
}

/// Where each game lies. Text between games, such as a title, is passed over.
pub fn split(text: &str) -> Vec<Range<usize>> {
    let (mut games, mut from) = (Vec::new(), 0);
    let opens_game = |at: &usize| text[at + 1..].trim_start().starts_with(';');
    while let Some(start) =
        text[from..].match_indices('(').map(|(at, _)| from + at).find(opens_game)
    {
        let (mut tokens, mut depth) = (Tokens::new(&text[start..]), 0);
        let is_closed = tokens.any(|token| {
            depth +=
                i32::from(matches!(token, Token::Open)) - i32::from(matches!(token, Token::Close));
            depth == 0
        });
        from = if is_closed { text.len() - tokens.rest.len() } else { text.len() };
        games.push(start..from);
    }
    games
}

pub fn unescape(raw: &str) -> String {
    let unified = raw.replace("\r\n", "\n");
    let (mut characters, mut text) = (unified.chars(), String::new());
    while let Some(character) = characters.next() {
        match character {
            '\\' => text.extend(characters.next().filter(|&protected| protected != '\n')),
            _ => text.push(character),
        }
    }
    text
}

/// A NUL is dropped, since it would mark the file as binary.
pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]").replace('\0', "")
}
