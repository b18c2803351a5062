//! `pbrain-wuzi` as a process.

use assert_cmd::cargo::cargo_bin_cmd;

fn output(input: impl Into<Vec<u8>>) -> String {
    let run = cargo_bin_cmd!("pbrain-wuzi").write_stdin(input).assert().success().stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn it_names_itself_plays_and_exits_at_the_end_of_its_input() {
    let version = env!("CARGO_PKG_VERSION");
    let expected = format!("name=\"Wuzi\", version=\"{version}\"\nOK\n7,7\n");
    assert_eq!(output("ABOUT\nSTART 15\nBEGIN\n"), expected);
}

#[test]
fn a_search_does_not_outlive_the_manager() {
    let replies = output("INFO timeout_turn 99999999\nSTART 20\nTURN 0,0\nEND\n");
    assert!(replies.lines().last().unwrap().split(',').all(|n| n.parse::<u8>().is_ok()));
}

#[test]
fn binary_input_and_an_overlong_line_are_answered_and_survived() {
    let input = [&b"\xff\x1b\x00\n"[..], &[b'x'; 1 << 20], b"\nSTART 5\n"].concat();
    let replies = output(input);
    let replies: Vec<_> = replies.lines().collect();
    assert!(replies[0].starts_with("UNKNOWN") && !replies[0].contains('\x1b'));
    assert_eq!(replies[1..], ["ERROR a line is longer than 64 KiB", "OK"]);
}
