//! What a game and its players are called.

use gettextrs::ngettext;
use wuzi_core::{
    engine::Level,
    game::{Game, NamedOpening, OpeningRule, Player, TimeControl},
    message,
    message::{Message, printable, shorten},
    online::Conditions,
    players::LONGEST_NAME,
    rules::{Rule, Side, Size},
};

use crate::app::platform::language::translate;

pub fn player_name(game: &Game, side: Side) -> Message {
    own_name(game, side).unwrap_or_else(|| side.name())
}

/// That of a person, another engine or a level.
pub fn given_name(player: &Player) -> Option<Message> {
    let level = || Some(player.level()?.parse::<Level>().ok()?.name());
    let name = player.name.as_deref().or(player.engine());
    let friend = || player.friend().map(|_| friend_name(None));
    name.map(|name| Message::verbatim(in_brief(name))).or_else(level).or_else(friend)
}

/// A name from a file or another program, fit to be shown.
pub fn in_brief(name: &str) -> String {
    printable(&shorten(name, LONGEST_NAME))
}

pub fn friend_name(given: Option<&str>) -> Message {
    given.map_or(message!("Your friend"), |name| Message::verbatim(in_brief(name)))
}

/// The player at the other computer.
pub fn friend_in(game: &Game) -> Message {
    friend_name(game.seats.friends_seat().and_then(|seat| game.seats[seat].name.as_deref()))
}

/// `None` for a person who is known only by their colour.
pub fn own_name(game: &Game, side: Side) -> Option<Message> {
    let (opponent, earlier_games) = (game.seats.player(side.other()), game.seats.series.games());
    // The seats change places with each rematch, and the numbers stay with the people.
    let number = (game.seats.seat(side) as u32 + earlier_games) % 2 + 1;
    let changes_colour = earlier_games > 0 || game.course().rule().has_choice();
    given_name(game.seats.player(side))
        .or_else(|| (!opponent.is_person()).then(|| message!("You")))
        .or_else(|| opponent.profile().map(|_| message!("Guest")))
        .or_else(|| changes_colour.then(|| message!("Player {number}", number = number)))
}

/// A level with its number on the ladder.
pub fn rung(level: Level) -> Message {
    message!("{name}, level {number}", number = level.number()).with_message("name", level.name())
}

pub fn pairing(game: &Game) -> Message {
    if game.is_study() && game.seats.players.iter().all(|player| player.name.is_none()) {
        let event = game
            .event
            .as_ref()
            .map(|it| Message::verbatim(printable(&shorten(it, 2 * LONGEST_NAME))));
        return event.unwrap_or(message!("Study"));
    }
    message!("{black} vs. {white}")
        .with_message("black", player_name(game, Side::Black))
        .with_message("white", player_name(game, Side::White))
}

pub fn rule_and_size(game: &Game) -> Message {
    let (rule, size) = (game.position().rule(), game.position().size());
    match game.rule_is_guessed {
        true => message!("{rule} (a guess), {size}×{size}", size = size)
            .with_message("rule", rule.name()),
        false => terms_in_brief(rule, size, game.course().rule()),
    }
}

/// With the name of the first three stones in front, if they have one.
pub fn opening_and_terms(game: &Game) -> String {
    let parts =
        game.named_opening().map(NamedOpening::title).into_iter().chain([rule_and_size(game)]);
    parts.map(|part| translate(&part)).collect::<Vec<_>>().join(" · ")
}

pub fn terms_in_brief(rule: Rule, size: Size, opening: OpeningRule) -> Message {
    match opening {
        OpeningRule::Free => message!("{rule}, {size}×{size}"),
        opening => {
            message!("{rule}, {size}×{size}, {opening}").with_message("opening", opening.name())
        }
    }
    .with("size", size)
    .with_message("rule", rule.name())
}

pub fn clock_in_brief(control: Option<TimeControl>) -> Message {
    match control {
        None => message!("No clock"),
        Some(TimeControl::PerMove(limit)) => {
            message!("{seconds} s a move", seconds = limit.as_secs())
        }
        Some(TimeControl::PerGame { base, increment }) => message!(
            "{minutes} min + {seconds} s",
            minutes = base.as_secs() / 60,
            seconds = increment.as_secs()
        ),
    }
}

/// As the inviter sees them, or else as the one who is invited.
pub fn conditions_in_brief(conditions: &Conditions, is_host: bool) -> String {
    each_condition(conditions, is_host).join(" · ")
}

pub fn each_condition(conditions: &Conditions, is_host: bool) -> Vec<String> {
    let parts = [
        Some(terms_in_brief(conditions.rule, conditions.size, conditions.opening)),
        Some(clock_in_brief(conditions.time_control)),
        Some(match conditions.guest_opens == is_host {
            true => message!("You move second"),
            false => message!("You move first"),
        }),
        conditions.allows_help.then(|| message!("Hints allowed")),
    ];
    parts.iter().flatten().map(translate).collect()
}

pub fn with_move_count(about: &Message, game: &Game) -> String {
    let count = game.position().moves().len();
    ngettext("{game}, {count} move", "{game}, {count} moves", count as u32)
        .replace("{count}", &count.to_string())
        .replace("{game}", &translate(about))
}

pub fn game_count(count: usize) -> String {
    ngettext("{count} game", "{count} games", count as u32).replace("{count}", &count.to_string())
}

/// With its sign, and a real minus.
pub fn signed(change: i64) -> String {
    format!("{change:+}").replace('-', "−")
}
