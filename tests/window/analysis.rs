//! The analysis panel, as it is steered and pointed at.

use crate::{
    actions::Actions,
    atspi::Role,
    desktop::{Desktop, wait_for},
    player::Wuzi,
};

const BAR: &str = "Winning chances";

/// White has to stop the open three h8–j8.
fn analyse(desktop: &Desktop) -> (Wuzi<'_>, Actions) {
    desktop.write("three.txt", "h8 h9 i8 i10 j8");
    let wuzi = Wuzi::start(desktop, "three.txt --rule renju");
    wuzi.keys("ctrl+shift+a");
    wuzi.await_text(BAR);
    (wuzi, Actions::on(desktop))
}

#[test]
fn a_search_for_a_win_has_no_chances_and_no_moves_to_pick() {
    let desktop = Desktop::new();
    let (wuzi, actions) = analyse(&desktop);
    assert!(actions.named("pick").is_enabled);
    actions.fire("query", Some("fours".into()));
    wuzi.await_text("No such win was found");
    assert!(wuzi.sees(BAR).is_none() && !actions.named("pick").is_enabled);
    wuzi.type_moves("a1");
    wuzi.await_text("A win was found");
}

#[test]
fn a_search_of_some_moves_does_not_speak_for_the_position() {
    let desktop = Desktop::new();
    let (wuzi, actions) = analyse(&desktop);
    actions.fire("query", Some("defences".into()));
    actions.fire("pick", Some("include".into()));
    wuzi.type_moves("b2");
    wuzi.await_text("Every move that was searched loses");
    wait_for("the bar to go", || wuzi.sees(BAR).is_none().then_some(()));
    actions.fire("forget-picks", None);
    wuzi.await_text(BAR);
}

#[test]
fn the_key_for_analysis_works_from_the_list_of_moves() {
    let desktop = Desktop::new();
    desktop.write("study.sgf", "(;GM[4]SZ[15];B[hh];W[hg])");
    let wuzi = Wuzi::start(&desktop, "study.sgf --rule freestyle");
    wuzi.await_text("Comment");
    wuzi.tab_to("a move of the list", |widget| widget.has_role(Role::ListItem));
    wuzi.keys("ctrl+shift+a");
    wuzi.await_words("Best moves for");
}

#[test]
fn analysis_follows_the_position_and_says_whose_chance_it_shows() {
    let desktop = Desktop::new();
    desktop.write("three.txt", "g7 h8 i6 i8 k10 j8");
    let wuzi = Wuzi::start(&desktop, "three.txt --rule freestyle");
    wuzi.keys("ctrl+shift+a");
    wuzi.await_text("Best moves for Black, with Black’s chances");
    wuzi.type_moves("o15");
    wuzi.await_text("White 100%");
    wuzi.await_words("Wins in 2 moves");
    assert_eq!(wuzi.cell("k8").name(), "k8, empty, won in 2");
    let focus = wuzi.cell("o15");
    let is_told = || focus.description().ends_with("Wins in 2 moves").then_some(());
    wait_for("the proof to be read out", is_told);
}
