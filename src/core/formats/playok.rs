//! PlayOK's records: `[Key "value"]` lines, then the moves of a Swap2 game.
//!
//! The tokens alternate between seats, not colours, and `[Black]` and `1-0` mean the first seat.

use std::ops::Range;

use super::{
    Assumed, Opened,
    draft::{Draft, given, settle},
    omissions::{self, SkippedProperties},
};
use crate::{
    game::Concession,
    message::Message,
    rules::{Move, Position, Rule, Side},
};

const KEPT_TAGS: [&str; 7] = ["GameType", "Black", "White", "Date", "Event", "Round", "Result"];

fn tag(line: &str) -> Option<(&str, &str)> {
    let (key, value) =
        line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once(char::is_whitespace)?;
    let value = value.trim().strip_prefix('"')?.strip_suffix('"')?;
    key.bytes().all(|byte| byte.is_ascii_alphabetic()).then_some((key, value))
}

/// Each game begins at a tag that follows moves, or that repeats the key of the game's first tag.
pub fn split(text: &str) -> Vec<Range<usize>> {
    let mut games: Vec<Range<usize>> = Vec::new();
    let (mut offset, mut first_key) = (0, None);
    for line in text.split_inclusive(['\n', '\r']) {
        match tag(line) {
            Some((key, _)) if first_key.is_none_or(|first| first == key) => {
                first_key = Some(key);
                games.push(offset..offset);
            }
            None if !line.trim().is_empty() => first_key = None,
            _ => {}
        }
        offset += line.len();
        if let Some(game) = games.last_mut() {
            game.end = offset;
        }
    }
    games
}

pub fn read(text: &str, assumed: Assumed) -> Result<Opened, Message> {
    let lines = text.split(['\n', '\r']);
    let tags = lines.clone().filter_map(tag);
    let kept = KEPT_TAGS.map(|name| tags.clone().find(|(key, _)| key.eq_ignore_ascii_case(name)));
    let value = |name: &str| {
        let mut kept = kept.into_iter().flatten();
        kept.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    };
    let stated_size = value("GameType")
        .and_then(|kind| kind.rsplit_once(','))
        .map(|(_, size)| size.trim().parse());
    let size = stated_size.transpose()?.or(assumed.size).unwrap_or_default();
    // PlayOK's gomoku needs exactly five.
    let start = Position::new(assumed.rule.unwrap_or(Rule::Standard), size);

    let is_result = |token: &&str| ["1-0", "0-1", "1/2-1/2", "*"].contains(token);
    let tokens = lines.clone().filter(|line| tag(line).is_none()).flat_map(|line| {
        line.split(|character: char| character.is_whitespace() || ".,;".contains(character))
    });
    let turns = tokens
        .clone()
        .take_while(|token| !is_result(token))
        .filter(|token| !token.bytes().all(|byte| byte.is_ascii_digit()));
    let mut swap = Swap::default();
    let mut opened = Draft::of_line(
        start,
        turns.enumerate().filter_map(|(turn, token)| swap.take(turn, token)),
    )?;

    let (game, first) = (&mut opened.game, swap.first_seat_side.unwrap_or(Side::Black));
    game.seats.first_seat_side = first;
    [game.seats.players[0].name, game.seats.players[1].name] =
        ["Black", "White"].map(|key| value(key).and_then(given));
    [game.date, game.event, game.round] = ["Date", "Event", "Round"]
        .map(|key| value(key).filter(|text| !is_blank(text)).and_then(given));
    let keeps_result = match value("Result").or_else(|| tokens.clone().find(is_result)) {
        Some("1-0") => settle(game, Concession::Unexplained(first.other())),
        Some("0-1") => settle(game, Concession::Unexplained(first)),
        Some("1/2-1/2") => settle(game, Concession::DrawAgreed),
        other => other.is_none_or(is_blank),
    };

    let mut skipped = SkippedProperties::default();
    for (key, text) in tags {
        if !is_blank(text) && value(key) != Some(text) {
            skipped.add(key);
        }
    }
    if !keeps_result {
        skipped.add("Result");
    }
    let mut after_result = tokens.skip_while(|token| !is_result(token)).skip(1);
    opened.omissions.extend(skipped.omission());
    opened
        .omissions
        .extend(after_result.any(|token| !token.is_empty()).then(omissions::text_around));
    Ok(opened)
}

fn is_blank(value: &str) -> bool {
    matches!(value.trim(), "" | "?" | "-" | "*")
}

/// Follows the choice of colours, to tell a pass from the filler around that choice.
#[derive(Default)]
struct Swap {
    first_seat_side: Option<Side>,
    move_count: usize,
}

impl Swap {
    const LONGEST_OPENING: usize = 5;

    /// The move that a token stands for, if any.
    fn take(&mut self, turn: usize, token: &str) -> Option<Result<Move, Message>> {
        let by_parity =
            |side: Side, count: usize| if count.is_multiple_of(2) { side } else { side.other() };
        let chosen = [("black", Side::Black), ("white", Side::White)]
            .into_iter()
            .find(|(word, _)| token.eq_ignore_ascii_case(word));
        if let Some((_, side)) = chosen {
            self.first_seat_side = Some(by_parity(side, turn));
            return None;
        }
        let is_own_turn = match self.first_seat_side {
            Some(first) => by_parity(first, turn) == by_parity(Side::Black, self.move_count),
            None => self.move_count > Self::LONGEST_OPENING,
        };
        let played =
            if token == "--" { is_own_turn.then_some(Ok(Move::Pass))? } else { token.parse() };
        self.move_count += 1;
        Some(played)
    }
}
