//! `wuzi-cli import`, `games`, `explore` and `collections`.

use std::{fs, path::Path, process::Command, thread, time::Duration};

use serde_json::{Value, json};

const CLUB: &str = "\
(;PB[Ann]PW[Bob]DT[2020-01-01]RE[B+R];B[hh];W[hi];B[ii])
(;PB[Bob]PW[Ann]DT[2021-01-01]RE[0];B[hh];W[gh])
(;PB[Cy]RE[W+R];B[hh];W[ig])";

fn command(home: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wuzi-cli"));
    command.current_dir(home).env("XDG_DATA_HOME", home).arg("--json").args(arguments.split(' '));
    command
}

fn run(home: &Path, arguments: &str) -> Value {
    let output = command(home, arguments).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn games_are_imported_listed_and_explored_with_the_players_own() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    fs::write(home.join("club.sgf"), CLUB).unwrap();
    fs::write(home.join("centre.txt"), "h8").unwrap();
    let counts = |report: Value| {
        [report["added"].clone(), report["skipped"].clone(), report["warnings"].clone()]
    };
    assert_eq!(counts(run(home, "import club.sgf --rule renju")), [json!(3), json!(0), json!([])]);
    assert_eq!(counts(run(home, "import club.sgf --rule renju")), [json!(0), json!(3), json!([])]);

    let listed = run(home, "games --player ann --limit 1");
    let heading = ["black", "white", "date", "winner"].map(|key| listed["games"][0][key].clone());
    assert_eq!((&listed["total"], listed["games"].as_array().unwrap().len()), (&json!(2), 1));
    assert_eq!(heading, [json!("Bob"), json!("Ann"), json!("2021-01-01"), Value::Null]);
    assert_eq!(
        run(home, "explore centre.txt --rule renju"),
        json!({"rule": "renju", "size": 15, "games": 3, "moves": [
            {"move": "h9", "games": 2, "black_wins": 1, "white_wins": 0, "draws": 1},
            {"move": "i9", "games": 1, "black_wins": 0, "white_wins": 1, "draws": 0},
        ]})
    );
    assert_eq!(
        run(home, "explore centre.txt --rule renju --player ann --colour white")["games"],
        1
    );
    assert_eq!(run(home, "explore centre.txt")["games"], 0);

    fs::create_dir(home.join("wuzi/games")).unwrap();
    fs::copy(home.join("centre.txt"), home.join("wuzi/games/own.txt")).unwrap();
    assert_eq!(run(home, "games")["total"], 4);
    assert_eq!(run(home, "games --database other.db")["total"], 0);
    let left = run(home, "collections --export club --to out.sgf --remove club");
    assert_eq!(left, json!({"collections": {}}));
    assert_eq!(run(home, "import out.sgf --database other.db")["added"], 3);

    let refusal = command(home, "import missing.sgf").output().unwrap();
    assert!(!refusal.status.success());
    assert_eq!(refusal.stderr, b"wuzi-cli: missing.sgf: No such file or folder\n");
}

#[test]
fn a_kill_at_any_moment_leaves_all_of_an_import_or_none() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    fs::write(home.join("many.sgf"), CLUB.repeat(2000)).unwrap();
    fs::write(home.join("centre.txt"), "h8").unwrap();
    // Each waits half as long again, until one is too late.
    for wait in (0..).map(|round| Duration::from_millis(5).mul_f64(1.5_f64.powi(round))) {
        let mut import =
            command(home, "import many.sgf").stdout(std::process::Stdio::null()).spawn().unwrap();
        thread::sleep(wait);
        import.kill().unwrap();
        import.wait().unwrap();
        let total = run(home, "games --limit 0")["total"].clone();
        assert_eq!(run(home, "explore centre.txt")["games"], total);
        if total != 0 {
            return assert_eq!(total, 6000);
        }
    }
}
