//! `wuzi-cli puzzles`, run as a script would run it.

mod script;

use script::{cli, error_of, json_of};
use serde_json::Value;

fn move_text(moves: &Value) -> String {
    moves.as_array().unwrap().iter().map(|name| format!("{} ", name.as_str().unwrap())).collect()
}

#[test]
fn a_listed_puzzle_and_its_solution_make_a_game_that_show_reads() {
    let listed = json_of(cli(&["puzzles"], ""));
    let puzzles = listed.as_array().unwrap();
    assert!(puzzles.len() >= 1000);
    for (theme, ending) in
        [("four-three", Value::from("five")), ("foul", "foul".into()), ("defence", Value::Null)]
    {
        let puzzle = puzzles.iter().find(|puzzle| puzzle["theme"] == theme).unwrap();
        assert!(puzzle["id"].is_string() && puzzle["rating"].is_u64());
        let (rule, size) = (puzzle["rule"].as_str().unwrap(), puzzle["size"].to_string());
        let game = move_text(&puzzle["moves"]) + &move_text(&puzzle["solution"]);
        let shown = json_of(cli(&["show", "-", "--rule", rule, "--size", &size], &game));
        assert_eq!(shown["ending"], ending, "{puzzle}");
    }
}

#[test]
fn the_text_has_a_line_for_each_puzzle_that_stops_short_of_the_solution() {
    let listed = json_of(cli(&["puzzles"], ""));
    let text = String::from_utf8(cli(&["puzzles"], "").output().unwrap().stdout).unwrap();
    assert_eq!(text.lines().count(), listed.as_array().unwrap().len());
    let first = text.lines().next().unwrap();
    assert!(first.starts_with(listed[0]["id"].as_str().unwrap()));
    assert!(first.ends_with(move_text(&listed[0]["moves"]).trim()));
}

#[test]
fn it_takes_no_input() {
    assert!(error_of(cli(&["puzzles", "game.json"], "")).contains("game.json"));
}
