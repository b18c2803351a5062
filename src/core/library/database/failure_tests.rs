//! Full disks, cancelling, damage, other programs and other versions.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use super::{
    opening::MIGRATIONS,
    tests::{Rig, THREE},
    *,
};
use crate::formats::Assumed;

fn many(count: usize) -> String {
    (0..count)
        .map(|it| {
            format!("(;PB[Player {it}];B[hh];W[hg];B[aa];W[b{}])", (b'a' + it as u8 % 15) as char)
        })
        .collect()
}

fn state(database: &Database) -> [usize; 5] {
    let count = |table| {
        database
            .connection
            .query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))
    };
    ["collections", "games", "records", "positions", "tallies"].map(|table| count(table).unwrap())
}

/// With what was told meanwhile.
fn total(location: &Location) -> (std::result::Result<usize, Message>, String) {
    let mut told = String::new();
    (location.read(&mut |news| told += &news.to_string(), |it| it.count(&Filter::default())), told)
}

#[test]
fn a_disk_that_fills_at_any_point_leaves_the_database_as_it_was() {
    let (mut rig, mut failures) = (Rig::new(), 0);
    rig.import("three.sgf", THREE);
    let before = state(&rig.database);
    let pages: u32 =
        rig.database.connection.pragma_query_value(None, "page_count", |it| it.get(0)).unwrap();
    for room in (0..).step_by(3) {
        rig.database.connection.pragma_update(None, "max_page_count", pages + room).unwrap();
        let Err(cause) = rig.try_import("many.sgf", many(600)) else { break };
        assert_eq!(Message::from(cause).to_string(), "The disk is full");
        assert_eq!(state(&rig.database), before);
        failures += 1;
    }
    assert!(failures > 5 && rig.total() == 603);
}

#[test]
fn cancelling_while_it_reads_or_indexes_adds_nothing() {
    for while_indexing in [false, true] {
        let (mut rig, stop) = (Rig::new(), Arc::new(AtomicBool::new(false)));
        let paths = [rig.write("many.sgf", many(600))];
        let report = &mut |progress| {
            stop.store((progress == ImportProgress::Indexing) == while_indexing, Relaxed)
        };
        let imported = rig.database.import((&paths, "many"), Assumed::default(), &stop, report);
        assert!(matches!(imported, Err(Error::Cancelled)), "{imported:?}");
        assert_eq!(state(&rig.location.open().unwrap()), [0; 5]);
    }
}

#[test]
fn programs_that_make_and_fill_one_database_at_once_add_each_game_once() {
    let rig = Rig::new();
    let (paths, location) = (
        [rig.write("many.sgf", many(600))],
        Location::in_data_folder(&rig.folder.path().join("new")),
    );
    let import = |database: &mut Database| {
        database.import((&paths, "many"), Assumed::default(), &Default::default(), &mut |_| {})
    };
    let added: usize = thread::scope(|scope| {
        let writers =
            [(); 3].map(|()| scope.spawn(|| location.with(&mut drop, import).unwrap().added));
        while !writers.iter().all(|writer| writer.is_finished()) {
            assert!(matches!(total(&location), (Ok(0 | 600), told) if told.is_empty()));
        }
        writers.into_iter().map(|writer| writer.join().unwrap()).sum()
    });
    assert_eq!(added, 600);
}

#[test]
fn a_damaged_database_is_set_aside_and_the_own_games_still_show() {
    for intact in [0, 4096] {
        let mut rig = Rig::new();
        rig.import("many.sgf", many(600));
        rig.write(&format!("{OWN_GAMES}/own.txt"), "h8");
        drop(rig.database);
        let mut bytes = fs::read(&rig.location.file).unwrap();
        bytes[intact..].fill(b'x');
        fs::write(&rig.location.file, &bytes).unwrap();
        let (games, told) = total(&rig.location);
        assert!(games == Ok(1) && told.contains("games.db.damaged-1"), "{games:?} {told}");
        assert!(fs::read(rig.folder.path().join("games.db.damaged-1")).unwrap() == bytes);
        assert_eq!(total(&rig.location), (Ok(1), String::new()));
    }
}

#[test]
fn another_file_is_refused_and_left_as_it_is() {
    let rig = Rig::new();
    let other = rig.folder.path().join("other.db");
    rusqlite::Connection::open(&other).unwrap().execute("CREATE TABLE notes (text)", []).unwrap();
    for file in [other, rig.write("games.sgf", THREE)] {
        let bytes = fs::read(&file).unwrap();
        let (games, _) = total(&Location { file: file.clone(), own_folder: None });
        assert!(games.unwrap_err().to_string().contains("not one of Wuzi’s"));
        assert!(fs::read(&file).unwrap() == bytes);
    }
}

#[test]
fn a_migration_is_made_whole_or_not_at_all_and_an_older_wuzi_then_keeps_off() {
    let mut rig = Rig::new();
    rig.import("three.sgf", THREE);
    rig.write(&format!("{OWN_GAMES}/own.txt"), "h8");
    let (before, step) = (state(&rig.database), "ALTER TABLE games ADD COLUMN stars");
    assert!(rig.location.open_at(&[MIGRATIONS, &[step, "no SQL"]].concat()).is_err());
    assert_eq!(state(&rig.location.open().unwrap()), before);

    let newer = rig.location.open_at(&[MIGRATIONS, &[step]].concat()).unwrap();
    newer.connection.execute("UPDATE games SET stars = 1", []).unwrap();
    let (games, told) = total(&rig.location);
    assert!(games == Ok(1) && told.contains("newer Wuzi"), "{told}");
    assert_eq!(state(&newer), before);
}

#[test]
fn a_reader_does_not_wait_out_a_writer_and_a_waiting_import_can_be_cancelled() {
    let mut rig = Rig::new();
    rig.write(&format!("{OWN_GAMES}/1.txt"), "h8");
    assert_eq!(total(&rig.location).0, Ok(1));
    rig.write(&format!("{OWN_GAMES}/2.txt"), "h8");
    let other = rig.location.open().unwrap();
    let writing = other.begin_writing(&|| false).unwrap();
    assert_eq!(total(&rig.location), (Ok(1), String::new()));

    let (paths, stop) = ([rig.write("three.sgf", THREE)], Arc::new(AtomicBool::new(false)));
    let report = &mut |progress| stop.store(progress == ImportProgress::Indexing, Relaxed);
    let imported = rig.database.import((&paths, "three"), Assumed::default(), &stop, report);
    assert!(matches!(imported, Err(Error::Cancelled)));
    drop(writing);
    assert_eq!(total(&rig.location).0, Ok(2));
}

#[test]
fn programs_that_meet_one_damaged_database_set_it_aside_once() {
    for _ in 0..10 {
        let Rig { folder, location, database } = Rig::new();
        drop(database);
        fs::write(&location.file, [b'x'; 8000]).unwrap();
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    assert_eq!(location.with(&mut drop, |it| it.count(&Filter::default())), Ok(0))
                });
            }
        });
        assert!(!folder.path().join("games.db.damaged-2").exists());
    }
}

#[test]
fn a_database_is_not_opened_while_another_program_sets_it_aside() {
    for (name, start) in [("club.db", "xxxxxx"), ("club", "SQLite")] {
        let folder = tempfile::tempdir().unwrap();
        let location = Location { file: folder.path().join(name), own_folder: None };
        fs::write(&location.file, start.to_owned() + &"x".repeat(8000)).unwrap();
        let other_program = fs::File::create(folder.path().join(format!("{name}.lock"))).unwrap();
        other_program.lock().unwrap();
        thread::scope(|scope| {
            let opening = scope.spawn(|| location.open().is_ok());
            thread::sleep(std::time::Duration::from_millis(100));
            fs::remove_file(&location.file).unwrap();
            drop(other_program);
            assert!(opening.join().unwrap(), "{name}");
        });
    }
}
