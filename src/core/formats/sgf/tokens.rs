//! SGF's syntax. A strict parser will not do: real files have a property named `5A`, bare numbers,
//! and whole games in one node.

use std::{borrow::Cow, ops::Range};

#[derive(Clone, Copy)]
pub enum Token<'a> {
    Open,
    Close,
    Node,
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
        let text = std::mem::take(&mut self.rest);
        let is_prose = ["C", "GC", "N", "EV"].contains(&&*identifier(self.name));
        let (mut is_escaped, mut open) = (false, 0);
        let end = text.bytes().enumerate().position(|(at, byte)| {
            open += i32::from(byte == b'[') - i32::from(byte == b']');
            let ends = byte == b']' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            ends && !(is_prose && goes_on_as_prose(&text[at + 1..], open >= 0))
        })?;
        self.rest = &text[end + 1..];
        Some(Token::Value { name: self.name, raw: &text[..end] })
    }
}

/// Some programs do not protect a `]` in a comment. What follows it is then no SGF.
fn goes_on_as_prose(rest: &str, closes_a_pair: bool) -> bool {
    let Some(bracket) = rest.find(['[', ']']) else { return false };
    let between = rest[..bracket].trim_end_matches(|it: char| it.is_ascii_uppercase());
    let is_syntax = |it: char| it.is_whitespace() || "();".contains(it);
    rest[bracket..].starts_with(']')
        || closes_a_pair && !between.contains(';') && !between.chars().all(is_syntax)
}

/// A property's name as FF\[4\] has it. Older files add small letters, and some have only those.
pub fn identifier(name: &str) -> Cow<'_, str> {
    if !name.bytes().any(|byte| byte.is_ascii_lowercase()) {
        return name.into();
    }
    let capitals = name.replace(|it: char| it.is_ascii_lowercase(), "");
    match &*name.to_ascii_uppercase() {
        "SIZE" => "SZ".into(),
        "BLACK" | "WHITE" | "COMMENT" => name[..1].to_ascii_uppercase().into(),
        whole if whole.len() <= 2 || capitals.is_empty() => whole.to_owned().into(),
        _ => capitals.into(),
    }
}

pub fn has_moves(text: &str) -> bool {
    [";B[", ";W["].iter().any(|start| text.contains(start))
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let at = self.rest.bytes().position(|byte| b"();[".contains(&byte))?;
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
            b';' => Some(Token::Node),
            _ => self.value(),
        }
    }
}

/// Where each game lies. Text between games, such as a title, is passed over. A game that is never
/// closed ends where the next one's header stands.
pub fn split(text: &str) -> Vec<Range<usize>> {
    let (mut games, mut from) = (Vec::new(), 0);
    let trees = |from| {
        let parentheses = text[from..].match_indices('(').map(move |(at, _)| from + at);
        parentheses.filter(|at| text[at + 1..].trim_start().starts_with(';'))
    };
    let mut headers = trees(0).filter(|&at| has_header(&text[at + 1..])).peekable();
    while let Some(start) = trees(from).next() {
        while headers.next_if(|&header| header <= start).is_some() {}
        let end = headers.peek().copied().unwrap_or(text.len());
        let (mut tokens, mut depth) = (Tokens::new(&text[start..end]), 0);
        let is_closed = tokens.any(|token| {
            depth +=
                i32::from(matches!(token, Token::Open)) - i32::from(matches!(token, Token::Close));
            depth == 0
        });
        from = if is_closed { end - tokens.rest.len() } else { end };
        games.push(start..from);
    }
    games
}

/// Whether a node begins with a property that only a game's first node has. One that is quoted in a
/// comment has its bracket escaped.
fn has_header(node: &str) -> bool {
    let node = node.trim_start()[1..].trim_start();
    ["GM[", "FF[", "SZ["]
        .iter()
        .filter_map(|name| node.strip_prefix(name))
        .any(|value| value.trim_start_matches(|it: char| it.is_ascii_digit()).starts_with(']'))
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

/// A value that is escaped already. If a changed file has left it unsafe, it is escaped afresh.
pub fn safe_value(raw: &str) -> Cow<'_, str> {
    let unprotected = raw.replace("\\\\", "").replace("\\]", "");
    match unprotected.contains([']', '\0']) || unprotected.ends_with('\\') {
        true => escape(&unescape(raw)).into(),
        false => raw.into(),
    }
}
