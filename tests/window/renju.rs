//! Renju's tournament openings, at the board.

use wuzi_core::{game::Ending, rules::Side};

use crate::{
    actions::Actions,
    desktop::{Desktop, wait_for},
    fake,
    player::{AUTOSAVE, Wuzi, set_settings},
};

#[track_caller]
fn await_cell(wuzi: &Wuzi, name: &str) {
    let (point, _) = name.split_once(',').unwrap();
    wait_for(name, || (wuzi.cell(point).name() == name).then_some(()));
}

#[test]
fn soosyrv_is_played_by_keyboard_through_a_kill_and_then_replayed() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players --opening soosyrv-8");
    wuzi.type_moves("h8 h9 h11");
    wuzi.await_words("inside the central 5×5");
    wuzi.type_moves("h6");
    wuzi.await_words("D11 Zuisei");
    wuzi.await_text("Swap to Black");
    wuzi.keys("shift+Tab Return");
    wuzi.await_words("Player 2 swapped to Black");
    wuzi.type_moves("h10");
    wuzi.await_text("Declare");
    wuzi.keys("9 9 Return ctrl+a 3 Return");
    wuzi.await_text("Keep Black");
    wuzi.keys("Return");
    wuzi.await_words("Offer fifth move 1 of 3");
    wuzi.type_moves("i8 g8");
    wuzi.await_words("g8 mirrors offer A on i8");
    assert_eq!(wuzi.cell("g8").name(), "g8, empty, not allowed now");
    drop(wuzi);

    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.press("Continue");
    wuzi.await_window("Wuzi");
    wuzi.await_words("Offer fifth move 2 of 3");
    wuzi.type_moves("i7 i9");
    await_cell(&wuzi, "i9, empty, offer C");
    wuzi.click_beside("i7", 0.0, 1.0);
    wuzi.await_words("Player 1 picked i7");
    wuzi.type_moves("g9");
    wuzi.press("Pass");
    wuzi.await_text("Black passed");
    wuzi.press("Pass");
    wuzi.await_game(AUTOSAVE, "the draw", |game| {
        game.outcome().is_some_and(|it| it.ending() == Ending::Passes)
    });
    wuzi.keys("Home Page_Down Page_Down Page_Down Page_Down");
    wuzi.await_words("Player 1 declared 3\nPlayer 2 kept Black\nPlayer 2 offered A");
    await_cell(&wuzi, "i7, empty, offer B, a next move");
}

#[test]
fn a_named_opening_starts_a_game_that_the_computer_plays_on() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.press("Learn");
    wuzi.press("The 26 Openings");
    wuzi.press("D4 Kagetsu: h8, h9, i9");
    wuzi.await_window("Wuzi");
    wuzi.await_words("swapped to Black");
    wuzi.type_moves("g7");
    wuzi.await_words("Pick the lettered stone");
    let game = wuzi.await_game(AUTOSAVE, "two offers", |game| game.course().offers().count() == 2);
    assert!(game.seats.player(Side::White).is_person());
    wuzi.type_moves("b");
    let picked = wuzi.await_move_count(5).position().last_point();
    assert_eq!(picked, game.course().offers().nth(1));
}

#[test]
fn ten_offers_can_be_chosen_in_a_narrow_window() {
    let desktop = Desktop::new();
    set_settings(&desktop, "window-width=360\nwindow-height=440");
    let wuzi = Wuzi::start(&desktop, "--mode two-players --opening taraguchi-10");
    for (point, answer) in [("h8", "Keep White"), ("h9", "Keep Black"), ("j10", "Keep White")] {
        wuzi.type_moves(point);
        wuzi.press(answer);
        wait_for("the answer", || wuzi.sees(answer).is_none().then_some(()));
    }
    wuzi.type_moves("k11");
    let (button, window) = (wuzi.await_text("Offer Ten"), wuzi.windows().remove(0));
    wait_for("the button to be in view", || {
        let (_, top, _, height) = button.extents_in(&window);
        (height > 0 && top + height <= window.extents().3).then_some(())
    });
}

#[test]
fn the_computer_says_which_offer_it_has_picked() {
    let desktop = Desktop::new();
    let game = r#"{"format": "wuzi", "version": 1, "rule": "renju",
        "players": [{"colour": "black"}, {"colour": "white", "level": "student"}],
        "opening": {"rule": "rif", "choices": ["white", "offer g9"]},
        "moves": ["h8", "h9", "j10", "i9"]}"#;
    desktop.write("offers.wuzi", game);
    let wuzi = Wuzi::start(&desktop, "offers.wuzi");
    wuzi.type_moves("g7");
    wuzi.await_move_count(6);
    wuzi.await_words("Student picked g");
}

#[test]
fn foul_marks_can_be_hidden_from_the_screen_reader_too() {
    let desktop = Desktop::new();
    set_settings(&desktop, "hide-fouls=true");
    let wuzi = Wuzi::start(&desktop, "--mode two-players --rule renju");
    wuzi.type_moves("h8 a1 i8 a2 j9 a3 j10 a4");
    await_cell(&wuzi, "a4, white, last move");
    assert_eq!(wuzi.cell("j8").name(), "j8, empty");
    Actions::on(&desktop).fire("resign", None);
    wuzi.await_window("Resign?");
    wuzi.press("Resign");
    await_cell(&wuzi, "j8, empty, forbidden");
}

#[test]
fn another_engine_is_told_its_own_clock() {
    let desktop = Desktop::new();
    let path = fake::engine(&desktop.path(""), "echo 0,0");
    let keys = "level='engine:Fake'\nclock='per-game'\ngame-minutes=uint32 2";
    set_settings(&desktop, &format!("engines=[('Fake', {path:?})]\n{keys}"));
    let wuzi = Wuzi::start(&desktop, "--mode computer");
    wuzi.type_moves("h8");
    wuzi.await_moves("h8 a15");
    let told = |key| {
        let value = |line: &str| line.strip_prefix(key)?.trim().parse::<u32>().ok();
        wait_for(key, || desktop.read("infos").lines().rev().find_map(value))
    };
    assert_eq!(told("INFO timeout_match"), 120_000);
    assert!((1..=120_000).contains(&told("INFO time_left")));
}
