//! A tournament's games on the board, and its files.

use std::fs;

use wuzi_core::{
    session::Command,
    tournament::{Fixture, Score, Tournament},
};

use crate::app::controller::{
    Next,
    testing::{Rig, moves},
};

fn fixture(tournament: &Tournament, number: usize) -> Next {
    Next::Fixture(Fixture { tournament: tournament.id.clone(), number })
}

fn score(rig: &Rig, tournament: &Tournament, number: usize) -> Option<Score> {
    let kept = rig.tournaments().read(&tournament.id).unwrap().unwrap();
    kept.result(number).map(|entry| entry.score)
}

#[test]
fn a_game_that_was_left_goes_on_where_it_stood_and_only_its_first_result_counts() {
    let mut rig = Rig::started();
    let tournament = rig.add_tournament(2);
    rig.send(fixture(&tournament, 0));
    rig.play("a1 a2");
    rig.send(fixture(&tournament, 1));
    rig.play("h8");
    rig.restart();
    assert_eq!(rig.workspace().unfinished_games(&tournament.id), [0, 1]);
    rig.send(fixture(&tournament, 1));
    rig.play("h9");
    assert!(moves(rig.game()) == "h8 h9" && rig.game().is_rated);

    rig.send(fixture(&tournament, 0));
    rig.play("b1 b2 c1 c2 d1 d2 e1");
    rig.send(Command::Undo);
    rig.play("o15 e2");
    assert_eq!([0, 1].map(|it| score(&rig, &tournament, it)), [Some(Score::FirstWins), None]);
    assert_eq!(rig.my_games().len(), 2);

    rig.tournaments().change(&tournament.id, |it| it.type_in(0, None)).unwrap();
    rig.send(fixture(&tournament, 0));
    assert!(rig.game().is_blank());
}

#[test]
fn a_game_outlives_its_tournament_without_bringing_it_back() {
    let mut rig = Rig::started();
    let tournament = rig.add_tournament(1);
    rig.send(fixture(&tournament, 0));
    rig.tournaments().delete(&tournament.id).unwrap();
    rig.play("h8");
    rig.resign();
    assert!(rig.tournaments().all().0.is_empty());
    assert!(!rig.read("data/current.json").contains("unreported"));
}

#[test]
fn a_game_file_cannot_lead_to_a_file_outside_the_folder() {
    let mut rig = Rig::started();
    rig.add_tournament(1);
    rig.write("data/notes.json", "Mine");
    let game = r#"{"format": "wuzi", "version": 1, "moves": ["h8"],
        "tournament": {"id": "../notes", "game": 0}}"#;
    rig.write("game.wuzi", game);
    rig.open(&rig.path("game.wuzi"));
    rig.resign();
    assert!(rig.game().is_counted && rig.read("data/notes.json") == "Mine");
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone_while_its_result_waits() {
    let mut rig = Rig::started();
    let tournament = rig.add_tournament(1);
    rig.send(fixture(&tournament, 0));
    let path = format!("data/tournaments/{}.json", tournament.id);
    let (known, newer) = (rig.read(&path), r#"{"format": "wuzi-tournament", "version": 2}"#);
    rig.write(&path, newer);
    rig.write("data/tournaments/torn.json", &known[..known.len() / 2]);
    rig.play("h8");
    rig.resign();
    let (all, troubles) = rig.tournaments().all();
    assert_eq!((all.len(), troubles.len()), (0, 2));
    assert!(rig.tournaments().delete(&tournament.id).is_err() && rig.read(&path) == newer);
    assert!(fs::exists(rig.path("data/tournaments/torn.damaged-1")).unwrap());

    rig.write(&path, &known);
    rig.restart();
    assert_eq!(score(&rig, &tournament, 0), Some(Score::FirstWins));
}
