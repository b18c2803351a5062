//! Tournaments, as an organiser runs them.

use std::fs;

use wuzi_core::{
    formats::{Assumed, Collection, Stored},
    tournament::{Score, Tournament},
};

use crate::{
    desktop::{Desktop, wait_for},
    fake,
    player::{Wuzi, set_settings},
};

const FOLDER: &str = ".local/share/wuzi/tournaments";
const PLAYERS: &str = r#"{"format": "wuzi-players", "version": 1, "players": [
    {"id": "a", "name": "Ann"}, {"id": "b", "name": "=<b>&Bo"}]}"#;

fn write_cup(desktop: &Desktop, players: &str) {
    let cup = format!(
        r#"{{"format": "wuzi-tournament", "version": 1, "name": "Cup", "players": [{players}],
            "games_per_pair": 1, "move_ms": 600000,
            "terms": {{"format": "wuzi", "version": 1, "moves": []}}}}"#
    );
    desktop.write(&format!("{FOLDER}/cup.json"), &cup);
}

/// A tournament called Cup, and one of its games in `fixture.wuzi`.
pub fn furnish(desktop: &Desktop) {
    let others = r#"{"engine": "Fake"}, {"level": "sprout"}, {"level": "guard"}"#;
    write_cup(desktop, &format!(r#"{{"name": "Ann", "profile": "a"}}, {others}"#));
    let game = r#"{"format": "wuzi", "version": 1, "moves": ["h8"],
        "tournament": {"id": "cup", "game": 0}}"#;
    desktop.write("fixture.wuzi", game);
}

fn kept(desktop: &Desktop) -> Option<Tournament> {
    let paths = fs::read_dir(desktop.path(FOLDER)).ok()?.flatten().map(|file| file.path());
    let mut files = paths.filter(|path| path.extension().is_some_and(|it| it == "json"));
    Tournament::read(fs::File::open(files.next()?).ok()?).ok()
}

fn await_results(desktop: &Desktop, count: usize) -> Tournament {
    wait_for(&format!("{count} results"), || kept(desktop).filter(|it| it.result_count() == count))
}

fn open_cup(desktop: &Desktop) -> Wuzi<'_> {
    let wuzi = Wuzi::launch(desktop, &[], "New Game");
    wuzi.keys("ctrl+shift+t");
    wuzi.press("Cup");
    wuzi.await_window("Cup");
    wuzi
}

/// Turns to the round in which these two meet, and returns their names in the order of the seats.
fn turn_to(wuzi: &Wuzi, pair: [&'static str; 2]) -> [&'static str; 2] {
    let tournament = kept(wuzi.desktop).unwrap();
    let seated = |number| {
        let names = tournament.players(number).map(|it| it.label().unwrap().to_lowercase());
        let is_it = |order: &[&str; 2]| order.map(str::to_lowercase) == names;
        Some((number, [pair, [pair[1], pair[0]]].into_iter().find(is_it)?))
    };
    let (number, names) = (0..tournament.schedule().game_count()).find_map(seated).unwrap();
    let title = |round: usize| format!("Round {} of 3", round + 1);
    let mut shown = wait_for("a round", || (0..3).find(|&it| wuzi.sees(&title(it)).is_some()));
    while let wanted = tournament.schedule().pairing(number).round
        && shown != wanted
    {
        wuzi.press(if shown < wanted { "Next Round" } else { "Previous Round" });
        shown = if shown < wanted { shown + 1 } else { shown - 1 };
        wuzi.await_text(&title(shown));
    }
    names
}

fn press_for(wuzi: &Wuzi, verb: &str, pair: [&'static str; 2]) -> [&'static str; 2] {
    let [first, second] = turn_to(wuzi, pair);
    wuzi.press(&format!("{verb}: {first} vs. {second}"));
    [first, second]
}

/// By keyboard.
fn type_in(wuzi: &Wuzi, pair: [&'static str; 2], verdict: &str) {
    let [first, second] = press_for(wuzi, "Result", pair).map(|name| format!("{name} wins"));
    wuzi.await_window("Result");
    let verdicts = [&first, "Draw", &second, "Both lose", "No result"];
    let has_focus = |name: &&str| wuzi.find(|it| it.name() == *name && it.is_focused()).is_some();
    let present = wait_for("a verdict", || verdicts.iter().position(has_focus));
    let wanted = verdicts.iter().position(|it| *it == verdict).unwrap();
    let arrows = if wanted < present { "Up " } else { "Down " }.repeat(wanted.abs_diff(present));
    wuzi.keys(&(arrows + "Return"));
    wuzi.await_window("Club <i>Cup");
}

#[test]
fn a_whole_tournament_is_played_typed_in_killed_and_exported() {
    const BO: &str = "=<b>&Bo";
    let desktop = Desktop::new();
    desktop.write(".local/share/wuzi/players.json", PLAYERS);
    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    ["Players", "Tournaments", "New Tournament"].into_iter().for_each(|name| wuzi.press(name));
    wuzi.await_window("New Tournament");
    wuzi.type_text("Club <i>Cup");
    ["Ann", BO, "Sprout", "Guard"].into_iter().for_each(|name| wuzi.press(name));
    wuzi.await_text("Players: 4 · Rounds: 3 · Games: 6");
    wuzi.press("Start");
    wuzi.await_text("Games played: 1 of 6");

    let [black, white] = press_for(&wuzi, "Play", ["Ann", BO]);
    wuzi.await_text(&format!("{black} to move"));
    wuzi.type_moves("a1 a2 b1 b2");
    wuzi.await_moves("a1 a2 b1 b2");
    drop(wuzi);

    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.keys("ctrl+shift+t");
    wuzi.await_window("Club <i>Cup");
    press_for(&wuzi, "Result", ["Ann", BO]);
    wuzi.await_window("Result");
    wuzi.await_words("This game is unfinished");
    wuzi.press("Cancel");
    wuzi.await_window("Club <i>Cup");
    press_for(&wuzi, "Continue", ["Ann", BO]);
    wuzi.await_text(&format!("{black} to move"));
    wuzi.type_moves("c1 c2 d1 d2 e1");
    wuzi.press("Standings");
    wuzi.await_text("Games played: 2 of 6");

    let [first, _] = press_for(&wuzi, "Play", [white, "Sprout"]);
    wuzi.await_text("Your turn");
    wuzi.type_moves("a1");
    wuzi.await_move_count(if first == white { 2 } else { 3 });
    wuzi.keys("ctrl+r");
    wuzi.await_window("Resign?");
    wuzi.keys("alt+r");
    wuzi.press("Standings");
    wuzi.await_text("Games played: 3 of 6");

    type_in(&wuzi, [white, "Guard"], "Both lose");
    type_in(&wuzi, [black, "Sprout"], &format!("{black} wins"));
    type_in(&wuzi, [black, "Guard"], "Draw");
    await_results(&desktop, 6);
    type_in(&wuzi, [black, "Guard"], &format!("{black} wins"));
    wuzi.await_words(&format!("1. {black}. Points: 3."));
    wuzi.await_words(&format!("{white}. Points: 0."));

    wuzi.press("Export the Table");
    wuzi.choose_file("Export", "table.csv");
    let table =
        wait_for("the table", || Some(desktop.read("table.csv")).filter(|it| !it.is_empty()));
    assert!(table.contains(",'=<b>&Bo,") && table.lines().count() == 5, "{table}");
    wuzi.press("Export the Games");
    wuzi.choose_file("Export", "games.sgf");
    let games = wait_for("the games", || {
        Collection::load(&desktop.path("games.sgf"), Assumed::default()).ok()
    });
    assert_eq!(games.game_count(), 3);
    assert_eq!(games.game(2).unwrap().game.details().event, "Club <i>Cup");

    press_for(&wuzi, "Open", ["Ann", BO]);
    wuzi.await_moves("a1 a2 b1 b2 c1 c2 d1 d2 e1");
    wuzi.press("Standings");
    wuzi.press("Delete Tournament");
    wuzi.await_text("No Tournaments Yet");
    assert!(kept(&desktop).is_none());
    wuzi.press("Restore");
    wuzi.await_words(&format!("· {black} wins"));
}

#[test]
fn the_computers_games_stop_for_a_pause_and_go_on_after_a_kill() {
    let desktop = Desktop::new();
    let folder = desktop.path("");
    let engine = fake::engine(&folder, &format!("[ -e give-up ] && exit; {}", fake::HANG));
    set_settings(&desktop, &format!("engines=[('Fake', {engine:?})]"));
    write_cup(&desktop, r#"{"engine": "Fake"}, {"level": "sprout"}, {"level": "guard"}"#);
    let await_engine = |runs: bool| {
        let is_so = || fake::processes(&folder).contains(&true) == runs;
        wait_for("the engine", || is_so().then_some(()))
    };
    let wuzi = open_cup(&desktop);
    wuzi.await_text("1 of 3 done · Fake vs. Sprout");
    await_engine(true);
    wuzi.press("Pause");
    wuzi.await_text("1 of 3 done · Paused");
    await_engine(false);
    drop(wuzi);

    let wuzi = open_cup(&desktop);
    wuzi.press("Resume");
    await_engine(true);
    drop(wuzi);

    desktop.write("give-up", "");
    let wuzi = open_cup(&desktop);
    wuzi.keys("Escape Escape");
    let scores = [1, 2].map(|it| await_results(&desktop, 3).result(it).unwrap().score);
    assert_eq!(scores, [Score::SecondWins, Score::FirstWins]);
}

#[test]
fn an_engine_that_has_gone_holds_the_games_up_and_loses_none() {
    let desktop = Desktop::new();
    write_cup(&desktop, r#"{"engine": "Gone"}, {"level": "sprout"}"#);
    let wuzi = open_cup(&desktop);
    wuzi.await_text("Add the engine “Gone” in Preferences, and then resume");
    wuzi.await_text("Games played: 0 of 1");
}
