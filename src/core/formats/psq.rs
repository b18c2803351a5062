//! Piskvork's and Gomocup's PSQ: a header, a line for each move, then perhaps names and a league.
//!
//! The result in Gomocup's trailer is not read. It names a seat, and which colour that is depends
//! on the length of the prepared opening, which the file does not give.

use std::fmt::Write;

use super::{
    Assumed, Opened,
    draft::{Draft, from_top_left, given, not_a_point, row_from_top, square},
    omissions,
};
use crate::{
    game::Game,
    message,
    message::Message,
    rules::{Move, Position, Rule, Side},
};

const SIGNATURE: &str = "Piskvorky";
/// Piskvork takes a name without this for the path of an engine.
const PERSON: &str = "homo-";

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(['\n', '\r'])
        .map(|line| {
            line.trim_matches(|character: char| {
                character.is_whitespace() || ",;\"".contains(character)
            })
        })
        .filter(|line| !line.is_empty())
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character: char| character.is_whitespace() || ",;|\"".contains(character))
        .filter(|field| !field.is_empty())
}

/// The width and height, if this is the header.
fn dimensions(line: &str) -> Option<(&str, &str)> {
    let mut fields = fields(line);
    fields.next().filter(|first| first.eq_ignore_ascii_case(SIGNATURE))?;
    fields.next()?.split_once(['x', 'X'])
}

/// The column and row, counted from 1, if this is a move.
fn coordinates(line: &str) -> Option<(i32, i32)> {
    let mut numbers = fields(line).map(|field| field.parse::<i32>().ok());
    Some((numbers.next()??, numbers.next()??))
}

pub fn recognise(text: &str) -> bool {
    // A title may stand above the header.
    lines(text).take(5).any(|line| dimensions(line).is_some())
}

pub fn read(text: &str, assumed: Assumed) -> Result<Opened, Message> {
    let has_title = lines(text).next().is_some_and(|line| dimensions(line).is_none());
    let mut lines = lines(text).skip_while(|line| dimensions(line).is_none());
    let header = lines.next().unwrap_or_default();
    let (width, height) = dimensions(header).unwrap_or_default();
    let size = square(width, height)?;

    // Up to the last line that is a move, so that a damaged one among them is not taken for a name.
    let move_count = (1..)
        .zip(lines.clone())
        .filter(|(_, line)| coordinates(line).is_some())
        .last()
        .map_or(0, |(count, _)| count);
    let trailer: Vec<&str> = lines.clone().skip(move_count).take(4).collect();
    let league = trailer.last().and_then(|line| league_of(line));
    let rule = assumed.rule.or(league.and_then(rule_of_league));

    let has_times = lines.clone().take(move_count).any(has_time);
    let name_count = if trailer.len() > 2 { 2 } else { 0 };
    let mut past_names = lines.clone().skip(move_count + name_count);
    let has_other_text = past_names.any(|line| !ends_names(line) && league_of(line).is_none());

    let moves = lines.take(move_count).map(|line| {
        let point = coordinates(line)
            .and_then(|(x, y)| from_top_left(size, x.checked_sub(1)?, y.checked_sub(1)?));
        point.map(Move::Place).ok_or_else(|| not_a_point(line))
    });
    let mut opened = Draft::of_line(Position::new(rule.unwrap_or_default(), size), moves)?;
    opened.game.rule_is_guessed = rule.is_none();
    if let [first, second, _, ..] = trailer[..] {
        // Gomocup lists Black first, and Piskvork the first seat, which may have moved second.
        let seats = &mut opened.game.seats;
        seats.first_seat_side = if league.is_none() && fields(header).nth(3) == Some("1") {
            Side::White
        } else {
            Side::Black
        };
        [seats.players[0].name, seats.players[1].name] =
            [first, second].map(|name| given(name.strip_prefix(PERSON).unwrap_or(name)));
    }
    let omissions = [
        (has_times, message!("The times of the moves are left out")),
        (league.is_some(), message!("The league and its result are left out")),
        (has_title || has_other_text, omissions::text_around()),
    ];
    opened
        .omissions
        .extend(omissions.into_iter().filter_map(|(is_so, what)| is_so.then_some(what)));
    Ok(opened)
}

fn has_time(played: &str) -> bool {
    fields(played).nth(2).is_some_and(|millis| millis != "0")
}

/// Piskvork ends the names with a number of its own, and Gomocup with -1.
fn ends_names(line: &str) -> bool {
    line.parse::<i8>().is_ok()
}

fn league_of(line: &str) -> Option<&str> {
    let mut fields = fields(line);
    fields.next()?.parse::<u8>().ok().and(fields.next())
}

fn rule_of_league(league: &str) -> Option<Rule> {
    let league = league.to_ascii_lowercase().replace("fastgame", Rule::Freestyle.id());
    Rule::ALL.into_iter().find(|rule| league.starts_with(rule.id()))
}

/// Black's and White's names, if both would read back as they are.
pub fn names(game: &Game) -> Option<[&str; 2]> {
    let [black, white] =
        Side::BOTH.map(|side| game.seats.player(side).name.as_deref().unwrap_or("?"));
    let reads_back = |name: &&str| {
        let line = format!("{PERSON}{name}");
        lines(&line).eq([&line]) && !name.contains('\0')
    };
    Some([black, white]).filter(|names| *names != ["?"; 2] && names.iter().all(reads_back))
}

pub fn write(game: &Game) -> Result<String, Message> {
    let (size, tree) = (game.position().size(), game.tree());
    let mut text = format!("{SIGNATURE} {size}x{size}, 0:0, 0\r\n");
    for node in game.main_line() {
        let point = tree.played(node).point().ok_or_else(|| message!("PSQ cannot hold a pass"))?;
        let (x, y) = (point.column() + 1, row_from_top(size, point) + 1);
        _ = write!(text, "{x},{y},{}\r\n", tree.time_spent(node).as_millis());
    }
    text.extend(names(game).into_iter().flatten().flat_map(|name| [PERSON, name, "\r\n"]));
    Ok(text + "-1\r\n")
}
