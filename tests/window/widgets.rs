//! Panels and dialogs under long texts, hasty clicks and long use.

use std::fs;

use wuzi_core::game::NodeId;

use crate::{
    actions::Actions,
    atspi::{Accessible, Role},
    desktop::{Desktop, wait_for},
    player::{AUTOSAVE, Wuzi},
};

const PLAYERS: &str = ".local/share/wuzi/players.json";
const ANN: &str =
    r#"{"format": "wuzi-players", "version": 1, "players": [{"id": "a", "name": "Ann"}]}"#;

/// Opens a game that has this comment on its start, and puts the cursor at the comment's start.
fn open_comment<'a>(desktop: &'a Desktop, comment: &str) -> Wuzi<'a> {
    desktop.write("record.sgf", &format!("(;CA[UTF-8]C[{comment}];B[hh])"));
    let wuzi = Wuzi::start(desktop, "record.sgf");
    wuzi.await_text("Comment");
    wuzi.keys("Home");
    wuzi.await_text("Move 0");
    wuzi.tab_to("the comment field", |widget| widget.name() == "Comment");
    wuzi.keys("ctrl+Home");
    wuzi
}

#[track_caller]
fn await_comment(wuzi: &Wuzi, comment: &str) {
    wuzi.await_game(AUTOSAVE, "the comment", |game| {
        game.tree().comment(NodeId::ROOT) == Some(comment)
    });
}

#[test]
fn a_huge_comment_of_any_shape_can_be_edited_and_stays_whole() {
    for comment in ["a".repeat(200_000), "五子棋".repeat(110_000), "some words.".repeat(90_000)]
    {
        let desktop = Desktop::new();
        let wuzi = open_comment(&desktop, &comment);
        wuzi.type_text("x");
        await_comment(&wuzi, &format!("x{comment}"));
    }
}

#[test]
fn a_long_comment_is_cut_pasted_and_restored_without_gaining_line_breaks() {
    let (desktop, comment) = (Desktop::new(), "abc".repeat(10_000));
    let wuzi = open_comment(&desktop, &comment);
    wuzi.keys("ctrl+a ctrl+x x ctrl+v");
    await_comment(&wuzi, &format!("x{comment}"));
    wuzi.keys("ctrl+a Delete ctrl+z ctrl+End y");
    await_comment(&wuzi, &format!("x{comment}y"));
}

/// Clicks each widget in turn, this many seconds apart.
fn click_hastily(desktop: &Desktop, wuzi: &Wuzi, widgets: [&Accessible; 2], gap: &str) {
    let window = wuzi.windows().pop().unwrap();
    let [first, second] = widgets.map(|widget| {
        let (left, top, width, height) =
            wait_for("the layout", || Some(widget.extents_in(&window)).filter(|it| it.2 > 0));
        format!("mousemove --window %1 {} {} click 1", left + width / 2, top + height / 2)
    });
    let script = format!("getactivewindow {first} sleep {gap} {second}");
    // The first click may close the window.
    desktop.xdotool(&script.split(' ').collect::<Vec<_>>());
}

fn button(wuzi: &Wuzi, name: &str) -> Accessible {
    wait_for(name, || wuzi.find(|widget| widget.name() == name && widget.has_role(Role::Button)))
}

fn open_players(desktop: &Desktop, wuzi: &Wuzi) {
    wuzi.await_window("Wuzi");
    Actions::on(desktop).fire("players", None);
    wuzi.await_window("Players");
}

#[test]
fn two_hasty_clicks_open_one_players_page() {
    let desktop = Desktop::new();
    desktop.write(PLAYERS, ANN);
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    for gap in ["0", "0.03", "0.06", "0.09", "0.12", "0.2"] {
        open_players(&desktop, &wuzi);
        click_hastily(&desktop, &wuzi, [&wuzi.await_text("Ann"), &wuzi.await_text("Guest")], gap);
        wuzi.await_text("Puzzles");
        wuzi.keys("Escape");
        wuzi.await_window("Players");
        wuzi.keys("Escape");
    }
    wuzi.await_window("Wuzi");
}

#[test]
fn edit_games_and_delete_act_once_when_pressed_twice() {
    let desktop = Desktop::new();
    desktop.write(PLAYERS, ANN);
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    let press_twice = |widget: Accessible| click_hastily(&desktop, &wuzi, [&widget, &widget], "0");

    open_players(&desktop, &wuzi);
    wuzi.press("Ann");
    press_twice(button(&wuzi, "Edit Player"));
    wuzi.await_window("Edit Player");
    wuzi.keys("B e a Return");
    wuzi.await_window("Bea");
    press_twice(wuzi.await_text("Games"));
    wuzi.await_text("No Games Found");
    wuzi.keys("Escape");
    press_twice(button(&wuzi, "Delete Player"));
    wait_for("the deletion", || desktop.read(PLAYERS).contains("deleted").then_some(()));
    wuzi.press("Restore");
    wait_for("her return", || (!desktop.read(PLAYERS).contains("deleted")).then_some(()));
}

/// Leaving out what it shares with others.
fn kilobytes_in_use(wuzi: &Wuzi) -> u64 {
    let id = wuzi.process_id();
    let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap();
    let amount = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    amount.trim_end_matches("kB").trim().parse().unwrap()
}

#[test]
fn dialogs_give_back_their_memory() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    let actions = Actions::on(&desktop);
    let dialogs = [
        ("shortcuts", "Keyboard Shortcuts"),
        ("preferences", "Preferences"),
        ("help", "How to Play"),
        ("learn", "Learn"),
        ("openings", "The 26 Openings"),
        ("puzzles", "Puzzles"),
        ("players", "Players"),
        ("my-games", "Games"),
        ("mode", "New Game"),
        ("export", "Export As"),
    ];
    let memory_after = |rounds| {
        for (action, title) in dialogs.repeat(rounds) {
            actions.fire(action, None);
            wuzi.await_window(title);
            wuzi.keys("Escape");
            wuzi.await_window("Wuzi");
        }
        kilobytes_in_use(&wuzi)
    };
    // The first rounds fill caches. Any one of these that leaked would take 14 MB or more in ten.
    let (warm, later) = (memory_after(3), memory_after(10));
    assert!(later < warm + 10_000, "it grew from {warm} kB to {later} kB");
}

#[test]
fn the_list_of_moves_shows_the_latest() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.keys("F9");
    let title = wuzi.await_text("Comment");
    let window = wuzi.windows().pop().unwrap();
    wuzi.type_moves("a1 c1 e1 g1 i1 k1 m1 o1 a3 c3 e3 g3 i3 k3 m3 o3");
    wait_for("the last row to be in view", || {
        let (_, top, _, height) = wuzi.sees("16. White o3")?.extents_in(&window);
        (height > 0 && top + height <= title.extents_in(&window).1).then_some(())
    });
}

#[test]
fn closing_the_search_for_comments_gives_the_keys_back_to_the_board() {
    let desktop = Desktop::new();
    let wuzi = open_comment(&desktop, "hello");
    wuzi.keys("ctrl+f");
    wuzi.type_text("hello");
    wuzi.keys("Escape Right");
    wuzi.await_text("Move 1");
}
