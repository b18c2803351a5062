//! The crashes and lost games that only the real window can show.

use std::fs;

use crate::{
    desktop::{Desktop, wait_for},
    player::{ARCHIVE, Wuzi, move_text, set_settings},
};

const GAME: &str = r#"{"format": "wuzi", "version": 1, "moves": ["h8"]}"#;

#[test]
fn a_timed_game_is_saved_and_the_clock_stands_still_behind_each_chooser() {
    let desktop = Desktop::new();
    set_settings(&desktop, "clock='per-game'");
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.type_moves("h8");
    for (keys, title) in [("ctrl+o", "Open Game"), ("ctrl+shift+s", "Save Game")] {
        wuzi.keys(keys);
        wuzi.await_window(title);
        wuzi.await_text("Paused");
        wuzi.press("Cancel");
        wuzi.await_window("Wuzi");
        wuzi.await_text("White to move");
    }
    wuzi.keys("ctrl+s");
    wuzi.choose_file("Save Game", "timed.json");
    wuzi.await_game("timed.json", "the saved game", |game| game.time_control.is_some());
    wuzi.await_text("White to move");
}

#[test]
fn my_games_lists_a_finished_game_and_a_long_collection_scrolls() {
    let desktop = Desktop::new();
    let records = (1..=300).map(|number| format!("(;PB[Player {number}];B[hh])"));
    desktop.write("many.sgf", &records.collect::<String>());
    let wuzi = Wuzi::launch(&desktop, &["many.sgf"], "Choose a Game");
    wuzi.await_text("Player 1 vs. White");
    wuzi.keys("Page_Down Page_Down Page_Down End");
    wuzi.await_text("Player 300 vs. White");
    wuzi.keys("Return");
    wuzi.await_window("Wuzi");
    wuzi.type_moves("a1 h9 a2 h10 a3 h11 a4 h12");
    wuzi.await_text("Player 300 wins");
    wuzi.keys("ctrl+n");
    wuzi.await_move_count(0);
    wuzi.keys("ctrl+g");
    wuzi.await_window("Games");
    wuzi.await_text("Player 300 wins, 9 moves");
}

#[test]
fn escape_at_launch_shows_a_board_or_the_unfinished_game_and_ctrl_q_quits() {
    let desktop = Desktop::new();
    set_settings(&desktop, "mode='two-players'");
    for (point, moves) in [("h8", "h8"), ("i9", "h8 i9")] {
        let wuzi = Wuzi::launch(&desktop, &[], "New Game");
        wuzi.keys("Escape");
        wuzi.await_window("Wuzi");
        wuzi.type_moves(point);
        wuzi.await_moves(moves);
    }
    let mut wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.keys("ctrl+q");
    wuzi.await_exit();
}

#[test]
fn a_game_that_cannot_be_filed_stays_on_the_board_until_it_is_saved() {
    let desktop = Desktop::new();
    desktop.write(ARCHIVE, "a file where the folder should be");
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.type_moves("h8 i9 j10");
    wuzi.keys("ctrl+n");
    wuzi.await_window("Start a New Game?");
    wuzi.keys("Return");
    wuzi.await_window("Save This Game?");
    wuzi.await_moves("h8 i9 j10");
    wuzi.keys("Return");
    wuzi.choose_file("Save Game", "kept.wuzi");
    wuzi.await_moves("");
    wuzi.await_game("kept.wuzi", "the saved game", |game| move_text(game) == "h8 i9 j10");
}

#[test]
fn save_asks_before_it_overwrites_a_change_made_outside() {
    let desktop = Desktop::new();
    desktop.write("game.json", GAME);
    let wuzi = Wuzi::start(&desktop, "game.json");
    wuzi.type_moves("i9");
    let changed = GAME.replace("h8", "a1");
    desktop.write("game.json", &changed);
    wuzi.keys("ctrl+s");
    wuzi.await_window("Overwrite the File?");
    assert_eq!(desktop.read("game.json"), changed);
    wuzi.press("Overwrite");
    wuzi.await_game("game.json", "the save", |game| move_text(game) == "h8 i9");
}

#[test]
fn progress_that_another_program_makes_meanwhile_is_kept() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.press("Puzzles");
    wuzi.press("Train");
    wuzi.await_window("Train");
    let path = ".local/share/wuzi/progress.json";
    desktop.write(path, r#"{"format": "wuzi-progress", "version": 1, "lessons": ["five"]}"#);
    wuzi.press("Solution");
    let read = || fs::read_to_string(desktop.path(path)).ok();
    let progress = wait_for("the grade", || read().filter(|it| it.contains("\"tried\": 1")));
    assert!(progress.contains("\"five\""), "{progress}");
}
