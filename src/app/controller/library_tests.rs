//! Studies on disk: their bookmarks, and libraries that are kept as their edits alone.

use std::{cell::Cell, fs, io::ErrorKind, rc::Rc};

use wuzi_core::{
    formats::{Format, encoding_named},
    game::{Details, Game, NodeId},
    rules::Rule,
    session::{Command, Walk},
};

use super::{
    Event, Next, Request,
    disk::Disk,
    testing::{Rig, load},
};

/// With an edit of each kind.
fn edited_library(rig: &mut Rig) -> Game {
    rig.open(&rig.write_library("big.lib", 8));
    rig.play("a1 b2 h8 i9");
    rig.send(Command::Comment(NodeId::ROOT, "Mine".into()));
    for (line, edit) in [("c1 c2", Command::Delete), ("d1 e2", Command::Promote)] {
        rig.send(Command::Look(Walk::ToMove(0)));
        rig.play(line);
        rig.send(edit);
    }
    rig.game().clone()
}

fn warnings(events: Vec<Event>) -> String {
    let of = |event| if let Event::Began { warnings } = event { warnings } else { Vec::new() };
    events.into_iter().flat_map(of).map(|warning| warning.to_string()).collect()
}

#[test]
fn edits_to_a_library_outlive_a_kill_and_only_they_go_to_my_games() {
    let mut rig = Rig::started();
    let edited = edited_library(&mut rig);
    assert!(rig.restart().is_empty());
    assert_eq!((rig.game(), &*rig.shown()), (&edited, "d1 e2"));
    rig.new_game();
    let [entry] = &rig.my_games()[..] else { panic!("one entry") };
    assert!(load(entry).tree().move_count() < 150 && edited.tree().move_count() > 4_000);

    rig.open(entry);
    assert_eq!(rig.game(), &edited);
    rig.play("o15");
    rig.new_game();
    rig.open(entry);
    assert_eq!((rig.my_games().len(), &*rig.shown()), (1, "d1 e2 o15"));
}

#[test]
fn edits_are_still_there_when_their_library_has_gone_or_changed() {
    let mut rig = Rig::started();
    let edited = edited_library(&mut rig);
    rig.new_game();
    fs::remove_file(rig.path("big.lib")).unwrap();
    assert!(warnings(rig.open(&rig.my_games()[0])).starts_with("Only the edited lines"));
    assert_eq!(rig.game().tree().comment(NodeId::ROOT), Some("Mine"));
    rig.play("o15");
    rig.new_game();
    rig.write_library("big.lib", 9);
    assert!(warnings(rig.open(&rig.my_games()[0])).contains("has changed"));
    assert!(
        rig.game().tree().move_count() > edited.tree().move_count() && rig.shown() == "d1 e2 o15"
    );
}

#[test]
fn a_library_written_over_its_own_file_or_saved_goes_on_from_there() {
    for saves in [false, true] {
        let mut rig = Rig::started();
        edited_library(&mut rig);
        let bytes = Format::RenLib.write(rig.game()).unwrap().bytes;
        rig.send(match saves {
            true => Request::SaveAs { path: rig.path("big.wuzi"), next: None },
            false => Request::Export { path: rig.path("big.lib"), bytes, is_whole: true },
        });
        assert!(!rig.workspace().session().can_undo());
        rig.send(Command::Delete);
        let edited = rig.game().clone();
        assert!(rig.restart().is_empty());
        assert_eq!(rig.game(), &edited);
    }
}

/// A kill at each write of a merge, which files the library whole, and of the edits after it.
#[test]
fn no_edit_that_was_shown_is_lost_to_a_kill_in_any_write() {
    for writes in 0.. {
        let left = Rc::new(Cell::new(i32::MAX));
        let gate = left.clone();
        let mut rig = Rig::new(Disk::gated(move |_| match gate.replace(gate.get() - 1) {
            1.. => Ok(()),
            _ => Err(ErrorKind::StorageFull.into()),
        }));
        rig.restart();
        rig.open(&rig.write_library("big.lib", 8));
        let merge = Command::Merge(Box::new(load(&rig.write_library("more.lib", 13))));
        let place = |name: &str| Command::Place(name.parse().unwrap()).into();
        let mut shown = rig.game().clone();
        left.set(writes);
        for request in [
            place("o15"),
            merge.into(),
            place("o14"),
            Command::Undo.into(),
            place("o13"),
            Request::from(Next::Quit),
        ] {
            rig.send(request);
            if left.get() >= 0 {
                shown = rig.game().clone();
            }
        }
        let was_struck = left.replace(i32::MAX) < 0;
        assert!(rig.restart().is_empty());
        assert!(*rig.game() == shown, "killed after {writes} writes");
        if !was_struck {
            assert!(writes > 5 && rig.read("data/current.json").len() < 5_000);
            return;
        }
    }
}

#[test]
fn a_file_reopens_where_it_was_left_with_its_rule_and_encoding_and_is_not_filed() {
    let mut rig = Rig::started();
    // Six in a row ends it early under freestyle.
    let moves = ";B[ch];W[aa];B[dh];W[ac];B[eh];W[ae];B[gh];W[ag];B[hh];W[ai];B[fh];W[oo])";
    fs::write(rig.path("game.sgf"), [&b"(;PB[\xba\xda]"[..], moves.as_bytes()].concat()).unwrap();
    rig.open(&rig.path("game.sgf"));
    let details = Details { rule: Rule::Standard, ..rig.game().details() };
    rig.send(Request::Describe(Box::new(details), encoding_named("gbk").ok()));
    rig.send(Command::Look(Walk::ToMove(2)));
    rig.new_game();
    rig.open(&rig.path("game.sgf"));
    let Details { rule, names, .. } = rig.game().details();
    assert_eq!((rule, &*names[0], rig.game().rule_is_guessed), (Rule::Standard, "黑", false));
    assert_eq!((rig.game().tree().move_count(), &*rig.shown()), (12, "c8 a15"));
    assert!(rig.my_games().is_empty());
}
