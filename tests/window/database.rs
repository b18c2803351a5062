//! Collections, the list of games, a player's page, the explorer and the drill.

use std::fs;

use wuzi_core::{formats::Assumed, library::database::Location};

use crate::{
    actions::Actions,
    desktop::{Desktop, wait_for},
    player::{ARCHIVE, Wuzi},
};

const DATA: &str = ".local/share/wuzi";
const CLUB: &str = "\
(;RU[renju]PB[Ann <b>]PW[Bob]DT[2020-01-01]EV[Spring]RE[B+R];B[hh];W[hi];B[ii];W[gg];B[ih])
(;RU[renju]PB[Ann <b>]PW[Cy]DT[2021-01-01]RE[0];B[hh];W[gh];B[gg];W[aa])
(;RU[renju]PB[Bob]PW[Ann <b>]DT[2022-01-01]RE[W+R];B[hh];W[ig];B[jf])
";

/// Puts a small collection into the player's database.
pub fn stock(desktop: &Desktop) {
    desktop.write("club.sgf", CLUB);
    let paths = [desktop.path("club.sgf")];
    let mut database = Location::in_data_folder(&desktop.path(DATA)).open().unwrap();
    database
        .import((&paths, "Club"), Assumed::default(), &Default::default(), &mut |_| {})
        .unwrap();
}

#[test]
fn a_collection_is_imported_searched_exported_and_removed() {
    let desktop = Desktop::new();
    desktop.write("club.sgf", &format!("{CLUB}(;GM[3];B[aa])"));
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    assert!(!desktop.path(DATA).join("games.db").exists(), "the start must not open it");
    wuzi.keys("ctrl+g");
    wuzi.press("Collections");
    wuzi.press("Import Files…");
    wuzi.choose_file("Import Files", "club.sgf");
    wuzi.await_window("Import Games");
    wuzi.press("Import");
    wuzi.await_words("club.sgf, game 4: This is a record of another game");
    wuzi.press("Close");
    wuzi.await_window("Collections");
    wuzi.await_text("3 games");
    wuzi.press("Export");
    wuzi.choose_file("Export", "out.sgf");
    wait_for("the export", || (desktop.read("out.sgf").matches("PB[").count() == 3).then_some(()));

    wuzi.await_window("Collections");
    wuzi.keys("Escape");
    wuzi.await_text("Bob vs. Ann <b>");
    wuzi.type_text("cy");
    wuzi.await_text("1 game");
    wuzi.press("Collections");
    wuzi.press("Remove");
    wuzi.await_window("Remove the Collection?");
    wuzi.keys("alt+r");
    wuzi.await_window("Collections");
    wuzi.keys("Escape");
    wuzi.await_text("No Games Found");
}

#[test]
fn a_players_page_leads_to_their_games_and_filters_narrow_them() {
    let desktop = Desktop::new();
    stock(&desktop);
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.keys("ctrl+g");
    wuzi.await_text("3 games");
    wuzi.type_text("ANN");
    wuzi.press("Ann <b>");
    wuzi.await_text("Won 1, drawn 1, lost 0");
    wuzi.await_words("D4 Kagetsu\u{a0}(2×)");
    wuzi.press("With Black");
    wuzi.await_text("2 games");
    wuzi.press("Filters");
    wuzi.await_window("Filters");
    wait_for("the layout", || wuzi.windows().pop().filter(|dialog| dialog.is_laid_out()));
    wuzi.type_text(&format!("{}spr", "\t".repeat(7)));
    wuzi.keys("Return");
    wuzi.await_text("1 game");
    wuzi.await_window("Ann <b>");
    wuzi.await_text("With Black · spr");
}

#[test]
fn a_list_against_one_opponent_says_so_and_can_be_searched_for_another() {
    let desktop = Desktop::new();
    stock(&desktop);
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.keys("ctrl+g");
    wuzi.await_text("3 games");
    wuzi.type_text("ann");
    ["Ann <b>", "Bob"].into_iter().for_each(|name| wuzi.press(name));
    wuzi.await_text("Against Bob");
    wuzi.await_text("2 games");
    wuzi.type_text("cy");
    wuzi.await_text("Ann <b> vs. Cy");
}

fn importing(desktop: &Desktop) -> Wuzi<'_> {
    // Far more than is read before the test ends.
    desktop.write("many.sgf", &CLUB.repeat(200_000));
    let wuzi = Wuzi::start(desktop, "--mode two-players");
    wuzi.keys("ctrl+g");
    ["Collections", "Import Files…"].into_iter().for_each(|name| wuzi.press(name));
    wuzi.choose_file("Import Files", "many.sgf");
    wuzi.await_window("Import Games");
    wuzi.press("Import");
    wuzi.await_window("Collections");
    wuzi
}

#[test]
fn games_shows_a_running_import_and_can_cancel_it() {
    let desktop = Desktop::new();
    let wuzi = importing(&desktop);
    wuzi.keys("Escape");
    wuzi.await_window("Games");
    wuzi.press("Cancel");
    wuzi.await_text("The import was cancelled, and nothing was added");
    wait_for("the progress to go", || wuzi.sees("Cancel").is_none().then_some(()));
}

#[test]
fn quitting_during_an_import_is_asked_about() {
    let desktop = Desktop::new();
    let mut wuzi = importing(&desktop);
    Actions::on(&desktop).fire("quit", None);
    wuzi.await_window("Quit Now?");
    wuzi.keys("alt+q");
    wuzi.await_exit();
}

#[test]
fn the_explorer_counts_moves_opens_a_game_turned_to_match_and_drills() {
    let desktop = Desktop::new();
    stock(&desktop);
    desktop.write("lines.sgf", "(;RU[renju];B[hh];W[hg];B[ig];W[oo])");
    let wuzi = Wuzi::start(&desktop, "lines.sgf");
    wuzi.press("Explorer");
    wuzi.press("This game leaves known paths at move 4, o1");
    wuzi.await_text("2 games");
    wuzi.await_text("g7, 1 game. Black won 1, White won 0, drawn 0");
    wuzi.keys("Home");
    wuzi.await_text("3 games");
    wuzi.press("Drill");
    wuzi.await_text("Play the move that you have prepared");
    wuzi.type_moves("a1");
    wuzi.await_text("Your lines go on with h8");
    wuzi.type_moves("h8");
    wuzi.await_words("The opponent played");
    wuzi.keys("Escape");
    wuzi.await_window("Wuzi");

    wuzi.keys("Page_Down Page_Down Page_Down");
    wuzi.await_text("2 games");
    wuzi.press("Ann <b> vs. Bob. Black wins · 2020-01-01 · Spring");
    wuzi.await_moves("h8 h7 i7 g9 i8");
    wuzi.await_text("Move 3");
    wuzi.await_words("g9, 1 game");
    // Its h7 lies where h9 was, above the centre.
    let top_of = |point| wuzi.cell(point).extents_in(&wuzi.windows()[0]).1;
    wait_for("the turn", || (top_of("h7") < top_of("h8")).then_some(()));
}

#[test]
fn the_explorer_waits_for_the_end_of_a_game_and_then_counts_it() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.type_moves("a1 a2 b1 b2 c1 c2 d1 d2");
    wuzi.await_move_count(8);
    assert!(!Actions::on(&desktop).named("explore").is_enabled);
    wuzi.type_moves("e1");
    wuzi.press("Explorer");
    wuzi.await_text("1 game");
    wuzi.await_words("No other games are known");
}

#[test]
fn a_damaged_database_is_set_aside_and_the_own_games_still_show() {
    let desktop = Desktop::new();
    desktop.write(&format!("{DATA}/games.db"), &"nonsense".repeat(999));
    desktop.write(&format!("{ARCHIVE}/kept.sgf"), "(;PB[Kept];B[hh])");
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.keys("ctrl+g");
    wuzi.await_window("Could Not Read the Database");
    wuzi.press("Close");
    wuzi.await_text("Kept vs. White");
    assert_eq!(fs::metadata(desktop.path(DATA).join("games.db.damaged-1")).unwrap().len(), 7992);
}
