//! The window, started on the folder and the settings that an earlier release left.

use std::{fs, path::Path};

use gio::SettingsSchemaSource;
use glib::{KeyFile, KeyFileFlags, Variant};

use crate::{
    actions::Actions,
    desktop::Desktop,
    player::{ARCHIVE, SETTINGS, Wuzi},
};

const RELEASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases/4bb273f");

fn desktop_of_the_release() -> Desktop {
    let desktop = Desktop::new();
    let copy = |from: &Path, to: &str| desktop.write(to, &fs::read_to_string(from).unwrap());
    copy(&Path::new(RELEASE).join("keyfile"), SETTINGS);
    for (from, to) in [("data", ".local/share/wuzi"), ("data/games", ARCHIVE)] {
        let entries = fs::read_dir(Path::new(RELEASE).join(from)).unwrap().map(Result::unwrap);
        for file in entries.filter(|entry| entry.path().is_file()) {
            copy(&file.path(), &format!("{to}/{}", file.file_name().display()));
        }
    }
    desktop
}

fn continue_the_game(desktop: &Desktop) -> Wuzi<'_> {
    let wuzi = Wuzi::launch(desktop, &[], "New Game");
    wuzi.press("Continue");
    wuzi.await_window("Wuzi");
    wuzi
}

#[test]
fn the_schema_accepts_every_setting() {
    let schemas = SettingsSchemaSource::from_directory(env!("OUT_DIR"), None, false).unwrap();
    let schema = schemas.lookup("io.github.wuzi_gomoku.Wuzi", false).unwrap();
    let settings = KeyFile::new();
    settings.load_from_file(Path::new(RELEASE).join("keyfile"), KeyFileFlags::NONE).unwrap();
    let group = schema.path().unwrap().trim_matches('/').to_owned();
    let names = settings.keys(&group).unwrap();
    assert_eq!(names.len(), 29, "the release had this many keys");
    for name in names.iter().map(|name| name.as_str()) {
        assert!(schema.has_key(name), "{name} is gone");
        let (key, text) = (schema.key(name), settings.value(&group, name).unwrap());
        let value = Variant::parse(Some(&key.value_type()), &text);
        assert!(value.is_ok_and(|value| key.range_check(&value)), "{name} refuses {text}");
    }
}

#[test]
fn the_unfinished_game_goes_on() {
    let desktop = desktop_of_the_release();
    let wuzi = continue_the_game(&desktop);
    wuzi.await_text("Second to move");
    assert_eq!(wuzi.cell("j10").name(), "j10, black");
    wuzi.keys("ctrl+z");
    wuzi.await_moves("h8 h9 j10 g7 k8");
}

#[test]
fn my_games_lists_the_games() {
    let desktop = desktop_of_the_release();
    let wuzi = continue_the_game(&desktop);
    wuzi.keys("ctrl+g");
    wuzi.await_window("Games");
    for pairing in
        ["First vs. Second", "Second vs. First", "vs. Guard", "vs. Fake", "Away vs. Home"]
    {
        // A list has only the rows that are in view.
        wuzi.keys("ctrl+a");
        wuzi.type_text(pairing);
        wuzi.await_words(pairing);
    }
    wuzi.keys("ctrl+a");
    wuzi.type_text("damaged");
    wuzi.await_text("No Games Found");
}

#[test]
fn the_players_have_their_ratings_and_their_progress() {
    let desktop = desktop_of_the_release();
    let wuzi = continue_the_game(&desktop);
    let actions = Actions::on(&desktop);
    actions.fire("players", None);
    wuzi.await_window("Players");
    for rating in ["Rating 466", "Rating 855", "Rating 602"] {
        wuzi.await_words(rating);
    }
    assert!(wuzi.sees("Third").is_none(), "that player was deleted");
    wuzi.keys("Escape");
    wuzi.await_window("Wuzi");

    actions.fire("puzzles", None);
    wuzi.await_text("Rating 524 · Solved 2\nOpen Four · Renju");
    wuzi.press("Train");
    wuzi.await_window("Open Four");
    wuzi.await_text("Rating 524 · Solved 2");
}
