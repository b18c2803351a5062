//! `wuzi-cli show` and `convert`, run as a script would run them.

mod script;

use std::fs;

use script::{cli, error_of, json_of};
use serde_json::{Value, json};

#[test]
fn show_reports_every_public_key() {
    let moves = ["h8", "a1", "i8", "c1", "j9", "e1", "j10", "g1"];
    assert_eq!(
        json_of(cli(&["show", "-", "--rule", "renju"], &moves.concat())),
        json!({
            "size": 15, "rule": "renju", "rule_is_guessed": false, "opening_rule": "free", "opening_name": null, "offers": [],
            "moves": moves, "nodes": 8, "to_move": "black", "winner": null, "ending": null,
            "forbidden": {"j8": "double-three"},
        })
    );
}

#[test]
fn a_foul_in_a_file_is_its_last_move_and_loses() {
    let shown = json_of(cli(&["show", "-", "--rule", "renju"], "h8 a1 i8 c1 j9 e1 j10 g1 j8"));
    assert_eq!(
        [&shown["winner"], &shown["ending"], &shown["to_move"]],
        [&json!("white"), &json!("foul"), &Value::Null]
    );
}

#[test]
fn show_draws_the_board_with_a1_at_the_bottom_left() {
    let expected = " 5  .  .  .  . (O)
 4  .  .  .  .  .
 3  .  .  .  .  .
 2  .  .  .  .  .
 1  X  .  .  .  .
    a  b  c  d  e

Rule: freestyle, 5×5
The rule is a guess; --rule names it
Moves: a1 e5
Black to move
";
    cli(&["show", "-", "--size", "5"], "a1 e5").assert().success().stdout(expected);
}

#[test]
fn convert_goes_both_ways_and_warns_of_what_it_drops() {
    let folder = tempfile::tempdir().unwrap();
    let convert = |arguments: &[&str], input| {
        let mut command = cli(&[&["convert"], arguments].concat(), input);
        command.current_dir(&folder);
        json_of(command)["warnings"].clone()
    };
    assert_eq!(convert(&["-", "game.wuzi", "--size", "20"], "T20,a1"), json!([]));
    assert_eq!(convert(&["game.wuzi", "game.JSON"], ""), json!([]));
    assert_eq!(convert(&["game.JSON", "game.txt"], ""), json!(["The board size (20) is left out"]));
    assert_eq!(fs::read_to_string(folder.path().join("game.txt")).unwrap(), "t20 a1\n");
}

#[test]
fn every_error_is_one_line_that_names_its_cause() {
    for (arguments, input, cause) in [
        (&["show", "-"][..], "h8 h8", "Move 2: h8 is already occupied"),
        (&["show", "-"], "h8 \u{1b}[2J", "\\u{1b}[2J"),
        (&["show", "no\nsuch.json"], "", "No such file"),
        (&["show", "-", "--size", "23"], "h8", "from 5 to 22"),
        (&["show", "-", "--rule", "go"], "h8", "no rule “go”"),
        (&["show", "-", "--game", "2"], "h8", "no game 2"),
        (&["show"], "", "<INPUT>"),
        (&["convert", "-", "game.doc"], "h8", ".json"),
    ] {
        let error = error_of(cli(arguments, input));
        assert!(error.contains(cause), "{error}");
    }
}
