use std::fs;

use wuzi_core::game::NodeId;

use crate::{
    desktop::{Desktop, wait_for},
    player::{ARCHIVE, AUTOSAVE, Wuzi, move_text},
};

const RECORD: &str = "(;PB[<b>&\\]\\\\]PW[Second]RE[B+R];B[hh](;W[ig];B[jf])(;W[gi]))";

fn archived_count(desktop: &Desktop) -> usize {
    fs::read_dir(desktop.path(ARCHIVE)).map_or(0, Iterator::count)
}

#[test]
fn a_record_is_walked_and_edited_and_its_file_is_left_alone() {
    let desktop = Desktop::new();
    desktop.write("record.sgf", RECORD);
    let mut wuzi = Wuzi::start(&desktop, "record.sgf");
    wuzi.await_text("<b>&]\\");
    wuzi.keys("Left Down");
    wuzi.await_text("White played g7");
    wuzi.type_moves("a1");
    wuzi.await_game(AUTOSAVE, "a variation", |game| game.tree().move_count() == 5);
    wuzi.keys("Left Delete");
    wuzi.await_game(AUTOSAVE, "the deletion", |game| game.tree().move_count() == 3);
    wuzi.press("Restore");
    wuzi.await_game(AUTOSAVE, "its return", |game| game.tree().move_count() == 5);

    wuzi.keys("Home");
    wuzi.await_text("Move 0");

    wuzi.tab_to("the comment field", |widget| widget.name() == "Comment");
    wuzi.keys("n o t e Home a space");
    wuzi.keys("ctrl+q");
    let game = wuzi.await_game(AUTOSAVE, "the comment", |game| {
        game.tree().comment(NodeId::ROOT) == Some("a note")
    });
    assert_eq!(
        (move_text(&game).as_str(), desktop.read("record.sgf").as_str()),
        ("h8 i9 j10", RECORD)
    );
    wuzi.await_exit();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.await_move_count(0);
    assert_eq!(archived_count(&desktop), 1);
}

#[test]
fn one_game_of_a_collection_is_chosen_and_its_damage_is_reported() {
    let desktop = Desktop::new();
    desktop.write("two.sgf", "(;B[hh])(;B[aa];W[aa])");
    let wuzi = Wuzi::launch(&desktop, &["two.sgf"], "Choose a Game");
    wuzi.await_text("Study, 1 move");
    wuzi.keys("Down Return");
    wuzi.await_text("Move 2: a15 is already occupied. The line stops before it.");
    wuzi.await_moves("a15");
}

#[test]
fn moves_are_copied_and_pasted() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players --size 20");
    wuzi.type_moves("t20 a1");
    wuzi.keys("ctrl+c ctrl+z");
    wuzi.await_moves("t20");
    wuzi.keys("ctrl+v");
    wuzi.await_moves("t20 a1");
}

#[test]
fn a_game_is_exported_as_a_picture_and_with_a_warning() {
    let desktop = Desktop::new();
    desktop.write("record.sgf", RECORD);
    let wuzi = Wuzi::start(&desktop, "record.sgf");
    for (format, file, start) in [
        ("PNG", "out.png", &b"\x89PNG"[..]),
        ("SVG", "out.svg", b"<?xml"),
        ("PSQ", "out.psq", b"Piskvorky"),
    ] {
        wuzi.keys("ctrl+e");
        wuzi.press(format);
        if format == "PSQ" {
            wuzi.await_text("The variations are left out\nThe result is left out");
            wuzi.press("Export");
        }
        wuzi.choose_file("Export", file);
        assert!(wait_for(file, || fs::read(desktop.path(file)).ok()).starts_with(start));
        wuzi.await_window("Wuzi");
    }
}

#[test]
fn my_games_searches_deletes_restores_and_opens_past_a_damaged_file() {
    let desktop = Desktop::new();
    desktop.write(&format!("{ARCHIVE}/kept.sgf"), RECORD);
    desktop.write(&format!("{ARCHIVE}/broken.json"), "{");
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.keys("ctrl+g");
    wuzi.await_window("Games");
    wuzi.await_text("Damaged Game");
    wuzi.type_text("second");
    wait_for("the search", || wuzi.sees("Damaged Game").is_none().then_some(()));
    wuzi.press("Delete");
    wait_for("the deletion", || (archived_count(&desktop) == 1).then_some(()));
    wuzi.press("Restore");
    wuzi.await_text("<b>&]\\ vs. Second");
    assert_eq!(desktop.read(&format!("{ARCHIVE}/kept.sgf")), RECORD);
    wuzi.keys("Return");
    wuzi.await_moves("h8 i9 j10");
}
