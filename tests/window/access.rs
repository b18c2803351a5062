use std::process::Command;

use crate::{
    desktop::{Desktop, wait_for},
    player::{Wuzi, set_settings},
};

#[test]
fn a_whole_game_is_played_through_at_spi_alone() {
    let desktop = Desktop::new();
    set_settings(&desktop, "rule='renju'");
    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.press("Two Players");
    wuzi.press("Start");
    wuzi.await_window("Wuzi");

    let focus = wuzi.cell("h8");
    let hear = |news: &str| wait_for(news, || focus.description().contains(news).then_some(()));
    let play = |point: &str, news: &str| {
        wuzi.cell(point).activate();
        hear(news);
    };
    play("h8", "Black played h8. White to move");
    assert_eq!(focus.name(), "h8, black, last move");
    assert!(focus.is_focused());
    for point in ["a1", "i8", "a2", "j9", "a3", "j10", "a4"] {
        play(point, &format!("played {point}"));
    }
    assert_eq!(
        ["h8", "a1", "b1", "j8"].map(|point| wuzi.cell(point).name()),
        ["h8, black", "a1, white", "b1, empty", "j8, empty, forbidden"]
    );
    play("j8", "j8 is forbidden: it makes two open threes");
    play("a1", "a1 is already occupied");
    play("o15", "Black played o15");
    play("a5", "White played a5. White made five in a row. White wins");
}

#[test]
fn tab_leaves_the_board_in_one_step_and_typing_a_point_comes_back() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.keys("Tab");
    let hint = wuzi.await_text("Hint");
    wait_for("the focus on Hint", || hint.is_focused().then_some(()));
    wuzi.type_moves("c3");
    wuzi.await_moves("c3");
}

#[test]
fn on_small_cells_the_first_tap_aims_and_the_second_plays() {
    let mut desktop = Desktop::new();
    // Xvfb has no touch screen, so a preloaded library has GDK call its pointer one.
    desktop.write("touch.rs", r#"#[no_mangle] extern "C" fn gdk_device_get_source() -> i32 { 3 }"#);
    let built = Command::new("rustc")
        .args(["--crate-type=cdylib", "touch.rs"])
        .current_dir(desktop.path(""))
        .status();
    assert!(built.unwrap().success());
    desktop.set("LD_PRELOAD", desktop.path("libtouch.so").to_str().unwrap());
    let wuzi = Wuzi::start(&desktop, "--mode two-players --size 19");
    ["c3", "d4", "d4"].into_iter().for_each(|point| wuzi.click_beside(point, 0.0, 1.0));
    wuzi.await_moves("d4");
}

#[test]
fn the_window_and_the_cores_errors_speak_the_users_language() {
    let mut desktop = Desktop::new();
    let locale = desktop.path("ru_RU.UTF-8");
    let arguments = ["-i", "ru_RU", "-f", "UTF-8", locale.to_str().unwrap()];
    assert!(desktop.command("localedef", &arguments).status().unwrap().success());
    desktop.set("LOCPATH", desktop.path("").to_str().unwrap());
    desktop.set("LANG", "ru_RU.UTF-8");
    desktop.write("bad.txt", "h8 h8");

    let wuzi = Wuzi::launch(&desktop, &["bad.txt"], "Не удалось открыть «bad.txt»");
    wuzi.await_text("Ход 2: Пункт h8 уже занят");
    wuzi.press("Закрыть");
    wuzi.await_text("С ботом");
}
