use std::fs;

use crate::{
    desktop::Desktop,
    player::{ARCHIVE, AUTOSAVE, PROGRAM, Wuzi, move_text},
};

#[test]
fn a_saved_game_reopens_and_the_autosave_leaves_its_file_alone() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players --rule caro --size 9");
    wuzi.type_moves("e5 f6");
    wuzi.keys("ctrl+s");
    wuzi.choose_file("Save Game", "kept.json");
    let saved = wuzi.await_game("kept.json", "the saved file", |_| true);
    assert_eq!(saved, wuzi.await_moves("e5 f6"));
    drop(wuzi);

    let on_disk = desktop.read("kept.json");
    let wuzi = Wuzi::start(&desktop, "kept.json");
    wuzi.type_moves("a1");
    assert_eq!(wuzi.await_moves("e5 f6 a1").start(), saved.start());
    assert_eq!(desktop.read("kept.json"), on_disk);
    wuzi.keys("ctrl+s");
    wuzi.await_game("kept.json", "the second save", |game| move_text(game) == "e5 f6 a1");
}

#[test]
fn a_game_survives_a_kill() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.type_moves("h8 i9 j10");
    wuzi.await_text("Black played j10");
    drop(wuzi);

    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.press("Continue");
    wuzi.await_window("Wuzi");
    wuzi.type_moves("a1");
    wuzi.await_moves("h8 i9 j10 a1");
}

#[test]
fn a_second_launch_reaches_the_running_window_and_loses_no_game() {
    let desktop = Desktop::new();
    desktop.write("good.txt", "a1 b2");
    desktop.write("<b>&.txt", "a1 a1");
    let open = |name| assert!(desktop.command(PROGRAM, &[name]).status().unwrap().success());
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.type_moves("h8");
    wuzi.await_moves("h8");

    open("<b>&.txt");
    wuzi.await_text("Could Not Open “<b>&.txt”");
    wuzi.await_text("Move 2: a1 is already occupied");
    wuzi.press("Close");
    wuzi.await_moves("h8");

    open("good.txt");
    wuzi.await_moves("a1 b2");
    let archived = fs::read_dir(desktop.path(ARCHIVE)).unwrap().next().unwrap().unwrap().path();
    wuzi.await_game(archived.to_str().unwrap(), "the replaced game", |game| {
        move_text(game) == "h8"
    });
}

#[test]
fn a_damaged_autosave_is_reported_before_the_start_dialog() {
    let desktop = Desktop::new();
    desktop.write(AUTOSAVE, "{\"format\": \"wu");
    let wuzi = Wuzi::launch(&desktop, &[], "Could Not Continue the Last Game");
    wuzi.press("Close");
    wuzi.await_window("New Game");
    assert!(wuzi.sees("Continue").is_none());
}

#[test]
fn quitting_asks_when_the_autosave_cannot_be_written() {
    let desktop = Desktop::new();
    desktop.write(".local/share/wuzi", "a file where the folder should be");
    let mut wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.type_moves("h8");
    wuzi.keys("ctrl+q");
    wuzi.await_text("Save This Game?");
    wuzi.press("Discard");
    wuzi.await_exit();
}

#[test]
fn a_file_may_change_in_a_folder_that_a_chooser_has_shown() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    for (point, moves) in [("h8", "h8"), ("i9", "h8 i9"), ("j10", "h8 i9 j10")] {
        wuzi.type_moves(point);
        wuzi.keys("ctrl+shift+s");
        wuzi.choose_file("Save Game", &format!("{point}.wuzi"));
        wuzi.await_game(&format!("{point}.wuzi"), "the save", |game| move_text(game) == moves);
        wuzi.await_window("Wuzi");
        desktop.write("h8.wuzi", moves);
    }
}
