//! The files of every release, read and written back, lose no key and no value.

mod database;

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;
use wuzi_core::{
    formats::{self, Assumed, Format, Stored},
    players::Roster,
    practice::Progress,
};

/// Checks the JSON files whose path within a release's `data` begins so.
fn assert_each_is_kept(prefix: &str, rewrite: impl Fn(&Path) -> String) {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases");
    for data in entries(&releases).filter(|path| path.is_dir()).map(|path| path.join("data")) {
        let is_wanted = |path: &PathBuf| {
            let name = path.strip_prefix(&data).unwrap().to_str().unwrap();
            name.starts_with(prefix) && name.ends_with(".json")
        };
        let files = entries(&data).chain(entries(&data.join("games")));
        let files: Vec<_> = files.filter(is_wanted).collect();
        assert!(!files.is_empty(), "{data:?} has no {prefix}");
        for file in files {
            let [mut old, new] = [fs::read_to_string(&file).unwrap(), rewrite(&file)]
                .map(|text| serde_json::from_str::<Value>(&text).unwrap());
            // A later release may write a later version.
            old.as_object_mut().unwrap().remove("version");
            assert_kept(&old, &new, &file.display().to_string());
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// `new` may have more keys.
fn assert_kept(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old {
                let kept = new.get(key).unwrap_or_else(|| panic!("{place}/{key} is lost"));
                assert_kept(value, kept, &format!("{place}/{key}"));
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (item, kept)) in old.iter().zip(new).enumerate() {
                assert_kept(item, kept, &format!("{place}/{index}"));
            }
        }
        // Reading JSON may change the last bit of a fraction.
        (Value::Number(old), Value::Number(new)) => {
            let change = old.as_f64().unwrap() - new.as_f64().unwrap();
            assert!(change.abs() < 1e-9, "{place} was {old} and is {new}");
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

fn rewrite_game(file: &Path) -> String {
    let copy = tempfile::NamedTempFile::new().unwrap();
    let game = formats::load(file, Assumed::default()).unwrap().game;
    formats::save(&game, copy.path(), Format::Json).unwrap();
    fs::read_to_string(copy.path()).unwrap()
}

fn rewrite<T: Stored>(file: &Path) -> String {
    T::read(fs::File::open(file).unwrap()).unwrap().to_json()
}

#[test]
fn the_games_are_kept_whole() {
    assert_each_is_kept("current", rewrite_game);
    assert_each_is_kept("games/", rewrite_game);
}

#[test]
fn the_players_are_kept_whole() {
    assert_each_is_kept("players", rewrite::<Roster>);
}

#[test]
fn the_progress_is_kept_whole() {
    assert_each_is_kept("progress", rewrite::<Progress>);
}
