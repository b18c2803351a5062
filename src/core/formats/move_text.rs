//! Moves as people type them: `h8 i9 j10`, joined or split, numbered or not.

use super::{Assumed, limits};
use crate::{
    game::{Game, NodeId, Tree, at_move},
    message,
    message::{Message, excerpt},
    rules::{Move, Position},
};

pub fn read(text: &str, assumed: Assumed) -> Result<Game, Message> {
    let mut tree = Tree::default();
    let mut last = NodeId::ROOT;
    for line in text.split(['\n', '\r']) {
        let (line, comment) = line.split_once('#').unwrap_or((line, ""));
        if last == NodeId::ROOT && is_title(line) {
            tree.add_comment(last, line.trim());
        } else {
            // Yixin-Board copies a position with its command in front.
            for word in words(line).filter(|word| !word.eq_ignore_ascii_case("putpos")) {
                last = add_moves(&word, &mut tree, last)?;
            }
        }
        if !comment.trim().is_empty() {
            tree.add_comment(last, comment.trim());
        }
    }
    if last == NodeId::ROOT {
        return Err(message!(
            "There are no moves here; expected a game file, or text like “h8 i9 j10”"
        ));
    }
    let start = Position::new(assumed.rule.unwrap_or_default(), assumed.size.unwrap_or_default());
    let (game, bad_moves) = Game::from_tree(start, tree, last);
    bad_moves.first().map_or(Ok(game), |&bad| Err(bad.into()))
}

/// East Asian keyboards type letters, digits and punctuation in full-width forms.
fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        _ => character,
    }
}

fn words(line: &str) -> impl Iterator<Item = String> {
    let separates = |character: char| {
        character.is_whitespace()
            || ",;.:|/()-–—>→、。\"'\u{200b}\u{feff}".contains(narrow(character))
    };
    line.split(separates)
        .filter(|word| !word.is_empty())
        .map(|word| word.chars().map(narrow).collect())
}

/// A title has a real word and nothing that could be a move, even a mistyped one: skipping a move
/// would swap the colours of all the rest.
fn is_title(line: &str) -> bool {
    let could_be_move = |word: String| {
        let has = |kind: fn(&u8) -> bool| word.as_bytes().iter().any(kind);
        let is_short_mix =
            word.len() <= 4 && has(u8::is_ascii_alphabetic) && has(u8::is_ascii_digit);
        is_short_mix || word.eq_ignore_ascii_case(Move::PASS) || starts_with_point(&word)
    };
    !words(line).any(could_be_move) && words(line).any(|word| word.len() >= 3)
}

fn starts_with_point(word: &str) -> bool {
    matches!(word.as_bytes(), [letter, digit, ..] if letter.is_ascii_alphabetic() && digit.is_ascii_digit())
}

fn split_digits(text: &str, from: usize) -> (&str, &str) {
    text.split_at(from + text.bytes().skip(from).take_while(u8::is_ascii_digit).count())
}

/// Adds the moves that are joined in one word, which may begin with a move number.
fn add_moves(word: &str, tree: &mut Tree, mut last: NodeId) -> Result<NodeId, Message> {
    let (label, mut rest) = split_digits(word, 0);
    check_label(label, tree.move_count() + 1)?;
    while !rest.is_empty() {
        let number = tree.move_count() + 1;
        limits::check_move_count(number)?;
        let name;
        (name, rest) = match rest.split_at_checked(Move::PASS.len()) {
            Some(split) if split.0.eq_ignore_ascii_case(Move::PASS) => split,
            _ if starts_with_point(rest) => split_digits(rest, 1),
            _ => (rest, ""),
        };
        last = tree.add(last, name.parse().map_err(|cause| at_move(number, cause))?);
    }
    Ok(last)
}

/// People number either every move or every pair. Any other number is a slip that hides a move.
fn check_label(label: &str, number: usize) -> Result<(), Message> {
    if label.is_empty()
        || label.parse().is_ok_and(|label: usize| label == number || label == number.div_ceil(2))
    {
        return Ok(());
    }
    let cause =
        message!("“{text}” is neither a point nor the number of this move", text = excerpt(label));
    Err(at_move(number, cause))
}

pub fn write(game: &Game) -> Result<String, Message> {
    let moves = game.position().moves();
    if moves.is_empty() {
        return Err(message!("Move text cannot hold a game with no moves"));
    }
    Ok(moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ") + "\n")
}
