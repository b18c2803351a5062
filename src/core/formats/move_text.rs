//! Moves as people type them: `h8 i9 j10`, joined or split, numbered or not.

use super::{Assumed, Written, limits};
use crate::{
    game::{Game, NodeId, Outcome, Seats, Tree, at_move},
    message,
    message::{Message, excerpt},
    rules::{Move, Position, Rule, Size},
};

pub fn read(text: &str, assumed: Assumed) -> Result<Game, Message> {
    let mut tree = Tree::default();
    let mut last = NodeId::ROOT;
    for line in text.split(['\n', '\r']) {
        let (line, comment) = line.split_once('#').unwrap_or((line, ""));
        if last == NodeId::ROOT && is_title(line) {
            tree.add_comment(last, line.trim());
        } else {
            for word in words(line) {
                last = add_moves(&word, &mut tree, last)?;
            }
        }
        if !comment.trim().is_empty() {
            tree.add_comment(last, comment.trim());
        }
    }
    let length = tree.move_count();
    if length == 0 {
        return Err(message!(
            "There are no moves here; expected a Wuzi game, or text like “h8 i9 j10”"
        ));
    }
    let start = Position::new(assumed.rule.unwrap_or_default(), assumed.size.unwrap_or_default());
    Ok(Game::from_tree(start, tree, length)?)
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

pub fn write(game: &Game) -> Result<Written, Message> {
    let position = game.position();
    if *game.start() != Position::new(position.rule(), position.size()) {
        return Err(message!("Move text cannot hold a game that starts from a set-up position"));
    }
    if position.moves().is_empty() {
        return Err(message!("Move text cannot hold a game with no moves"));
    }
    let names: Vec<String> = position.moves().iter().map(Move::to_string).collect();
    Ok(Written { text: names.join(" ") + "\n", warnings: losses(game) })
}

fn losses(game: &Game) -> Vec<Message> {
    let (position, tree) = (game.position(), game.tree());
    let (rule, size) = (position.rule(), position.size());
    [
        (
            rule != Rule::default(),
            message!("Move text does not hold the rule ({rule})", rule = rule),
        ),
        (
            size != Size::default(),
            message!("Move text does not hold the board size ({size})", size = size),
        ),
        (game.seats != Seats::default(), message!("Move text does not hold the players")),
        (game.date.is_some(), message!("Move text does not hold the date")),
        (game.time_control.is_some(), message!("Move text does not hold the clocks")),
        (
            tree.move_count() > position.moves().len(),
            message!("Move text does not hold variations"),
        ),
        (tree.has_comments(), message!("Move text does not hold comments")),
        (
            matches!(game.outcome(), Some(Outcome::Conceded(_))),
            message!("Move text does not hold a resignation or a loss on time"),
        ),
    ]
    .into_iter()
    .filter_map(|(lost, warning)| lost.then_some(warning))
    .collect()
}
