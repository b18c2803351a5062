//! `wuzi-cli analyse`, `review`, `bench` and `match`, run as a script would run them.

mod script;

use std::fs;

use script::{cli, error_of, json_of};
use serde_json::{Value, json};

#[test]
fn analyse_reports_a_win_with_its_line() {
    let report = json_of(cli(&["analyse", "-", "--nodes", "5000"], "a1 b1 a2 b2 a3 b3 a4 b4"));
    let line = json!({"move": "a5", "pv": ["a5"], "win_chance": 1.0, "win_in": 1});
    assert_eq!(report["lines"], json!([line]));
}

#[test]
fn analyse_reports_a_loss_as_negative() {
    let report = json_of(cli(&["analyse", "-", "--nodes", "5000"], "e8 a1 f8 a3 g8 a5 h8"));
    assert_eq!(report["lines"][0]["win_in"], -2);
}

#[test]
fn analyse_gives_the_lines_and_nodes_that_were_asked_for() {
    let report = json_of(cli(&["analyse", "-", "--nodes", "9000", "--lines", "3"], "h8 h9"));
    assert_eq!(report["nodes"], 9000);
    assert_eq!(report["lines"].as_array().unwrap().len(), 3);
    assert_eq!(report["lines"][2]["win_in"], Value::Null);
}

#[test]
fn analyse_refuses_a_finished_game() {
    assert!(error_of(cli(&["analyse", "-"], "a1 b1 a2 b2 a3 b3 a4 b4 a5")).contains("over"));
}

#[test]
fn review_names_the_threat_that_was_overlooked() {
    let report =
        json_of(cli(&["review", "-", "--nodes", "20000"], "g7 h8 i6 i8 k10 j8 o15 k8 l8 g8"));
    let [blunder, last] = [6, 9].map(|index| &report["moves"][index]);
    assert!(["mistake", "blunder"].contains(&blunder["verdict"].as_str().unwrap()), "{blunder}");
    assert_eq!(blunder["reason"], "Does not stop the open three h8–j8");
    assert_eq!([&blunder["win_chance"], &last["win_chance"]], [0.0, 1.0]);
    assert_eq!([&last["move"], &last["best"], &last["verdict"]], ["g8", "g8", "best"]);
}

#[test]
fn a_review_by_nodes_repeats_itself_and_one_by_time_judges_every_move() {
    let review = |limits: &[&str]| cli(&[&["review", "-"], limits].concat(), "h8 h9 j10 i9 g9");
    assert_eq!(json_of(review(&["--nodes", "5000"])), json_of(review(&["--nodes", "5000"])));
    assert_eq!(json_of(review(&["--time", "1"]))["moves"][4]["move"], "g9");
    review(&["--time", "1", "--nodes", "1"]).assert().code(2);
}

/// The count pins the search down on every machine. A change that is meant to alter the search
/// updates it, along with the result of its match.
#[test]
fn bench_searches_the_same_nodes_everywhere() {
    assert_eq!(json_of(cli(&["bench"], ""))["nodes"], 1_190_917);
}

fn play(a: &str, b: &str, more: &[&str]) -> assert_cmd::Command {
    // An engine uses its time, while a level must not be cut short on a busy machine.
    let time = if a.contains('/') || b.contains('/') { "20" } else { "60000" };
    cli(&[&["match", a, b, "--time", time], more].concat(), "")
}

fn results(report: &Value) -> Value {
    json!([report["wins"], report["losses"], report["draws"], report["forfeits"]])
}

#[test]
fn a_match_plays_each_opening_with_both_colours() {
    let folder = tempfile::tempdir().unwrap();
    let openings = folder.path().join("openings.txt");
    // Black has an open four, so each player wins with Black.
    fs::write(&openings, "\ne8a1f8a3g8a5h8\n").unwrap();
    let more = ["--games", "5", "--openings", openings.to_str().unwrap()];
    let report = json_of(play("guard", env!("CARGO_BIN_EXE_pbrain-wuzi"), &more));
    assert_eq!(results(&report), json!([3, 2, 0, []]));
}

#[test]
fn a_sequential_test_ends_a_match_as_soon_as_it_is_decided() {
    for (a, b, verdict) in [("student", "sprout", "passed"), ("sprout", "student", "failed")] {
        let report = json_of(play(a, b, &["--games", "400", "--sprt", "-50,50"]));
        let games = ["wins", "losses", "draws"].map(|key| report[key].as_u64().unwrap());
        assert!(report["sprt"] == verdict && games.iter().sum::<u64>() < 60, "{report}");
    }
    let short = json_of(play("guard", "striker", &["--games", "2", "--sprt", "0,5"]));
    assert_eq!(short["sprt"], "undecided");
}

#[test]
fn the_engine_finishes_games_under_every_rule() {
    let engine = env!("CARGO_BIN_EXE_pbrain-wuzi");
    for rule in ["freestyle", "standard", "renju", "caro"] {
        let report =
            json_of(play(engine, "striker", &["--games", "2", "--size", "6", "--rule", rule]));
        assert_eq!(report["forfeits"], json!([]));
    }
}

#[test]
fn a_swap2_match_is_saved_game_by_game_beside_what_the_folder_holds() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("0001.json"), "mine").unwrap();
    let more =
        ["--games", "2", "--opening-rule", "swap2", "--save", folder.path().to_str().unwrap()];
    let report = json_of(play("guard", env!("CARGO_BIN_EXE_pbrain-wuzi"), &more));
    assert_eq!(report["forfeits"], json!([]));
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("0001.json"), "mine");
    let games =
        ["0002.json", "0003.json"].map(|name| serde_json::from_str::<Value>(&read(name)).unwrap());
    assert_eq!(
        [&games[0]["players"][0]["level"], &games[1]["players"][0]["engine"]],
        ["guard", "wuzi"]
    );
    for game in games {
        assert!(game["opening"]["choices"][0].is_string() && game["result"]["ending"].is_string());
    }
}

#[test]
fn a_match_names_what_it_cannot_use() {
    assert!(error_of(play("guard", "nobody", &["--games", "2"])).contains("striker"));
    let folder = tempfile::tempdir().unwrap();
    let openings = folder.path().join("openings.txt");
    fs::write(&openings, "h8\nh8h8\n").unwrap();
    let more = ["--games", "4", "--openings", openings.to_str().unwrap()];
    assert!(error_of(play("guard", "guard", &more)).contains("line 2"));
}

#[test]
fn analyse_leaves_moves_out_and_lists_every_defence() {
    let three = "h8 i9 j8 h9 k8";
    let analyse =
        |more: &[&str]| cli(&[&["analyse", "-", "--nodes", "3000"], more].concat(), three);
    let mut defences = json_of(analyse(&["--defences"]))["defences"].as_array().unwrap().clone();
    defences.sort_by_key(ToString::to_string);
    assert_eq!(defences, ["g8", "i8", "l8"]);
    assert_eq!(json_of(analyse(&["--exclude", "i8,G8"]))["lines"][0]["move"], "l8");
    assert!(error_of(analyse(&["--exclude", "z1"])).contains("off the 15×15 board"));
}

#[test]
fn a_review_is_written_as_sgf_comments_with_the_better_move_beside_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("review.sgf");
    json_of(cli(
        &["review", "-", "--nodes", "20000", "--sgf", path.to_str().unwrap()],
        // White is far ahead until h9, so no change in the engine makes that a lesser fault.
        "a1 h8 b1 i8 c1 i9 d1 h9 e1",
    ));
    let text = std::fs::read_to_string(path).unwrap();
    assert!(
        text.contains("(;W[hg]C[Blunder (White 0%)\n")
            && text.contains("BM[2]")
            && text.contains("(;W[eo]"),
        "{text}"
    );
}
