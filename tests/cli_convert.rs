//! What `wuzi-cli convert` says of all that it drops, and when it refuses to drop it.

mod script;

use std::{fs, os::unix::fs::symlink, process};

use assert_cmd::Command;
use script::{cli, error_of, json_of};
use serde_json::json;
use tempfile::TempDir;

const THREE_GAMES: &str = "(;B[hh])\n(;B[aa])\n(;B[bb])\n";

fn folder_with(name: &str, text: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    folder
}

fn convert(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = cli(&[&["convert"], arguments].concat(), "");
    command.current_dir(folder);
    command
}

fn text_of(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn taking_one_game_of_several_is_a_warning() {
    let folder = folder_with("games.sgf", THREE_GAMES);
    let printed = json_of(convert(&folder, &["games.sgf", "one.txt", "--game", "2"]));
    assert_eq!(printed["warnings"], json!(["Only game 2 of 3 is taken"]));
    assert_eq!(text_of(&folder, "one.txt"), "a15\n");
}

#[test]
fn convert_names_the_properties_that_it_drops_and_show_does_not() {
    let record = "(;GC[Final]BR[3d]PC[Tallinn]RO[7];B[hh]N[Centre]TR[hh])";
    let printed = json_of(convert(&folder_with("game.sgf", record), &["game.sgf", "game.lib"]));
    assert_eq!(
        printed["warnings"],
        json!([
            "Comments and labels are written as UTF-8, which RenLib itself may show garbled",
            "The event is left out",
            "These properties are left out: BR, GC, N, PC"
        ])
    );
    cli(&["show", "-"], record).assert().success().stderr("");
}

#[test]
fn the_input_is_not_overwritten_if_any_of_it_would_be_lost() {
    for (name, text, cause) in [
        ("games.sgf", THREE_GAMES, "game 1 of 3"),
        ("damaged.sgf", "(;B[hh];W[hh];B[aa])", "already occupied"),
        ("titled.sgf", "The final\n(;B[hh])", "text around"),
        ("timed.psq", "Piskvorky 15x15, 0:0, 0\n8,8,120\n", "times"),
        ("commented.txt", "h8 i9 # the usual", "comments"),
    ] {
        let folder = folder_with(name, text);
        let error = error_of(convert(&folder, &[name, name]));
        assert!(error.contains("Writing over the input") && error.contains(cause), "{error}");
        assert_eq!(text_of(&folder, name), text);
    }
}

#[test]
fn the_input_is_known_by_any_path_link_or_redirection() {
    let folder = folder_with("games.sgf", THREE_GAMES);
    let path = folder.path().join("games.sgf");
    symlink("games.sgf", folder.path().join("soft.json")).unwrap();
    fs::hard_link(&path, folder.path().join("hard.sgf")).unwrap();
    for alias in ["./games.sgf", path.to_str().unwrap(), "soft.json", "hard.sgf"] {
        for arguments in [["games.sgf", alias], [alias, "games.sgf"]] {
            assert!(error_of(convert(&folder, &arguments)).contains("Writing over"), "{alias}");
        }
    }
    let mut redirected = process::Command::new(env!("CARGO_BIN_EXE_wuzi-cli"));
    redirected.args(["convert", "-"]).arg(&path).stdin(fs::File::open(&path).unwrap());
    assert!(!redirected.output().unwrap().status.success());
    assert_eq!(text_of(&folder, "games.sgf"), THREE_GAMES);
}

#[test]
fn the_input_is_rewritten_if_nothing_is_lost() {
    let folder = folder_with("game.txt", "1. H8, I9");
    assert_eq!(json_of(convert(&folder, &["game.txt", "game.txt"]))["warnings"], json!([]));
    assert_eq!(text_of(&folder, "game.txt"), "h8 i9\n");
}

#[test]
fn a_named_encoding_is_used_and_a_library_comes_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.sgf"), b"(;B[hh]C[\xba\xda](;W[ig])(;W[hg]))").unwrap();
    json_of(convert(&folder, &["in.sgf", "out.lib", "--encoding", "GBK"]));
    json_of(convert(&folder, &["out.lib", "out.sgf"]));
    assert!(text_of(&folder, "out.sgf").ends_with(";B[hh]C[黑]\n(;W[ig])\n(;W[hg]))\n"));
    assert!(error_of(convert(&folder, &["in.sgf", "x.lib", "--encoding", "no"])).contains("gbk"));
}
