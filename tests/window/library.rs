//! A study as a tournament player and a teacher use it.

use std::fs;

use wuzi_core::{
    game::Outcome,
    rules::{Rule, Side},
};

use crate::{
    actions::Actions,
    atspi::Accessible,
    desktop::{Desktop, wait_for},
    fake,
    player::{ARCHIVE, AUTOSAVE, PROGRAM, Wuzi, set_settings},
};

pub const PROBLEM_SET: &str = r#"{"format": "wuzi-problems", "version": 1, "sets": [{"name": "Set", "problems": [
    {"rule": "freestyle", "size": 15, "black": "a1 b1 c1 d1", "white": "h8 o15 o3", "to_move": "white",
     "theme": "block-four", "solution": "e1"}]}]}"#;

const LIBRARY: &str =
    "(;RU[renju];B[hh];W[ig];B[ii];W[ji]C[Then j9 wins](;B[gg])(;B[jg]C[Sure win]))";

fn study<'a>(desktop: &'a Desktop, record: &str) -> (Wuzi<'a>, Actions) {
    desktop.write("study.sgf", record);
    let wuzi = Wuzi::start(desktop, "study.sgf");
    wuzi.await_text("Comment");
    (wuzi, Actions::on(desktop))
}

fn search(wuzi: &Wuzi, words: &str) {
    wuzi.keys("ctrl+f");
    // GTK drops the keys that come before the bar's first frame.
    let is_ready = |it: &Accessible| it.name() == "Find in Comments" && it.is_laid_out();
    wait_for("the search field", || wuzi.find(is_ready));
    wuzi.type_text(words);
}

fn await_file(desktop: &Desktop, name: &str) -> Vec<u8> {
    wait_for(name, || fs::read(desktop.path(name)).ok())
}

#[test]
fn a_mirrored_position_shows_what_the_library_has_and_undo_takes_back_the_edit() {
    let desktop = Desktop::new();
    let (wuzi, _) = study(&desktop, LIBRARY);
    wuzi.keys("Home");
    wuzi.type_moves("h8 g9 g7 f7");
    wuzi.await_text("Then f9 wins");
    assert_eq!(wuzi.cell("f9").name(), "f9, empty, a next move");
    wuzi.keys("ctrl+z ctrl+z ctrl+z");
    wuzi.await_game(AUTOSAVE, "the undo", |game| game.tree().move_count() == 6);
    search(&wuzi, "SURE");
    wuzi.await_text("Black played j9");
}

#[test]
fn a_guessed_rule_is_shown_as_one_and_confirmed_before_the_analysis() {
    let desktop = Desktop::new();
    let (wuzi, _) = study(&desktop, "(;5A[];B[hh])");
    wuzi.await_text("Renju (a guess), 15×15");
    wuzi.press("Analysis");
    wuzi.await_window("Under Which Rule?");
    wuzi.keys("Return");
    wuzi.await_text("Best moves for White, with White’s chances");
    wuzi.await_text("Renju, 15×15");
    wuzi.keys("ctrl+n");
    wuzi.await_move_count(0);
    assert!(!desktop.path(ARCHIVE).exists());
}

#[test]
fn a_game_is_entered_from_a_score_sheet() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode computer --rule renju");
    Actions::on(&desktop).fire("new-study", None);
    wuzi.await_text("Comment");
    wuzi.type_moves("h8 i9 j10");
    wuzi.await_move_count(3);
    wuzi.keys("ctrl+i");
    wuzi.await_window("Details");
    wuzi.type_text("Ann\tBob\tCup\t3\t1999");
    wuzi.keys("Return");
    let game = wuzi.await_game(AUTOSAVE, "the details", |game| game.date.is_some());
    assert_eq!(
        (game.details().names, game.round.as_deref()),
        (["Ann".into(), "Bob".into()], Some("3"))
    );
    assert_eq!(
        (game.start().rule(), game.outcome().and_then(Outcome::winner)),
        (Rule::Renju, None::<Side>)
    );
}

#[test]
fn every_defence_is_marked_and_a_line_becomes_a_variation() {
    let desktop = Desktop::new();
    let (wuzi, actions) = study(&desktop, "(;RU[0];B[hh];W[ig];B[jh];W[hg];B[kh])");
    wuzi.press("Analysis");
    wuzi.await_text("Add as a Variation");
    actions.fire("query", Some("defences".into()));
    wuzi.await_words("Moves that hold so far");
    assert_eq!(
        ["i8", "a1"].map(|it| wuzi.cell(it).name()),
        ["i8, empty, holds", "a1, empty, lost in 2"]
    );
    wuzi.press("Add as a Variation");
    wuzi.await_game(AUTOSAVE, "the line", |game| game.tree().move_count() > 6);
}

#[test]
fn an_added_engine_that_knows_only_the_basic_commands_is_the_analyser() {
    let desktop = Desktop::new();
    let engine = fake::engine(&desktop.path(""), "echo MESSAGE sure; echo 0,0");
    set_settings(&desktop, &format!("engines=[('Fake', {engine:?})]\nanalyser='Fake'"));
    let (wuzi, _) = study(&desktop, LIBRARY);
    wuzi.press("Analysis");
    wuzi.await_text("sure");
    wuzi.await_text("a15");
}

#[test]
fn a_board_that_is_turned_takes_a_click_where_the_point_is_seen() {
    let desktop = Desktop::new();
    let (wuzi, actions) = study(&desktop, "(;RU[0];B[hh])");
    let left = |point| wuzi.cell(point).extents().0;
    actions.fire("turn", None);
    wait_for("the turn", || (left("a15") > left("h8")).then_some(()));
    wuzi.click_beside("b14", 0.0, 1.0);
    wuzi.await_moves("h8 b14");
}

#[test]
fn a_diagram_is_exported() {
    let desktop = Desktop::new();
    let (wuzi, actions) = study(&desktop, LIBRARY);
    actions.fire("diagram", None);
    wuzi.await_layout("Diagram");
    wuzi.type_text("Black wins");
    wait_for("the caption", || wuzi.find(|it| it.text().as_deref() == Some("Black wins")));
    wuzi.press("Move Numbers");
    let is_focused = |it: &Accessible| it.is_button_named("Move Numbers") && it.is_focused();
    wait_for("the focus to leave the fields that are turned off", || wuzi.find(is_focused));
    wuzi.press("Export");
    wuzi.choose_file("Export", "diagram.png");
    let picture = await_file(&desktop, "diagram.png");
    let width = u32::from_be_bytes(picture[16..20].try_into().unwrap());
    assert_eq!(width, 9 * 80, "eight lines, their margins and their numbers");
}

#[test]
fn a_position_becomes_a_problem_that_is_printed_handed_on_and_solved() {
    let teacher = Desktop::new();
    let (wuzi, actions) = study(&teacher, "(;RU[0];B[ao];W[aa];B[bo];W[oa];B[co];W[om];B[do])");
    actions.fire("make-problem", None);
    wuzi.await_text("Block a Four: e1");
    wuzi.press("Add");
    wuzi.await_words("Added to");
    actions.fire("make-problem", None);
    wuzi.await_text("Block a Four: e1");
    wuzi.press("Add");
    wuzi.await_words("has this problem already");
    actions.fire("puzzles", None);
    wuzi.press("My Problems");
    for (button, name) in [("Print to PDF", "set.pdf"), ("Save for Pupils", "set.wuzi")] {
        wuzi.press(button);
        wuzi.choose_file("Export", name);
        await_file(&teacher, name);
    }
    assert!(await_file(&teacher, "set.pdf").starts_with(b"%PDF"));

    let pupil = Desktop::new();
    pupil.write("set.wuzi", &teacher.read("set.wuzi"));
    let wuzi = Wuzi::launch(&pupil, &["set.wuzi"], "My Problems");
    wuzi.press("Problem 1");
    wuzi.await_text("Problem 1 of 1");
    wuzi.type_moves("e1");
    wuzi.press("Finish");
    wuzi.await_text("Done");
    wuzi.press("Delete the Set");
    wuzi.await_window("Puzzles");
    wuzi.press("Restore");
    wuzi.await_window("My Problems");
    wuzi.await_text("Problem 1");
}

#[test]
fn a_picture_shows_the_board_as_it_is_turned_and_labelled() {
    let picture = |record, is_turned| {
        let desktop = Desktop::new();
        let (wuzi, actions) = study(&desktop, record);
        if is_turned {
            actions.fire("turn", None);
        }
        actions.fire("export", None);
        wuzi.press("PNG");
        wuzi.choose_file("Export", "board.png");
        await_file(&desktop, "board.png")
    };
    let plain = picture("(;B[aa]C[Note])", false);
    assert!(plain != picture("(;B[aa]C[Note])", true));
    assert!(plain != picture("(;B[aa]C[Note]LB[cc:A])", false));
}

#[test]
fn the_next_game_takes_the_keyboard_from_a_search() {
    let desktop = Desktop::new();
    let (wuzi, _) = study(&desktop, LIBRARY);
    search(&wuzi, "SURE");
    wuzi.await_text("Black played j9");
    desktop.write("next.sgf", "(;RU[renju];B[aa]C[A note])");
    assert!(desktop.command(PROGRAM, &["next.sgf"]).status().unwrap().success());
    wuzi.await_moves("a15");
    wuzi.keys("End");
    wuzi.type_moves("c3");
    wuzi.await_moves("a15 c3");
}
