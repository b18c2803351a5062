//! A tournament, its games and its figures in words.

use gettextrs::gettext;
use wuzi_core::{
    game::Player,
    message,
    message::{Message, printable, shorten},
    tournament::{Score, Tournament},
};

use crate::app::{
    platform::language::translate,
    widgets::names::{clock_in_brief, given_name, rule_and_size},
};

/// In characters, of which a file's name may hold about sixty Chinese ones.
const LONGEST_TITLE: usize = 60;

pub fn title(tournament: &Tournament) -> String {
    match tournament.name.trim() {
        "" => gettext("Tournament"),
        name => shorten(&printable(name), LONGEST_TITLE),
    }
}

pub fn name(entrant: &Player) -> String {
    given_name(entrant).map_or(gettext("Guest"), |name| translate(&name))
}

pub fn summary(tournament: &Tournament) -> String {
    let day = tournament.terms().day().map(|day| printable(&shorten(day, LONGEST_TITLE)));
    day.into_iter().chain([state(tournament)]).collect::<Vec<_>>().join(" · ")
}

/// Who has won, or how far it has come.
pub fn state(tournament: &Tournament) -> String {
    let (count, all) = (tournament.result_count(), tournament.schedule().game_count());
    if count < all {
        return translate(&message!("Games played: {count} of {all}", count = count, all = all));
    }
    let firsts = tournament.standings().into_iter().filter(|line| line.place == 1);
    let names: Vec<_> = firsts.map(|line| name(&tournament.entrants()[line.entrant])).collect();
    translate(&match &names[..] {
        [winner] => message!("{player} wins", player = winner),
        _ => message!("First place is shared: {players}", players = names.join(", ")),
    })
}

pub fn terms(tournament: &Tournament) -> String {
    let (terms, has_people) =
        (tournament.terms(), tournament.entrants().iter().any(Player::is_person));
    let clock = match has_people {
        true => clock_in_brief(terms.time_control),
        false => message!("{seconds} s a move", seconds = tournament.move_time().as_secs_f64()),
    };
    [rule_and_size(terms), clock].each_ref().map(translate).join(" · ")
}

pub fn pairing(tournament: &Tournament, number: usize) -> String {
    let [first, second] = tournament.players(number).map(name);
    translate(&message!("{black} vs. {white}", black = first, white = second))
}

pub fn verdict(tournament: &Tournament, number: usize, score: Option<Score>) -> String {
    let wins =
        |seat: usize| message!("{player} wins", player = name(tournament.players(number)[seat]));
    let verdict: Message = match score {
        Some(Score::FirstWins) => wins(0),
        Some(Score::SecondWins) => wins(1),
        Some(Score::Draw) => message!("Draw"),
        Some(Score::BothLose) => message!("Both lose"),
        None => message!("No result"),
    };
    translate(&verdict)
}

pub fn score(score: Score) -> String {
    score.points().map(figure).join("–")
}

/// A multiple of a quarter, as crosstables write it in any language.
pub fn figure(value: f64) -> String {
    let quarters = (value * 4.0) as usize;
    match (quarters / 4, ["", "¼", "½", "¾"][quarters % 4]) {
        (0, fraction) if !fraction.is_empty() => fraction.to_owned(),
        (whole, fraction) => format!("{whole}{fraction}"),
    }
}
