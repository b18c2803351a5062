use wuzi_core::{
    formats::Stored,
    game::{Choice, Ending},
    players::Roster,
    rules::Side,
};

use crate::{
    desktop::{Desktop, wait_for},
    player::{AUTOSAVE, Wuzi, set_settings},
};

const PLAYERS: &str = ".local/share/wuzi/players.json";

#[test]
fn swap2_survives_a_kill_and_the_names_follow_the_seats() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players --opening swap2");
    wuzi.await_words("Place three stones");
    wuzi.type_moves("h8 h9 j10");
    wuzi.press("Add Two");
    wuzi.await_words("Add a white and a black stone");
    wuzi.type_moves("g7");
    wuzi.await_moves("h8 h9 j10 g7");
    drop(wuzi);

    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.press("Continue");
    wuzi.await_window("Wuzi");
    wuzi.await_text("Player 2 to move");
    wuzi.type_moves("k8");
    wuzi.await_text("Player 1 picks a colour");
    wuzi.keys("Tab Return");
    wuzi.await_text("Player 2 has Black, and Player 1 has White");
    wuzi.type_moves("i9");
    let game = wuzi.await_moves("h8 h9 j10 g7 k8 i9");
    assert_eq!(
        game.course().choices().map(|(it, _)| it).collect::<Vec<_>>(),
        [Choice::AddTwo, Choice::White]
    );
}

#[test]
fn the_computer_opens_swap2_and_plays_on_after_the_choice() {
    let desktop = Desktop::new();
    set_settings(&desktop, "colour='white'");
    let wuzi = Wuzi::start(&desktop, "--mode computer --opening swap2");
    wuzi.press("Take Black");
    let game = wuzi.await_move_count(4);
    assert!(game.seats.player(Side::Black).is_person());
    wuzi.await_text("You play Black from here on");
}

#[test]
fn a_draw_is_declined_and_then_agreed() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.type_moves("h8");
    wuzi.keys("ctrl+d");
    wuzi.press("Decline");
    wuzi.await_text("Black declines the draw");
    wuzi.type_moves("h9");
    wuzi.keys("ctrl+d");
    wuzi.press("Accept");
    wuzi.await_game(AUTOSAVE, "the draw", |game| {
        game.outcome().is_some_and(|it| it.ending() == Ending::Agreed)
    });
}

#[test]
fn a_new_player_cannot_take_the_guests_name() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.press("Players");
    wuzi.press("Add Player");
    wuzi.await_window("New Player");
    wuzi.type_text("guest");
    wuzi.await_text("Another player has this name");
    wuzi.keys("Return");
    wuzi.type_text("s");
    wuzi.keys("Return");
    wuzi.await_window("Players");
    wuzi.await_text("guests");
}

#[test]
fn two_new_players_get_ratings_and_their_rematch_keeps_the_score() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.press("Players");
    for name in ["<b>&First", "Second"] {
        wuzi.await_window("Players");
        wuzi.press("Add Player");
        wuzi.await_window("New Player");
        wuzi.type_text(name);
        wuzi.keys("Return");
    }
    wuzi.await_window("Players");
    wuzi.keys("Escape");
    wuzi.await_window("New Game");
    wuzi.press("Two Players");
    wuzi.press("Start");
    wuzi.await_window("Wuzi");
    wuzi.type_moves("a1 a2 b1 b2 c1 c2 d1 d2 e1");
    wuzi.await_text("<b>&First wins");
    wuzi.await_words("Second: rating");
    let ratings = wait_for("the ratings", || {
        let roster = Roster::read(desktop.read(PLAYERS).as_bytes()).ok()?;
        let rating = |id| roster.results(Some(id)).rating.points();
        Some(roster.profiles().map(|it| rating(it.id())).collect::<Vec<_>>())
    });
    assert!(ratings[0] > ratings[1]);
    wuzi.press("Rematch");
    wuzi.await_text("Second to move");
    assert_eq!(wuzi.await_moves("").series().wins, [0, 1]);
}

#[test]
fn a_damaged_file_of_players_is_set_aside() {
    let desktop = Desktop::new();
    desktop.write(PLAYERS, "{");
    let wuzi = Wuzi::launch(&desktop, &[], "Could Not Read the Players");
    wuzi.press("Close");
    wuzi.await_window("New Game");
    assert_eq!(desktop.read(".local/share/wuzi/players.damaged-1"), "{");
}
