//! `wuzi-cli match` against engines that misbehave.

mod fake;

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

fn match_against(engine: &Path, more: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wuzi-cli"));
    command.args(["--json", "match", "guard"]).arg(engine).args(["--games", "2"]).args(more);
    command
}

fn report_of(mut command: Command) -> Value {
    serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
}

#[track_caller]
fn await_processes(folder: &Path, wanted: impl Fn(&[bool]) -> bool) {
    let started = Instant::now();
    while !wanted(&fake::processes(folder)) {
        assert!(started.elapsed() < Duration::from_secs(20), "{:?}", fake::processes(folder));
        thread::sleep(Duration::from_millis(20));
    }
}

/// The engine loses both games for this reason, is started anew for the second, and leaves nothing
/// running. The saved game has the reason too.
#[track_caller]
fn assert_forfeits(on_move: &str, millis: &str, reason: &str) {
    let folder = tempfile::tempdir().unwrap();
    let more = ["--time", millis, "--save", folder.path().to_str().unwrap()];
    let report = report_of(match_against(&fake::engine(folder.path(), on_move), &more));
    assert_eq!(report["wins"], 2);
    for game in 0..2 {
        assert_eq!(report["forfeits"][game]["player"], "B");
        assert!(report["forfeits"][game]["reason"].as_str().unwrap().contains(reason), "{report}");
    }
    assert!(fs::read_to_string(folder.path().join("0002.json")).unwrap().contains(reason));
    await_processes(folder.path(), |running| running.len() >= 2 && !running.contains(&true));
}

/// Far more than a fault needs to show itself, even on a busy machine.
const AMPLE: &str = "20000";

#[test]
fn an_engine_that_hangs_forfeits() {
    assert_forfeits(fake::HANG, "20", "did not answer in time");
}

#[test]
fn an_engine_that_dies_forfeits_even_if_its_child_lives_on() {
    assert_forfeits("kill -s KILL $$", AMPLE, "has stopped");
    assert_forfeits("sleep 600 & echo $! >>pids; exit", AMPLE, "has stopped");
}

#[test]
fn an_engine_that_floods_forfeits() {
    assert_forfeits("exec yes MESSAGE more", AMPLE, "flooded");
    assert_forfeits("exec cat /dev/zero", AMPLE, "more than 64 KiB");
    assert_forfeits("exec yes ''", "20", "did not answer in time");
}

#[test]
fn an_engine_that_answers_nonsense_forfeits() {
    assert_forfeits("echo hello", AMPLE, "answered “hello”");
    assert_forfeits("echo 99,0", AMPLE, "answered “99,0”");
    assert_forfeits("echo ERROR no memory", AMPLE, "error: no memory");
}

#[test]
fn an_engine_that_plays_an_occupied_point_forfeits() {
    assert_forfeits("echo 0,0", AMPLE, "a15 is already occupied");
    assert_forfeits("echo SUGGEST 0,0", AMPLE, "a15 is already occupied");
}

#[test]
fn an_engine_that_fouls_forfeits() {
    let folder = tempfile::tempdir().unwrap();
    let openings = folder.path().join("openings.txt");
    fs::write(&openings, "h8 a1 i8 c1 j9 e1 j10 g1").unwrap();
    let more = ["--time", AMPLE, "--rule", "renju", "--openings", openings.to_str().unwrap()];
    let report = report_of(match_against(&fake::engine(folder.path(), "echo 9,7"), &more));
    assert!(report["forfeits"][1]["reason"].as_str().unwrap().contains("two open threes"));
}

#[test]
fn wuzi_stands_in_for_an_engine_that_knows_no_opening_rule() {
    for rule in ["swap", "swap2", "pro"] {
        let folder = tempfile::tempdir().unwrap();
        let more =
            ["--time", "200", "--opening-rule", rule, "--save", folder.path().to_str().unwrap()];
        let report = report_of(match_against(&fake::engine(folder.path(), "echo hello"), &more));
        assert_eq!(
            report["forfeits"][1],
            json!({"player": "B", "reason": "The engine answered “hello”"})
        );
        let game: Value =
            serde_json::from_slice(&fs::read(folder.path().join("0002.json")).unwrap()).unwrap();
        assert!(game["moves"][if rule == "swap" { 0 } else { 2 }].is_string(), "{game}");
    }
}

#[test]
fn an_engine_that_dies_over_swap2_forfeits() {
    let folder = tempfile::tempdir().unwrap();
    let engine = fake::engine(folder.path(), "echo 0,0");
    fs::write(&engine, fs::read_to_string(&engine).unwrap().replace("echo UNKNOWN", "exit"))
        .unwrap();
    let report = report_of(match_against(&engine, &["--time", "200", "--opening-rule", "swap2"]));
    let forfeit = json!({"player": "B", "reason": "The engine has stopped running"});
    assert_eq!(report["forfeits"], json!([forfeit, forfeit]));
}

#[test]
fn an_engine_that_wants_owners_in_swap2_is_asked_again_with_them() {
    let folder = tempfile::tempdir().unwrap();
    let engine = fake::engine(folder.path(), "echo SWAP");
    let listens = "[0-9]*,*,[12]) echo \"$line\" >>heard;;\n[0-9]*) echo ERROR no colour;;";
    let script = fs::read_to_string(&engine).unwrap();
    fs::write(&engine, script.replace("SWAP2BOARD) echo UNKNOWN;;", listens)).unwrap();
    report_of(match_against(&engine, &["--time", "200", "--opening-rule", "swap2"]));
    let heard = fs::read_to_string(folder.path().join("heard")).unwrap();
    let owners: String = heard.lines().filter_map(|line| line.chars().last()).collect();
    // The three stones to choose on, and then the board after White's move.
    assert_eq!(owners, "2121212");
}

#[test]
fn each_engine_is_told_its_own_threads_and_a_level_cannot_be_given_any() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [a, b] = folders.each_ref().map(|folder| fake::engine(folder.path(), "exit"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_wuzi-cli"));
    command.args(["--json", "match"]).args([&a, &b]);
    command.args(["--games", "2", "--time", AMPLE, "--threads-a", "3"]);
    report_of(command);
    let told = folders.each_ref().map(|folder| {
        let infos = fs::read_to_string(folder.path().join("infos")).unwrap();
        let threads = infos.lines().filter_map(|line| line.strip_prefix("INFO thread_num "));
        threads.collect::<String>()
    });
    assert_eq!(told, ["3", "1"]);

    let refusal = match_against(&b, &["--time", AMPLE, "--threads-a", "2"]).output().unwrap();
    let said = String::from_utf8([refusal.stdout, refusal.stderr].concat()).unwrap();
    assert!(!refusal.status.success() && said.contains("guard is a level"), "{said}");
}

#[test]
fn killing_the_match_leaves_no_engine_behind() {
    let folder = tempfile::tempdir().unwrap();
    let mut command =
        match_against(&fake::engine(folder.path(), fake::HANG), &["--time", "600000"]);
    let mut running = command.stdout(Stdio::null()).spawn().unwrap();
    await_processes(folder.path(), |running| running == [true, true]);
    running.kill().unwrap();
    running.wait().unwrap();
    await_processes(folder.path(), |running| running == [false, false]);
}
