//! `wuzi-cli tournament`, run as a script would run it.

#[allow(dead_code, reason = "no engine hangs here")]
mod fake;
mod script;

use std::{fs, path::Path};

use assert_cmd::Command;
use script::{cli, error_of, json_of};
use serde_json::{Value, json};
use wuzi_core::formats::{Assumed, Collection};

fn tournament(folder: &Path, arguments: &str) -> Command {
    let mut command = cli(&["tournament", "--time", "60000", "--size", "11"], "");
    command.args(arguments.split(' ')).current_dir(folder);
    command
}

#[test]
fn all_play_all_from_both_seats_and_the_table_and_games_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "sprout expert sprout --games 2 --name Cup --csv table.csv --sgf games.sgf";
    let table = json_of(tournament(folder.path(), arguments));
    let lines = table["standings"].as_array().unwrap();
    assert_eq!([&lines[0]["player"], &lines[0]["points"]], [&json!("expert"), &json!(4.0)]);
    assert_eq!(lines[0]["against"], json!([null, 2.0, 2.0]));
    assert_eq!(lines.iter().map(|it| it["points"].as_f64().unwrap()).sum::<f64>(), 6.0);
    assert!(lines.iter().all(|it| it["games"] == 4) && lines[1]["player"] != lines[2]["player"]);

    let csv = fs::read_to_string(folder.path().join("table.csv")).unwrap();
    assert_eq!(csv.lines().nth(1), Some("1,expert,4,4,4,0,4,,2,2"));
    let games = Collection::load(&folder.path().join("games.sgf"), Assumed::default()).unwrap();
    let [there, back] = [0, 5].map(|index| games.game(index).unwrap().game);
    assert_eq!(games.game_count(), 6);
    assert_eq!([there.details().event, back.details().round], ["Cup", "6"]);
    assert_eq!(there.details().names, ["expert", "sprout 2"]);
    assert_eq!(back.details().names, ["sprout 2", "expert"]);
    assert_eq!(there.position().moves()[..2], back.position().moves()[..2]);
}

#[test]
fn a_kept_tournament_goes_on_as_it_would_have_and_no_other_takes_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, arguments) =
        (folder.path().join("kept"), "novice guard striker --keep kept --games");
    let run = |games| tournament(folder.path(), &format!("{arguments} {games}"));
    let read = || {
        let mut kept: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        for entry in kept["results"].as_object_mut().unwrap().values_mut() {
            entry
                .get_mut("game")
                .and_then(Value::as_object_mut)
                .map(|game| game.remove("times_ms"));
        }
        kept
    };
    json_of(run(3));
    let mut whole = read();
    whole["results"]["0"] = json!({"score": "0-0"});
    let mut cut_short = whole.clone();
    cut_short["results"].as_object_mut().unwrap().retain(|number, _| number.as_str() < "4");
    fs::write(&path, cut_short.to_string()).unwrap();
    assert!(error_of(run(2)).contains("kept: The file holds another tournament"));
    json_of(run(3));
    assert_eq!(read(), whole);
}

#[test]
fn an_engine_that_misbehaves_loses_and_the_table_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = tournament(folder.path(), "--games 1 sprout");
    command.arg(fake::engine(folder.path(), "exit"));
    let expected = "\
Place  Player      Points  Games       SB  Wins      1     2
    1  sprout         1.0      1     0.00     1      -   1.0
    2  fake $it's     0.0      1     0.00     0    0.0     -
fake $it's forfeited in round 1: The engine has stopped running
";
    command.assert().success().stdout(expected);
}

#[test]
fn a_tournament_names_what_it_cannot_use() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        ("sprout --games 1", "<PLAYER>"),
        ("sprout nobody --games 1", "no level “nobody”"),
        ("sprout guard --games 0", "--games"),
        ("sprout guard --games 100000 --csv no/table.csv", "no/table.csv: No such file"),
        (&("sprout ".repeat(65) + "--games 1"), "from 2 to 64 players"),
    ] {
        let error = error_of(tournament(folder.path(), arguments));
        assert!(error.contains(cause), "{error}");
    }
}
