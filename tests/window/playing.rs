use std::fs;

use wuzi_core::{game::Ending, rules::Side};

use crate::{
    desktop::{Desktop, wait_for},
    player::{ARCHIVE, AUTOSAVE, SETTINGS, Wuzi, set_settings},
};

#[test]
fn a_game_is_won_with_the_mouse_and_goes_to_the_archive() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    let moves = "d8 a1 e8 o1 f8 a15 g8 o15 h8";
    moves.split(' ').for_each(|point| wuzi.click_beside(point, 0.0, 1.0));
    wuzi.await_moves(moves);
    wuzi.await_text("Black wins");
    wuzi.await_text("Black made five in a row");
    assert_eq!(fs::read_dir(desktop.path(ARCHIVE)).unwrap().count(), 1);
    wuzi.press("Rematch");
    wuzi.await_moves("");
}

#[test]
fn a_click_between_points_does_not_count_at_either_scale() {
    for scale in [1.0, 2.0] {
        let mut desktop = Desktop::new();
        desktop.set("GDK_SCALE", &scale.to_string());
        let wuzi = Wuzi::start(&desktop, "--mode two-players --size 9");
        wuzi.click_beside("c3", 0.44, scale);
        wuzi.click_beside("g7", 0.32, scale);
        wuzi.await_moves("g7");
    }
}

#[test]
fn the_computer_answers_every_move_until_it_has_won() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode computer --level striker --size 11");
    let mut game = wuzi.await_moves("");
    while game.outcome().is_none() {
        // No five can be made of these points.
        let harmless =
            game.position().legal_points().find(|at| at.row() % 2 == 0 && at.column() % 2 == 0);
        wuzi.type_moves(&harmless.unwrap().to_string());
        game = wuzi.await_move_count(game.position().moves().len() + 2);
    }
    wuzi.await_text("Striker wins");
}

#[test]
fn undo_while_the_computer_thinks_drops_its_move() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode computer --level guard");
    wuzi.keys("a 1 Return ctrl+z o 1 5 Return");
    let game = wuzi.await_move_count(2);
    assert_eq!(game.position().moves()[0].to_string(), "o15");
    assert!(game.position().last_point().unwrap().distance("o15".parse().unwrap()) <= 1);
    assert_eq!(game.tree().move_count(), 3, "only a1 was taken back");
}

#[test]
fn arrows_and_enter_play() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.keys("Return Right Up Return Left Left space");
    wuzi.await_moves("h8 i9 g9");
    assert!(wuzi.cell("g9").is_focused());
}

#[test]
fn a_click_on_a_forbidden_point_says_why() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players --rule renju");
    wuzi.type_moves("h8 a1 i8 c1 j9 e1 j10 g1");
    wuzi.await_move_count(8);
    wuzi.click_beside("j8", 0.0, 1.0);
    wuzi.await_text("j8 is forbidden: it makes two open threes");
    wuzi.await_move_count(8);
}

#[test]
fn resigning_and_a_new_game_ask_first() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.type_moves("h8");
    wuzi.await_moves("h8");
    wuzi.press("New Game");
    wuzi.press("Cancel");
    wuzi.await_window("Wuzi");
    wuzi.press("Resign");
    wuzi.await_text("Resign?");
    assert_eq!(wuzi.await_moves("h8").outcome(), None);
    wuzi.press("Resign");
    wuzi.await_text("White resigned");
}

#[test]
fn pausing_hides_the_board_and_running_out_of_time_loses() {
    let desktop = Desktop::new();
    set_settings(&desktop, "clock='per-move'\nmove-seconds=uint32 6");
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.keys("ctrl+p");
    wuzi.await_text("Paused");
    assert!(wuzi.sees("Board").is_none());
    wuzi.keys("Return");
    let game = wuzi.await_game(AUTOSAVE, "the end", |game| game.outcome().is_some());
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.ending(), outcome.winner()), (Ending::Time, Some(Side::White)));
}

#[test]
fn the_clock_stands_still_behind_a_dialog() {
    let desktop = Desktop::new();
    set_settings(&desktop, "clock='per-game'");
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.type_moves("a1 a2");
    for (keys, title) in [("ctrl+m", "New Game"), ("ctrl+r", "Resign?")] {
        wuzi.keys(keys);
        wuzi.await_window(title);
        wuzi.await_text("Paused");
        wuzi.keys("Escape");
        wuzi.await_window("Wuzi");
        wuzi.await_text("Black to move");
    }
    wuzi.keys("Up Return");
    wuzi.await_moves("a1 a2 a3");
}

#[test]
fn the_top_level_can_be_interrupted_and_a_hint_finds_the_win() {
    let desktop = Desktop::new();
    desktop.write("game.json", r#"{"format": "wuzi", "version": 1, "moves": ["a1", "h8", "a2", "i9", "a3", "o1", "a4", "o15"],
        "players": [{"colour": "black"}, {"colour": "white", "level": "sage"}]}"#);
    let wuzi = Wuzi::start(&desktop, "game.json");
    wuzi.keys("m 3 Return ctrl+z");
    wuzi.press("Hint");
    wuzi.await_text("Hint: try a5. Makes five in a row");
    wuzi.await_move_count(8);
}

#[test]
fn a_watched_game_pauses_and_steps() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode watch --level guard");
    wuzi.await_game(AUTOSAVE, "a move", |game| game.is_under_way());
    wuzi.press("Pause");
    wuzi.await_text("Paused");
    let before = wuzi.await_game(AUTOSAVE, "the game", |_| true).position().moves().len();
    wuzi.press("Step");
    wuzi.await_move_count(before + 1);
    wuzi.await_text("Paused");
}

#[test]
fn a_preference_is_stored_and_acts_at_once() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.type_moves("h8 a1 i8 a3 j8");
    wuzi.await_move_count(5);
    let stone = wuzi.cell("h8");
    assert_eq!(stone.name(), "h8, black");
    wuzi.keys("ctrl+comma");
    wuzi.await_window("Preferences");
    wuzi.press("Show Threats");
    wait_for("the setting", || desktop.read(SETTINGS).contains("show-threats=true").then_some(()));
    wait_for("the threat", || (stone.name() != "h8, black").then_some(()));
}

#[test]
fn the_other_windows_open_and_close_without_a_warning() {
    let desktop = Desktop::new();
    let mut wuzi = Wuzi::start(&desktop, "--mode two-players");
    for (keys, title) in [
        ("ctrl+question", "Keyboard Shortcuts"),
        ("ctrl+comma", "Preferences"),
        ("F1", "How to Play"),
        ("ctrl+m", "New Game"),
    ] {
        wuzi.keys(keys);
        wuzi.await_window(title);
        wuzi.keys("Escape");
        wuzi.await_window("Wuzi");
    }
    wuzi.keys("ctrl+q");
    wuzi.await_exit();
}

#[test]
fn the_question_of_resigning_goes_when_the_game_ends_under_it() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.type_moves("a1 a2 b1 b2 c1 c2 d1 d2");
    wuzi.await_move_count(8);
    let last = wuzi.cell("e1");
    wuzi.keys("ctrl+r");
    wuzi.await_window("Resign?");
    last.activate();
    wuzi.await_window("Wuzi");
    wuzi.await_text("Black wins");
}
