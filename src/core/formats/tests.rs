use std::{fs, io, os::unix::fs::PermissionsExt};

use super::*;
use crate::{
    game::{NodeId, Tree},
    rules::{Move, Position, Side},
    testing::{moves, point, size},
};

/// Every key of version 1. Files like this must open in every later release.
const VERSION_1: &str = include_str!("../../../tests/games/version-1.json");

fn open(text: impl AsRef<[u8]>) -> Result<Game, String> {
    read(text.as_ref(), Assumed::default())
        .map(|opened| opened.game)
        .map_err(|error| error.to_string())
}

fn json(keys: &str) -> String {
    format!(r#"{{"format": "wuzi", "version": 1, {keys}}}"#)
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, cause: &str) {
    let error = open(text).map(|_| ()).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn move_text_reads_the_same_however_it_is_typed() {
    for text in [
        "h8 i9 j10",
        "h8i9j10",
        "H8,I9, J10\r\n",
        "\n\nh8\n\ni9\rj10",
        "h8;i9\tj10.",
        "1. h8 i9 2. j10",
        "1.h8 2.i9 3.j10",
        "1) h8 1... i9 2) j10",
        "h8\u{a0}i9\u{3000}j10",
        "ｈ８，Ｉ９、j10",
        "h8-i9-j10",
        "putpos h8i9j10",
        "Club night, game 3\n2026-12-25\n\nh8 i9 j10",
        "五子棋\nh8 i9 j10",
        "# Board A1\nh8 i9 # solid\nj10",
        "move,black,white\n1,\"h8\",\"i9\"\n2,j10,",
    ] {
        assert_eq!(open(text).unwrap().position().moves(), moves("h8 i9 j10"), "{text}");
    }
    assert_eq!(open("h8PASSi9").unwrap().position().moves(), moves("h8 pass i9"));
}

#[test]
fn a_title_is_kept_as_a_comment() {
    assert_eq!(open("Club night\nh8").unwrap().tree().comment(NodeId::ROOT), Some("Club night"));
}

#[test]
fn bad_move_text_names_the_cause_and_the_move() {
    assert_refused("h8 i9 h8", "Move 3: h8 is already occupied");
    assert_refused("h8 p1", "Move 2: p1 is off the 15×15 board");
    assert_refused("h8 a0", "Move 2: “a0” is not a point");
    assert_refused("a1 a2 b1 b2 c1 c2 d1 d2 e1 e2", "Move 10: e2 comes after the end");
    assert_refused("h8 9 j10", "Move 2: “9” is neither");
    assert_refused("1. h8 3. j10", "Move 2: “3” is neither");
    assert_refused("hh8\ni9", "Move 1: “hh8”");
    assert_refused("h\ni9", "Move 1: “h”");
    assert_refused("h8\noops\ni9", "Move 2: “oops”");
    assert_refused("", "no moves");
    assert_refused(b"h8 \0\xff", "not a game file");
}

#[test]
fn files_from_notepad_open() {
    for text in ["h8\ni9\n", VERSION_1] {
        let notepad = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| notepad.encode_utf16().flat_map(bytes).collect();
        for bytes in
            [notepad.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        {
            assert_eq!(open(bytes), Ok(open(text).unwrap()));
        }
    }
}

#[test]
fn a_version_1_file_opens_whole_and_is_written_back_the_same() {
    let game = open(VERSION_1).unwrap();
    assert_eq!((game.position().rule(), game.position().size()), (Rule::Renju, size(13)));
    assert_eq!(game.position().moves(), moves("g7 h8 pass f6"));
    assert_eq!(game.position().board().stone_at(point("g7")), Some(Side::White));
    assert_eq!(game.tree().move_count(), 8);
    assert_eq!(game.seats.player(Side::White).name.as_deref(), Some("<b>&]\\ 五子"));
    assert_eq!(
        game.time_left(Side::White).unwrap().as_millis(),
        300_000 + 4_000 - 1_200 - 700 - 2_500
    );
    assert_eq!(game.outcome().unwrap().winner(), Some(Side::Black));
    assert_eq!(Format::Json.write(&game).unwrap().text(), VERSION_1);
}

#[test]
fn json_opens_under_a_title_and_in_a_fence() {
    assert_eq!(open(format!("My game\n```json\n{VERSION_1}```\n")), Ok(open(VERSION_1).unwrap()));
}

#[test]
fn what_a_file_says_outranks_what_is_assumed() {
    let assumed = Assumed::terms(Rule::Caro, size(9));
    let game = read(json(r#""size": 19, "moves": [], "new": 1"#).as_bytes(), assumed).unwrap().game;
    assert_eq!((game.position().rule(), game.position().size()), (Rule::Caro, size(19)));
}

#[test]
fn bad_json_names_its_cause() {
    assert_refused(&VERSION_1[..200], "ends too soon");
    assert_refused("{\n  ]", "line 2, column 3");
    assert_refused(r#"{"name": "other"}"#, "not a Wuzi game");
    assert_refused(r#"{"format": "wuzi", "version": 7, "moves": 1}"#, "version 7");
    assert_refused(json(r#""move": ["h8"]"#), "missing field `moves`");
    assert_refused(json(r#""size": 23, "moves": []"#), "from 5 to 22, not 23");
    assert_refused(json(r#""rule": "go", "moves": []"#), "no rule “go”");
    assert_refused(json(r#""moves": ["h8", "8h"]"#), "Move 2: “8h”");
    let variation = |keys| json(&format!(r#""moves": ["h8", "i9"], "variations": [{{{keys}}}]"#));
    assert_refused(
        variation(r#""after": 1, "moves": ["a1", "h8"]"#),
        "Variation 1: Move 3: h8 is already",
    );
    assert_refused(
        variation(r#""after": 3, "moves": ["a1"]"#),
        "Variation 1: There is no move 3 in line 0",
    );
    assert_refused(variation(r#""line": 1, "after": 0, "moves": []"#), "no move 0 in line 1");
}

#[test]
fn each_limit_is_refused_by_name() {
    assert!(read(io::repeat(b' '), Assumed::default()).unwrap_err().to_string().contains("1 GiB"));
    assert_refused("pass ".repeat(limits::MOVES + 1), "10 million moves");
    assert_refused(
        json(&format!(r#""moves": [{}"h8"]"#, r#""h8","#.repeat(limits::MOVES))),
        "10 million moves",
    );

    let nested = |depth: usize| {
        let line = |index| format!(r#"{{"line": {index}, "after": {index}, "moves": ["pass"]}}"#);
        json(&format!(
            r#""moves": [], "variations": [{}]"#,
            (0..depth).map(line).collect::<Vec<_>>().join(",")
        ))
    };
    assert!(open(nested(limits::NESTING)).is_ok());
    assert_refused(nested(limits::NESTING + 1), "1000 deep");
}

#[test]
fn a_game_that_would_not_open_again_is_not_written() {
    let mut tree = Tree::default();
    (0..=limits::NESTING).fold(NodeId::ROOT, |node, _| {
        tree.add(node, Move::Place(point("h8")));
        tree.add(node, Move::Pass)
    });
    let (game, _) = Game::from_tree(Position::new(Rule::Freestyle, size(15)), tree, NodeId::ROOT);
    for format in [Format::Json, Format::Sgf] {
        assert!(format.write(&game).unwrap_err().to_string().contains("1000 deep"));
    }
}

#[test]
fn move_text_says_what_it_drops() {
    let warnings = |text: &str| Format::MoveText.write(&open(text).unwrap()).unwrap().warnings;
    assert_eq!(warnings("h8 i9"), []);
    let lost = warnings(&json(r#""rule": "renju", "moves": ["h8"]"#));
    assert_eq!(
        lost.iter().map(Message::to_string).collect::<Vec<_>>(),
        ["The rule (renju) is left out"]
    );
    assert!(Format::MoveText.write(&open(VERSION_1).unwrap()).is_err());
}

#[test]
fn saving_follows_a_link_keeps_permissions_and_spares_a_read_only_file() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("game.txt"), folder.path().join("link.txt"));
    let set_mode = |mode| fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
    fs::write(&file, "a1").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();

    set_mode(0o600);
    save(&open("h8").unwrap(), &link, Format::MoveText).unwrap();
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);

    set_mode(0o400);
    assert!(save(&open("i9").unwrap(), &link, Format::MoveText).is_err());
    assert_eq!(fs::read_to_string(&file).unwrap(), "h8\n");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_review_that_no_longer_fits_the_game_is_cut_short() {
    let entry = |played, best| {
        format!(
            r#"{{"move":"{played}","best":"{best}","verdict":"good","win_chance":0.5,"best_chance":0.5}}"#
        )
    };
    let review = [entry("a1", "e5"), entry("b2", "j10")].join(",");
    let text = format!(
        r#"{{"format":"wuzi","version":1,"size":9,"moves":["a1","b2"],"review":[{review}]}}"#
    );
    let game = read(text.as_bytes(), Assumed::default()).unwrap().game;
    assert_eq!((game.position().moves().len(), game.judgements().len()), (2, 1));
}

#[test]
fn unknown_keys_are_written_back_wherever_they_stood() {
    let file = serde_json::json!({
        "format": "wuzi", "version": 1, "rule": "freestyle", "size": 15, "x": {"deep": [1, "two"]},
        "players": [{"colour": "black", "x": 1}, {"colour": "white", "level": "guard", "x": 2}],
        "series": {"wins": [1, 0], "draws": 0, "x": 3},
        "opening": {"rule": "free", "x": 4},
        "clock": {"per": "move", "seconds": 5, "increment": 0, "turn_ms": 0, "x": 5},
        "setup": {"black": ["a1"], "white": [], "to_move": "black", "x": 6},
        "moves": ["h8"],
        "variations": [{"line": 0, "after": 0, "moves": ["i9"], "x": 7}],
        "comments": [{"line": 1, "after": 1, "x": 8}],
        "result": {"winner": "black", "ending": "resign", "x": 9},
        "review": [{"move": "h8", "verdict": "best", "win_chance": 0.5, "best": "h8", "best_chance": 0.5, "x": 10}],
    });
    let game = read(file.to_string().as_bytes(), Assumed::default()).unwrap().game;
    let written = Format::Json.write(&game).unwrap().text();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&written).unwrap(), file);
}
