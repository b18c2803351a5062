//! Each way in which a game could be lost, kept twice or overwritten.

use std::{fs, time::Duration};

use wuzi_core::{
    game::{NodeId, TimeControl},
    rules::Side,
    session::{Command, Terms},
};

use super::{
    Event, Next, Request,
    disk::Disk,
    source::Source,
    testing::{Rig, asked, load, moves},
};

const WON: &str = "a1 a2 b1 b2 c1 c2 d1 d2 e1";
const GAME: &str = r#"{"format": "wuzi", "version": 1, "moves": ["h8"], "source": "a book"}"#;

fn open_entry(rig: &mut Rig) {
    rig.send(Rig::opened(&rig.my_games()[0]));
}

#[test]
fn games_are_filed_when_they_end_or_are_replaced_with_new_moves() {
    let mut rig = Rig::started();
    rig.play(WON);
    assert_eq!(rig.my_games_moves(), [WON]);
    rig.send(Command::Undo);
    rig.new_game();
    rig.play("h8");
    open_entry(&mut rig);
    rig.new_game();
    rig.new_game();
    assert_eq!(rig.my_games_moves(), [WON, "h8"]);
}

#[test]
fn a_won_game_stays_won_if_it_is_taken_back_and_abandoned() {
    let mut rig = Rig::started();
    rig.play(WON);
    rig.send(Command::Undo);
    rig.play("h8");
    rig.new_game();
    assert_eq!(rig.my_games_moves(), [WON, "a1 a2 b1 b2 c1 c2 d1 d2 h8"]);
}

#[test]
fn opening_the_entry_that_is_being_played_keeps_its_new_moves() {
    let mut rig = Rig::started();
    rig.play("h8 i9 j10");
    rig.new_game();
    open_entry(&mut rig);
    rig.play("a1 a2 a3 a4");
    open_entry(&mut rig);
    rig.play("o15");
    rig.new_game();
    assert_eq!(rig.my_games_moves(), ["h8 i9 j10 a1 a2 a3 a4 o15"]);
}

#[test]
fn a_game_from_my_games_keeps_its_one_entry_across_a_restart_a_save_and_a_cancelled_set_up() {
    let mut rig = Rig::started();
    rig.play("h8");
    rig.new_game();
    open_entry(&mut rig);
    rig.play("i9");
    rig.send(Request::Save);
    rig.play("j10");
    rig.send(Next::Quit);
    rig.restart();
    rig.resume();
    rig.play("a1");
    rig.send(Next::SetUp);
    rig.play("c3");
    rig.send(Next::CancelSetUp);
    rig.play("a2");
    rig.new_game();
    assert_eq!(rig.my_games_moves(), ["h8 i9 j10 a1 a2"]);
}

#[test]
fn a_game_that_cannot_be_filed_stays_until_it_is_saved_or_discarded() {
    for played in ["h8 i9 j10", WON] {
        let mut rig = Rig::started();
        rig.write("data/games", "a file where the folder should be");
        rig.play(played);
        assert!(asked(rig.new_game()).is_some());
        rig.restart();
        let next = asked(rig.new_game());
        assert_eq!(moves(rig.game()), played);
        rig.send(Request::SaveAs { path: rig.path("kept.wuzi"), next });
        assert!(rig.game().is_blank());
        assert_eq!(moves(&load(&rig.path("kept.wuzi"))), played);

        rig.play(played);
        let next = asked(rig.new_game()).unwrap();
        rig.send(Request::Discard(next));
        assert!(rig.game().is_blank());
    }
}

#[test]
fn a_pasted_game_is_kept_but_one_that_was_only_opened_is_not_even_after_a_restart() {
    let mut rig = Rig::started();
    rig.write("game.json", GAME);
    rig.send(Rig::opened(&rig.path("game.json")));
    rig.restart();
    assert_eq!(moves(rig.game()), "h8");
    rig.send(Next::Opened(Source::pasted("a1 b2", &rig.terms()).unwrap().game(0).unwrap()));
    rig.new_game();
    assert_eq!(rig.my_games_moves(), ["a1 b2"]);
}

#[test]
fn a_deleted_game_does_not_come_back_at_the_next_start() {
    let mut rig = Rig::started();
    rig.play(WON);
    rig.workspace().document().archive().delete(&rig.my_games()[0]).unwrap();
    rig.restart();
    assert!(rig.my_games().is_empty() && rig.game().is_blank());
}

#[test]
fn save_never_writes_over_prose_around_a_game() {
    let (mut rig, notes) = (Rig::started(), format!("# Notes\n\n```json\n{GAME}\n```\n\nMore.\n"));
    rig.write("notes.md", &notes);
    rig.send(Rig::opened(&rig.path("notes.md")));
    rig.play("i9");
    rig.send(Request::Save);
    assert!(rig.workspace().document().file().is_none());
    assert_eq!((moves(rig.game()).as_str(), rig.read("notes.md")), ("h8 i9", notes));
}

#[test]
fn save_keeps_unknown_keys_and_asks_before_it_overwrites_a_change_made_outside() {
    let mut rig = Rig::started();
    rig.write("game.json", GAME);
    rig.send(Rig::opened(&rig.path("game.json")));
    for point in ["i9", "j10"] {
        rig.play(point);
        rig.send(Request::Save);
    }
    assert_eq!(moves(&load(&rig.path("game.json"))), "h8 i9 j10");
    assert!(rig.read("game.json").contains(r#""source": "a book""#));

    rig.write("game.json", GAME);
    assert!(rig.send(Request::Save).iter().any(|it| matches!(it, Event::ChangedOutside(_))));
    assert_eq!(rig.read("game.json"), GAME);
}

#[test]
fn an_entry_that_changed_outside_is_left_alone_and_the_game_gets_another() {
    let mut rig = Rig::started();
    rig.write("data/games/0.json", GAME);
    open_entry(&mut rig);
    rig.play("i9");
    rig.write("data/games/0.json", &GAME.replace("h8", "a1"));
    rig.new_game();
    assert_eq!(rig.my_games_moves(), ["a1", "h8 i9"]);
}

#[test]
fn a_second_program_leaves_the_autosave_alone_and_keeps_its_game_in_my_games() {
    let mut rig = Rig::started();
    rig.play("h8");
    let (mut second, _) = rig.another_program();
    assert!(second.session().game().is_blank());
    let place = |name: &str| Command::Place(name.parse().unwrap()).into();
    for request in [Next::NewGame(rig.terms()).into(), place("a1"), place("a2")] {
        second.handle(request, rig.now);
    }
    assert_eq!(rig.my_games_moves(), ["a1 a2"]);
    drop(second);
    rig.restart();
    assert_eq!((moves(rig.game()).as_str(), rig.my_games().len()), ("h8", 1));
    assert!(!rig.path("data/spare-1").exists());
}

#[test]
fn a_damaged_autosave_is_set_aside_whole_and_a_newer_one_is_left_in_its_place() {
    for (text, stays) in [("{\"moves\": [", false), (&GAME.replace('1', "2"), true)] {
        let mut rig = Rig::new(Disk::default());
        rig.write("data/current.json", text);
        let trouble = rig.restart()[0].1.to_string();
        rig.new_game();
        rig.play("a1");
        rig.new_game();
        let (_, kept) = trouble.split_once("kept as ").unwrap();
        assert_eq!(
            (fs::read_to_string(kept).unwrap().as_str(), kept.ends_with("current.json")),
            (text, stays)
        );
        assert_eq!(rig.my_games_moves(), ["a1"]);
    }
}

#[test]
fn an_autosave_with_no_note_is_filed_unless_it_is_marked_as_a_copy() {
    for is_copy in [false, true] {
        let mut rig = Rig::new(Disk::default());
        rig.write("data/current.json", GAME);
        if is_copy {
            rig.write("data/current.is-copy", "");
        }
        rig.restart();
        rig.resume();
        rig.restart();
        rig.new_game();
        assert_eq!(rig.my_games().is_empty(), is_copy);
    }
}

#[test]
fn a_result_waits_for_as_long_as_the_players_file_cannot_be_written() {
    let mut rig = Rig::started();
    rig.add_profile();
    rig.new_game();
    let players = rig.read("data/players.json");
    rig.write("data/players.json", &players.replace("\"version\": 1", "\"version\": 2"));
    rig.play(WON);
    rig.new_game();
    rig.write("data/players.json", &players);
    rig.restart();
    assert_eq!(rig.counted(), 1);
}

#[test]
fn a_typed_comment_is_stored_with_the_next_request() {
    let mut rig = Rig::started();
    rig.send(Command::Comment(NodeId::ROOT, "A note".into()));
    assert!(!rig.read("data/current.json").contains("A note"));
    rig.send(Request::Store);
    assert!(rig.read("data/current.json").contains("A note"));
}

#[test]
fn the_clock_runs_again_only_when_the_last_dialog_has_gone_and_not_if_the_player_paused() {
    let mut rig = Rig::started();
    let time_control = Some(TimeControl::PerMove(Duration::from_secs(60)));
    rig.send(Next::NewGame(Terms { time_control, ..rig.terms() }));
    let (hold, release, pause) = (Request::HoldClock, Request::ReleaseClock, Command::Pause.into());
    for request in [&hold, &hold, &release, &release, &pause, &hold, &release, &Request::Store] {
        rig.send(request.clone());
        rig.now += Duration::from_secs(1);
    }
    assert_eq!(rig.game().time_left(Side::Black), Some(Duration::from_secs(59)));
}
