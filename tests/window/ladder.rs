//! Opponents, the end of a game, and a head start.

use wuzi_core::rules::Side;

use crate::{
    actions::Actions,
    desktop::{Desktop, wait_for},
    player::{AUTOSAVE, Wuzi, set_settings},
};

const ABOUT_TO_WIN: &str = r#"{"format": "wuzi", "version": 1, "rated": true,
    "players": [{"colour": "black"}, {"colour": "white", "level": "sprout"}],
    "moves": ["h8", "a1", "i8", "a2", "j8", "a3", "k8", "o15"]}"#;

#[test]
fn a_win_shows_the_rating_and_leads_to_the_next_level_and_to_a_tick() {
    let desktop = Desktop::new();
    desktop.write(AUTOSAVE, ABOUT_TO_WIN);
    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.await_text("Sprout, level 1");
    wuzi.press("Continue");
    wuzi.await_window("Wuzi");
    wuzi.type_moves("l8");
    wuzi.await_words("Your rating: 7");
    wuzi.press("Next: Novice, level 2");
    let game = wuzi.await_moves("");
    assert_eq!(game.seats.player(Side::White).level(), Some("novice"));
    wuzi.press("Mode");
    wuzi.await_text("Sprout, level 1, beaten");
    assert!(wuzi.await_text("Start").description().starts_with("Play the Computer, Novice"));
    wuzi.press("Games");
    wuzi.await_text("You won, 9 moves");
}

#[test]
fn a_game_with_a_move_taken_back_says_why_it_is_unrated() {
    let desktop = Desktop::new();
    desktop.write(AUTOSAVE, ABOUT_TO_WIN);
    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.press("Continue");
    wuzi.await_window("Wuzi");
    wuzi.keys("ctrl+z");
    let focus = wuzi.cell("h8");
    wait_for("the news", || focus.description().starts_with("Taken back").then_some(()));
    wuzi.keys("ctrl+y");
    wuzi.type_moves("l8");
    wuzi.await_text("Unrated: a move was taken back");
}

#[test]
fn a_hurried_level_moves_and_the_game_is_no_longer_rated() {
    let desktop = Desktop::new();
    set_settings(&desktop, "clock='per-move'\nmove-seconds=uint32 600\npace='slow'");
    let wuzi = Wuzi::start(&desktop, "--mode computer --level sage");
    wuzi.type_moves("h8");
    let actions = Actions::on(&desktop);
    wait_for("the thinking", || actions.named("move-now").is_enabled.then_some(()));
    actions.fire("move-now", None);
    assert!(!wuzi.await_move_count(2).is_rated);
}

#[test]
fn a_head_start_is_chosen_in_the_options() {
    let desktop = Desktop::new();
    set_settings(&desktop, "clock='per-game'");
    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    assert!(wuzi.sees("Rule: Freestyle").is_none());
    wuzi.keys("shift+Tab space");
    wuzi.await_text("Rule: Freestyle");
    wuzi.press("Head Start");
    wuzi.await_words("10 min + 5 s · Head Start");
    wuzi.press("Start");
    let game = wuzi.await_game(AUTOSAVE, "the game", |game| game.has_odds());
    assert_eq!(game.start().board().stones().count(), 2);
    assert!(game.time_left(Side::Black) > game.time_left(Side::White));
}
