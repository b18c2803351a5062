use std::fs;

use wuzi_core::rules::Side;

use crate::{
    desktop::{Desktop, wait_for},
    fake,
    player::{ARCHIVE, AUTOSAVE, SETTINGS, Wuzi, set_settings},
};

/// A game in which the person has made a move, and an engine does this in return.
fn against<'a>(desktop: &'a Desktop, on_move: &str) -> Wuzi<'a> {
    let path = fake::engine(&desktop.path(""), on_move);
    let keys = format!("engines=[('Fake', {path:?})]\nlevel='engine:Fake'\nengine-seconds=1");
    set_settings(desktop, &keys);
    let wuzi = Wuzi::start(desktop, "--mode computer");
    wuzi.type_moves("h8");
    wuzi
}

fn await_no_process(desktop: &Desktop) {
    wait_for("the engine to end", || {
        let running = fake::processes(&desktop.path(""));
        (!running.is_empty() && !running.contains(&true)).then_some(())
    });
}

#[test]
fn each_kind_of_bad_engine_forfeits_and_the_game_is_kept() {
    for (on_move, reason) in [
        (fake::HANG, "did not answer in time"),
        ("exit", "has stopped running"),
        ("exec yes MESSAGE more", "flooded its output"),
        ("echo '<b>'", "answered “<b>”"),
        ("echo 7,7", "h8 is already occupied"),
    ] {
        let desktop = Desktop::new();
        let wuzi = against(&desktop, on_move);
        wuzi.await_words(reason);
        let game = wuzi.await_game(AUTOSAVE, "the forfeit", |game| game.outcome().is_some());
        assert_eq!(game.outcome().unwrap().winner(), Some(Side::Black));
        assert_eq!(fs::read_dir(desktop.path(ARCHIVE)).unwrap().count(), 1);
        await_no_process(&desktop);
    }
}

#[test]
fn an_engine_moves_and_does_not_outlive_a_killed_window() {
    let desktop = Desktop::new();
    let wuzi = against(&desktop, "sleep 600 & echo $! >>pids; echo 0,0");
    wuzi.await_moves("h8 a15");
    wuzi.await_text("Engine Messages");
    drop(wuzi);
    await_no_process(&desktop);
}

#[test]
fn an_engine_is_added_in_preferences_and_any_other_file_is_refused() {
    let desktop = Desktop::new();
    let path = fake::engine(&desktop.path(""), "echo 0,0");
    desktop.write("notes.txt", "");
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.keys("ctrl+comma");
    wuzi.press("Add an Engine");
    wuzi.choose_file("Add an Engine", "notes.txt");
    wuzi.await_window("Could Not Add the Engine");
    wuzi.keys("Return");
    wuzi.await_window("Preferences");
    wuzi.press("Add an Engine");
    wuzi.choose_file("Add an Engine", path.file_name().unwrap().to_str().unwrap());
    let is_listed = || desktop.read(SETTINGS).contains("Fake");
    wait_for("its entry", || is_listed().then_some(()));
    wuzi.press("Remove");
    wait_for("its removal", || (!is_listed()).then_some(()));
}

#[test]
fn going_on_to_an_engine_takes_the_seconds_that_were_typed() {
    let desktop = Desktop::new();
    set_settings(&desktop, "engines=[('Fake', '/none')]");
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.keys("ctrl+comma");
    wuzi.await_window("Preferences");
    wuzi.tab_to("the button before the field", |it| it.name() == "Add an Engine");
    wuzi.keys("Tab ctrl+a 4 2 Tab");
    wait_for("the seconds", || desktop.read(SETTINGS).contains("engine-seconds=42").then_some(()));
    wuzi.keys("Escape");
    wuzi.await_window("Wuzi");
}
