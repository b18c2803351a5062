//! Lines, points and rules as both ends write them.

use std::io::{self, BufRead};

use crate::rules::{Point, Rule, Size};

pub const MAX_LINE_BYTES: usize = 64 << 10;

#[derive(Debug, PartialEq, Eq)]
pub struct TooLong;

pub type InputLine = Result<String, TooLong>;

/// The lines of the input that are not blank, whether they end in CR, LF or both. One that is too
/// long is reported as soon as it passes the limit, and the rest of it is skipped.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = InputLine> {
    let mut bytes = input.bytes().map_while(io::Result::ok).fuse();
    let is_end = |byte: u8| matches!(byte, b'\r' | b'\n');
    let mut is_skipping = false;
    std::iter::from_fn(move || {
        if std::mem::take(&mut is_skipping) {
            bytes.find(|&byte| is_end(byte))?;
        }
        let first = bytes.find(|byte| !byte.is_ascii_whitespace())?;
        let rest = bytes.by_ref().take_while(|&byte| !is_end(byte)).take(MAX_LINE_BYTES);
        let line: Vec<_> = [first].into_iter().chain(rest).collect();
        is_skipping = line.len() > MAX_LINE_BYTES;
        Some(if is_skipping { Err(TooLong) } else { Ok(String::from_utf8_lossy(&line).into()) })
    })
}

/// The first word in capitals, and the rest.
pub fn split_word(line: &str) -> (String, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim_start())
}

/// Exactly `N` whole numbers, parted by commas or spaces.
pub fn numbers<const N: usize>(text: &str) -> Option<[i32; N]> {
    let words = text.split([',', ' ', '\t']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The protocol counts columns and rows from 0 at the top left.
pub fn point_at(size: Size, [x, y]: [i32; 2]) -> Option<Point> {
    size.point(x, (i32::from(size.lines()) - 1).checked_sub(y)?)
}

pub fn coordinates(size: Size, point: Point) -> [u8; 2] {
    [point.column(), size.lines() - 1 - point.row()]
}

pub fn point_text(size: Size, point: Point) -> String {
    let [x, y] = coordinates(size, point);
    format!("{x},{y}")
}

/// As Yixin-Board reads the stones of an opening.
pub fn spaced_point_text(size: Size, point: Point) -> String {
    point_text(size, point).replace(',', " ")
}

/// Parted by spaces.
pub fn points_text(size: Size, points: &[Point]) -> String {
    points.iter().map(|&point| point_text(size, point)).collect::<Vec<_>>().join(" ")
}

pub fn rule_code(rule: Rule) -> i64 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => 1,
        Rule::Renju => 4,
        Rule::Caro => 9,
    }
}

pub fn rule_of(code: i64) -> Option<Rule> {
    match code {
        // Yixin-Board sends 2, and 5 only adds the exact five that Black needs anyway.
        2 | 5 => Some(Rule::Renju),
        _ => Rule::ALL.into_iter().find(|&rule| rule_code(rule) == code),
    }
}
