use wuzi_core::rules::Side;

use crate::{
    desktop::{Desktop, wait_for},
    player::{PROGRAM, Wuzi, set_settings},
};

#[test]
fn enter_starts_a_game_against_the_computer_with_black() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.keys("Return");
    wuzi.await_window("Wuzi");
    wuzi.type_moves("h8");
    let seats = wuzi.await_move_count(2).seats;
    assert_eq!(Side::BOTH.map(|side| seats.player(side).level().is_some()), [false, true]);
}

#[test]
fn the_start_dialog_remembers_the_last_choice() {
    let desktop = Desktop::new();
    let mut wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.press("Two Players");
    wuzi.press("Start");
    wuzi.await_window("Wuzi");
    wuzi.keys("ctrl+q");
    wuzi.await_exit();
    drop(wuzi);

    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.keys("Return");
    wuzi.await_window("Wuzi");
    wuzi.type_moves("h8 a1");
    wuzi.await_moves("h8 a1");
}

#[test]
fn closing_the_start_dialog_keeps_the_game() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.type_moves("h8");
    wuzi.press("Mode");
    wuzi.await_window("New Game");
    wuzi.keys("Escape");
    wuzi.await_window("Wuzi");
    wuzi.type_moves("i9");
    wuzi.await_moves("h8 i9");
}

#[test]
fn the_computer_opens_when_the_settings_give_the_person_white() {
    let desktop = Desktop::new();
    set_settings(&desktop, "colour='white'");
    let wuzi = Wuzi::start(&desktop, "--mode computer");
    wuzi.await_move_count(1);
    wuzi.await_text("Your turn");
}

#[test]
fn the_size_of_the_window_is_remembered_down_to_360_pixels() {
    let desktop = Desktop::new();
    let has_size = |size: &str| {
        desktop
            .xdotool(&["getactivewindow", "getwindowgeometry"])
            .filter(|seen| seen.contains(size))
    };
    let mut wuzi = Wuzi::start(&desktop, "--mode watch");
    desktop.xdotool(&["getactivewindow", "windowsize", "%1", "360", "600"]).unwrap();
    let board = wuzi.await_text("Board");
    wait_for("a narrow board", || (board.extents().2 <= 360).then_some(()));
    wuzi.keys("ctrl+q");
    wuzi.await_exit();
    drop(wuzi);

    let _wuzi = Wuzi::start(&desktop, "--mode watch");
    wait_for("the same size", || has_size("360x600"));
}

#[test]
fn a_bad_option_is_one_line_of_error() {
    let desktop = Desktop::new();
    for (arguments, cause) in [
        (&["--mode", "solo"][..], "no mode “solo”"),
        (&["--mode", "watch", "--size", "4"], "from 5 to 22"),
        (&["--mode", "computer", "--level", "none"], "no level “none”"),
        (&["--rule", "renju"], "need --mode"),
    ] {
        let output = desktop.command(PROGRAM, arguments).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && error.contains(cause) && error.lines().count() == 1,
            "{error}"
        );
    }
}
