//! Panels and dialogs under long texts, hasty clicks and long use.

use std::fs;

use wuzi_core::game::NodeId;

use crate::{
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
    wait_for("the comment field", || {
        wuzi.find(|widget| widget.name() == "Comment" && widget.is_focused()).or_else(|| {
            wuzi.keys("Tab");
            None
        })
    });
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
fn click_hastily(desktop: &Desktop, widgets: [&Accessible; 2], gap: &str) {
    // The window's frame, which GTK draws itself when there is no compositor.
    const FRAME: i32 = 5;
    let [first, second] = widgets.map(|widget| {
        let (left, top, width, height) =
            wait_for("the layout", || Some(widget.extents()).filter(|extents| extents.2 > 0));
        format!(
            "mousemove --window %1 {} {} click 1",
            FRAME + left + width / 2,
            FRAME + top + height / 2
        )
    });
    let script = format!("getactivewindow {first} sleep {gap} {second}");
    // The first click may close the window.
    desktop.xdotool(&script.split(' ').collect::<Vec<_>>());
}

fn button(wuzi: &Wuzi, name: &str) -> Accessible {
    wait_for(name, || wuzi.find(|widget| widget.name() == name && widget.has_role(Role::Button)))
}

/// Returns when her page has slid all the way in.
fn await_anns_page(wuzi: &Wuzi) {
    let edit = button(wuzi, "Edit Player");
    let back = button(wuzi, "Players");
    wait_for("the page", || (edit.extents().2 > 0 && back.extents().0 <= 20).then_some(()));
}

fn open_players(desktop: &Desktop, wuzi: &Wuzi) {
    wuzi.await_window("Wuzi");
    let call = "call -e -d io.github.wuzi_gomoku.Wuzi -o /io/github/wuzi_gomoku/Wuzi/window/1 \
                -m org.gtk.Actions.Activate players [] {}";
    desktop.command("gdbus", &call.split(' ').collect::<Vec<_>>()).output().unwrap();
    wuzi.await_window("Players");
}

#[test]
fn a_player_can_be_chosen_while_another_slides_in() {
    let desktop = Desktop::new();
    desktop.write(PLAYERS, ANN);
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    for gap in ["0", "0.03", "0.06", "0.09", "0.12", "0.2"] {
        open_players(&desktop, &wuzi);
        click_hastily(&desktop, [&wuzi.await_text("Ann"), &wuzi.await_text("Guest")], gap);
        wuzi.await_text("Puzzles");
        wuzi.keys("Escape Return Escape Escape");
    }
    wuzi.await_window("Wuzi");
}

#[test]
fn edit_games_and_delete_act_once_when_pressed_twice() {
    let desktop = Desktop::new();
    desktop.write(PLAYERS, ANN);
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    let show_ann = || {
        open_players(&desktop, &wuzi);
        wuzi.keys("Return");
        await_anns_page(&wuzi);
    };
    let press_twice = |widget: Accessible| click_hastily(&desktop, [&widget, &widget], "0");

    show_ann();
    press_twice(button(&wuzi, "Edit Player"));
    wuzi.await_window("Edit Player");
    wuzi.keys("B e a Return");
    wuzi.await_window("Players");
    wuzi.await_text("Bea");
    press_twice(wuzi.await_text("Games"));
    wait_for("her games", || {
        desktop.xdotool(&["getwindowfocus", "getwindowname"]).filter(|title| title.contains("Bea"))
    });
    wuzi.keys("Escape");

    show_ann();
    press_twice(button(&wuzi, "Delete Player"));
    wait_for("the deletion", || desktop.read(PLAYERS).contains("deleted").then_some(()));
    wuzi.press("Restore");
    wait_for("her return", || (!desktop.read(PLAYERS).contains("deleted")).then_some(()));
}

/// Of the program whose window is active, leaving out what it shares with others.
fn kilobytes_in_use(desktop: &Desktop) -> u64 {
    let id = desktop.xdotool(&["getactivewindow", "getwindowpid"]).unwrap();
    let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap();
    let amount = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    amount.trim_end_matches("kB").trim().parse().unwrap()
}

#[test]
fn dialogs_give_back_their_memory() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    let dialogs = [
        ("ctrl+question", "Keyboard Shortcuts"),
        ("ctrl+comma", "Preferences"),
        ("F1", "How to Play"),
    ];
    let memory_after = |rounds| {
        for (keys, title) in dialogs.repeat(rounds) {
            wuzi.keys(keys);
            wuzi.await_window(title);
            wuzi.keys("Escape");
            wuzi.await_window("Wuzi");
        }
        kilobytes_in_use(&desktop)
    };
    // The first rounds fill caches. Ten rounds of leaked rows would come to 40 MB.
    let (warm, later) = (memory_after(3), memory_after(10));
    assert!(later < warm + 12_000, "it grew from {warm} kB to {later} kB");
}
