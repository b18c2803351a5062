//! The words of a line of move text.

use std::{borrow::Cow, iter};

use super::heading::sides;
use crate::{
    game::Concession,
    rules::{Move, Side},
};

#[derive(Clone)]
pub enum Word {
    Move(Move),
    Number(String),
    Colour(Side),
    Open,
    Close,
    Remark(String),
    Result(Option<Concession>),
    Unknown(String),
}

const WHITE_LOST: Word = Word::Result(Some(Concession::Unexplained(Side::White)));
const BLACK_LOST: Word = Word::Result(Some(Concession::Unexplained(Side::Black)));
const DRAWN: Word = Word::Result(Some(Concession::DrawAgreed));

const FIXED: [(&str, Word); 18] = [
    ("1-0", WHITE_LOST),
    ("1:0", WHITE_LOST),
    ("0-1", BLACK_LOST),
    ("0:1", BLACK_LOST),
    ("1/2-1/2", DRAWN),
    ("½-½", DRAWN),
    ("*", Word::Result(None)),
    ("black", Word::Colour(Side::Black)),
    ("white", Word::Colour(Side::White)),
    ("黑", Word::Colour(Side::Black)),
    ("黒", Word::Colour(Side::Black)),
    ("흑", Word::Colour(Side::Black)),
    ("白", Word::Colour(Side::White)),
    ("백", Word::Colour(Side::White)),
    (Move::PASS, Word::Move(Move::Pass)),
    ("(", Word::Open),
    (")", Word::Close),
    // Yixin-Board copies a position with its command in front.
    ("putpos", Word::Remark(String::new())),
];

/// East Asian keyboards type letters, digits and punctuation in full-width forms.
fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        '–' | '—' | '−' => '-',
        _ => character,
    }
}

fn separates(character: char) -> bool {
    character.is_whitespace() || ",;.:|/->→…、。\"'\u{200b}\u{feff}".contains(character)
}

pub fn of(line: &str) -> impl Iterator<Item = Word> {
    let line: String = line.chars().map(narrow).collect();
    let (mut at, mut is_reversed) = (0, false);
    iter::from_fn(move || {
        let (word, rest) = next(&line[at..], at == 0, &mut is_reversed)?;
        at = line.len() - rest.len();
        Some(word)
    })
}

/// `is_reversed` holds within a run of points that have their numbers first, such as `8h9i`.
fn next<'a>(text: &'a str, is_first: bool, is_reversed: &mut bool) -> Option<(Word, &'a str)> {
    let rest = text.trim_start_matches(separates);
    let gap = &text[..text.len() - rest.len()];
    if let Some(end) = end_of_pass(gap, is_first, rest.is_empty()) {
        return Some((Word::Move(Move::Pass), &text[end..]));
    }
    if !gap.is_empty() || is_first {
        let run = &rest[..rest.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(rest.len())];
        *is_reversed = run.starts_with(is_digit) && !run.ends_with(is_digit);
    }
    rest.chars().next()?;
    let found = remark(rest).or_else(|| fixed(rest)).or_else(|| point(rest, *is_reversed));
    Some(found.or_else(|| number(rest)).unwrap_or_else(|| {
        let (word, rest) = rest.split_at(rest.find(separates).unwrap_or(rest.len()));
        (Word::Unknown(word.to_owned()), rest)
    }))
}

/// Two dashes that stand apart are a pass. Joined to a word, they only part moves.
fn end_of_pass(gap: &str, begins_line: bool, ends_line: bool) -> Option<usize> {
    let parts = |character: char| character.is_whitespace() || ",;.".contains(character);
    gap.match_indices("--").map(|(at, _)| at + 2).find(|&end| {
        gap[..end - 2].chars().next_back().map_or(begins_line, parts)
            && gap[end..].chars().next().map_or(ends_line, parts)
    })
}

/// A sign such as `!?`, text in braces, or parentheses that hold no move.
fn remark(text: &str) -> Option<(Word, &str)> {
    let (inner, rest) = match text.chars().next()? {
        '!' | '?' | '+' => {
            text.split_at(text.len() - text.trim_start_matches(['!', '?', '+']).len())
        }
        '{' => text[1..].split_once('}')?,
        '(' => {
            let (inner, rest) = text[1..].split_at(text[1..].find(['(', ')'])?);
            let rest = rest.strip_prefix(')')?;
            if digits(inner).is_some_and(|(_, more)| more.is_empty()) {
                return Some((Word::Number(inner.to_owned()), rest));
            }
            is_title(inner).then_some((inner, rest))?
        }
        _ => return None,
    };
    Some((Word::Remark(inner.to_owned()), rest))
}

fn fixed(text: &str) -> Option<(Word, &str)> {
    FIXED.iter().find_map(|(spelling, word)| {
        let (start, rest) = text.split_at_checked(spelling.len())?;
        let goes_on = spelling.ends_with(is_digit) && rest.starts_with(is_digit);
        (start.eq_ignore_ascii_case(spelling) && !goes_on).then(|| (word.clone(), rest))
    })
}

/// `h8`, `H-8`, `h 8` or, in a reversed run, `8h`.
fn point(text: &str, is_reversed: bool) -> Option<(Word, &str)> {
    let is_letter = |letter: &&str| letter.starts_with(|it: char| it.is_ascii_alphabetic());
    let (letter, row, rest) = if is_reversed {
        let (row, rest) = digits(text)?;
        (rest.get(..1).filter(is_letter)?, row, &rest[1..])
    } else {
        let letter = text.get(..1).filter(is_letter)?;
        let (row, rest) = digits(text[1..].strip_prefix(['-', ' ']).unwrap_or(&text[1..]))?;
        (letter, row, rest)
    };
    let name = [letter, row].concat();
    Some((name.parse().map_or(Word::Unknown(name), Word::Move), rest))
}

/// With the parenthesis that may follow it.
fn number(text: &str) -> Option<(Word, &str)> {
    let (number, rest) = digits(text)?;
    Some((Word::Number(number.to_owned()), rest.strip_prefix(')').unwrap_or(rest)))
}

fn digits(text: &str) -> Option<(&str, &str)> {
    let count = text.bytes().take_while(u8::is_ascii_digit).count();
    (count > 0).then(|| text.split_at(count))
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// A title has a real word and nothing that could be a move, even a mistyped one.
pub fn is_title(line: &str) -> bool {
    let line = line.chars().map(narrow).collect::<String>().replace(" x ", "x");
    let words =
        || line.split(|it: char| separates(it) || "()!?".contains(it)).filter(|it| !it.is_empty());
    let mut pairs = words().zip(words().skip(1));
    let is_split_point = |(letter, row): (&str, &str)| {
        letter.len() == 1
            && !letter.starts_with(is_digit)
            && row.len() <= 2
            && row.starts_with(is_digit)
    };
    !words().any(could_be_move) && !pairs.any(is_split_point) && words().any(|word| word.len() >= 3)
}

/// Cyrillic and Greek letters count too, since some look like Latin ones.
fn could_be_move(word: &str) -> bool {
    let is_letter = |it: char| it.is_alphabetic() && it < '\u{530}';
    // What is left without a colour or the like in Chinese characters.
    let core: Vec<_> = word.chars().filter(|&it| is_letter(it) || is_digit(it)).collect();
    let is_mix = core.iter().any(|&it| is_letter(it)) && core.iter().any(|&it| is_digit(it));
    let starts_with_point =
        matches!(core[..], [first, second, ..] if is_letter(first) && is_digit(second));
    let is_move =
        is_mix && core.len() <= 4 || starts_with_point || word.eq_ignore_ascii_case(Move::PASS);
    let is_reversed_run = is_mix && core.windows(2).all(|pair| pair.iter().any(|&it| is_digit(it)));
    sides(word).is_none() && (is_move || is_reversed_run)
}

/// Each link gives way to the moves that it carries, if any.
pub fn with_links_opened(line: &str) -> Cow<'_, str> {
    if !line.split_whitespace().any(is_link) {
        return line.into();
    }
    let opened = line
        .split_whitespace()
        .map(|word| if is_link(word) { moves_in(word) } else { word.into() });
    opened.collect::<Vec<_>>().join(" ").into()
}

fn is_link(word: &str) -> bool {
    let ending = word.split_once('/').and_then(|(host, _)| Some(host.rsplit_once('.')?.1));
    word.contains("://")
        || ending
            .is_some_and(|it| it.len() >= 2 && it.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

/// The longest part that is nothing but moves. A single one, such as `v1`, counts only after a `#`.
fn moves_in(link: &str) -> String {
    let link =
        ["%20", "%2C", "%2c", "+"].iter().fold(link.to_owned(), |link, gap| link.replace(gap, ","));
    let count = |part: &str| {
        of(part).try_fold(0, |sum, word| matches!(word, Word::Move(_)).then_some(sum + 1))
    };
    let parts = link.split(['/', '#', '?', '&', '=']).filter_map(|part| Some((count(part)?, part)));
    let least = if link.contains('#') { 1 } else { 2 };
    let longest = parts.filter(|&(count, _)| count >= least).max();
    longest.map_or_else(String::new, |(_, part)| part.to_owned())
}
