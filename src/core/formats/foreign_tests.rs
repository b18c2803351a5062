//! Other programs' formats.

use std::collections::BTreeMap;

use super::*;
use crate::{
    game::{Concession, NodeId, Outcome},
    rules::Side::{self, Black, White},
    testing::{moves, point, size},
};

const LIBRARY_HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

fn open(bytes: impl AsRef<[u8]>) -> Opened {
    read(bytes.as_ref(), Assumed::default()).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read(bytes.as_ref(), Assumed::default()).map(drop).unwrap_err().to_string()
}

fn names(game: &Game) -> [&str; 2] {
    Side::BOTH.map(|side| game.seats.player(side).name.as_deref().unwrap_or_default())
}

#[track_caller]
fn assert_reads(bytes: impl AsRef<[u8]>, main_line: &str, warning: Option<&str>) -> Game {
    let Opened { game, warnings, .. } = open(bytes);
    assert_eq!(game.position().moves(), moves(main_line));
    let shown = warnings.first().map(Message::to_string);
    assert!(
        shown.is_some() == warning.is_some()
            && shown.iter().zip(warning).all(|(shown, part)| shown.contains(part)),
        "{shown:?}"
    );
    game
}

#[test]
fn psq_counts_from_the_top_left_and_takes_the_league_as_a_hint() {
    let text = "Piskvorky 15x15, 11:11, 0\r\n1,15,0\r\n8,7\r\nFirst\r\nSecond\r\n-1\r\n1,Caro\r\n";
    let game = assert_reads(text, "a1 h9", None);
    assert_eq!((game.position().rule(), names(&game)), (Rule::Caro, ["First", "Second"]));
    let assumed = Assumed::terms(Rule::Renju, size(9));
    let overridden = read(text.as_bytes(), assumed).unwrap().game;
    assert_eq!(
        (overridden.position().rule(), overridden.position().size()),
        (Rule::Renju, size(15))
    );
    assert_reads("Round 1\n\nPISKVORKY 15X15; 0:0; 0\n1;15;0\n\n8\t7\t0\n", "a1 h9", None);
}

#[test]
fn a_record_that_goes_bad_opens_up_to_that_move() {
    let psq = |third| format!("Piskvorky 15x15, 0:0, 0\n8,8,0\n1,1,0\n{third}\n2,2,0\n");
    assert_reads(psq("8,8,0"), "h8 a15", Some("Move 3: h8 is already occupied"));
    assert_reads(psq("-1,0,5"), "h8 a15", Some("Move 3: “-1,0,5”"));
    assert_reads(psq("oops"), "h8 a15", Some("Move 3: “oops”"));
    assert_reads("(;B[hh];W[k];B[aa])", "h8", Some("Move 2: “k”"));
    assert_reads("(;B[hh];W[aa];B[b", "h8 a15", Some("Move 3"));
    assert_reads("(;B[hh];AW[aa];W[bb])", "h8", Some("Move 2"));
    assert_reads("(;B[hh];B[aa])", "h8 pass a15", Some("Move 2"));
    let game = assert_reads("(;B[hh](;W[hh];B[aa])(;W[bb]))", "h8", Some("Move 2"));
    assert_eq!(game.tree().move_count(), 2);
}

#[test]
fn sgf_reads_set_up_stones_labels_escapes_and_passes() {
    let game = assert_reads(
        "Title (2026)\n(;SZ[9]5A[1]AB[aa:bb][ee]AE[ab]AW[ii]C[a\\]b\\\\ c\\\nd(;)]RE[B+T];W[ai]LB[cc:x:y]B[];W[tt];)",
        "a1 pass pass",
        None,
    );
    assert_eq!(game.start().board().stones().count(), 5);
    assert_eq!(game.start().to_move(), Some(White));
    assert_eq!(game.tree().comment(NodeId::ROOT), Some("a]b\\ cd(;)"));
    assert_eq!(
        game.tree().labels(game.main_line().next().unwrap()),
        Some(&BTreeMap::from([(point("c7"), "x:y".into())]))
    );
    assert_eq!(game.outcome(), Some(Outcome::Conceded(Concession::OutOfTime(White))));
    assert_reads("(;SZ[20];B[tt])", "t1", None);
}

#[test]
fn sgf_is_decoded_before_it_is_parsed() {
    // The second byte of 乗 in GBK, and of 表 in Shift JIS, is a backslash.
    for (encoding, comment) in [
        (encoding_rs::GBK, "黑方连续冲四取胜，白方没有办法防守乗"),
        (encoding_rs::SHIFT_JIS, "黒の四三で勝ちになります。対局の結果の表"),
    ] {
        let text = format!("(;CA[UTF-8]C[{comment}];B[hh])");
        assert_eq!(
            assert_reads(encoding.encode(&text).0, "h8", None).tree().comment(NodeId::ROOT),
            Some(comment)
        );
    }
}

#[test]
fn go_records_and_oblong_boards_are_refused_by_name() {
    assert!(refusal("(;GM[1]SZ[19]KM[6.5];B[dd])").contains("Go"));
    assert_reads("(;GM[1]SZ[19];B[as])", "a1", None);
    assert!(refusal("(;SZ[15:10])").contains("15×10"));
    assert!(refusal("Piskvorky 20x15, 0:0, 0").contains("20×15"));
}

#[test]
fn one_bad_game_does_not_spoil_its_collection() {
    let text = "(;SZ[99]) between (;B[hh]C[(;)])\n(;B[aa])";
    let collection = Collection::read(text.as_bytes(), None, Assumed::default()).unwrap();
    let lengths = (0..4)
        .map(|index| collection.game(index).ok().map(|opened| opened.game.tree().move_count()));
    assert_eq!(
        (collection.game_count(), lengths.collect::<Vec<_>>()),
        (3, vec![None, Some(1), Some(1), None])
    );
}

#[test]
fn playok_follows_the_seats_through_the_swap() {
    let record = |turns| {
        format!(
            "[Black \"n6\"]\n[White \"second\"]\n[GameType \"61,15\"]\n\n1. h8 i9 2. j8 {turns} 1-0\n"
        )
    };
    for (turns, rest, first_seat) in [
        ("white 3. -- a1", "a1", Black),
        ("black 3. a1 -- 4. a2", "a1 pass a2", White),
        ("a1 3. a2 -- 4. black a3", "a1 a2 a3", Black),
        ("a1 3. a2 -- 4. white -- 5. a3", "a1 a2 a3", White),
    ] {
        let game = assert_reads(record(turns), &format!("h8 i9 j8 {rest}"), None);
        assert_eq!(game.outcome().unwrap().winner(), Some(first_seat));
        assert_eq!(game.seats.player(first_seat).name.as_deref(), Some("n6"));
    }
}

#[test]
fn a_library_has_variations_comments_and_labels() {
    let nodes = b"\x00\x00\x78\x08T\x08Body\0\0\x68\x81\x00\x01A\0\x00\x40\x01\x60old\x80\x00";
    let game = assert_reads([LIBRARY_HEADER, nodes].concat(), "h8 h9 pass", None);
    let (tree, first) = (game.tree(), game.main_line().next().unwrap());
    assert_eq!(tree.comment(first), Some("T\nBody"));
    assert_eq!(tree.labels(first), Some(&BTreeMap::from([(point("h9"), "A".into())])));
    let other = tree.children(first).nth(1).unwrap();
    assert_eq!((tree.played(other), tree.comment(other)), (moves("a15")[0], Some("old")));
}

#[test]
fn the_extension_settles_binary_formats_that_have_no_signature() {
    let main_line = |bytes: &[u8], format| {
        Collection::read(bytes, Some(format), Assumed::default())?
            .game(0)
            .map(|opened| opened.game.position().moves().to_vec())
    };
    assert_eq!(main_line(b"\x03\x70\xf0\x01", Format::Pos), Ok(moves("h8 pass b15")));
    assert_eq!(main_line(b"\x78\x00\x68\x40", Format::RenLib), Ok(moves("h8 h9")));
    assert!(main_line(b"!<arch>\n", Format::RenLib).is_err());
}

#[test]
fn each_limit_binds_the_other_formats_too() {
    assert!(refusal("(;".repeat(limits::NESTING + 2)).contains("1000 deep"));
    assert!(
        refusal(format!("({})", ";B[];W[]".repeat(limits::MOVES / 2 + 1))).contains("10 million")
    );
    assert!(
        refusal([LIBRARY_HEADER, &b"\x00\x80".repeat(limits::NESTING + 1)].concat())
            .contains("1000 deep")
    );
    assert!(
        refusal([LIBRARY_HEADER, &b"\x00\x00".repeat(limits::MOVES + 2)].concat())
            .contains("10 million")
    );
}

#[test]
fn a_name_stays_text_in_psq_or_is_dropped_with_a_warning() {
    for (name, is_kept) in [("<b>&]\\", true), ("3,4", true), ("two\nlines", false)] {
        let mut game = open("h8").game;
        game.seats.players[1].name = Some(name.into());
        let written = Format::Psq.write(&game).unwrap();
        let again = assert_reads(written.bytes, "h8", None);
        assert_eq!((again == game, written.warnings.is_empty()), (is_kept, is_kept));
    }
}

/// For a record with no damage.
#[track_caller]
fn omissions_of(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let Opened { warnings, omissions, .. } = open(bytes);
    assert_eq!(warnings, []);
    omissions.iter().map(Message::to_string).collect()
}

#[test]
fn sgf_omits_nothing_for_what_is_kept_or_blank_or_about_the_file() {
    let text = "(;GM[4]FF[4]CA[UTF-8]AP[x:1]ST[2]SZ[15]RU[Renju]KM[0.0]HA[0]GN[]BR[?]PB[Ann]PW[Bob]
        DT[2020-01-01]EV[Cup]RE[W+R]AB[aa]PL[B];B[hh]C[Centre]LB[ii:a])\n";
    assert_eq!(omissions_of(text), [""; 0]);
}

#[test]
fn the_list_of_omitted_properties_has_an_end() {
    let properties: String = (0..1000).map(|number| format!("X{number}[a]")).collect();
    let game = open(format!("(;B[hh]{properties})")).game;
    let omission = Format::MoveText.write(&game).unwrap().warnings[0].to_string();
    assert!(omission.ends_with(", …") && omission.len() < 1000, "{omission}");
}

#[test]
fn text_around_a_game_is_an_omission_in_every_format() {
    for text in [
        "Round 1\n(;B[hh])",
        "(;B[hh]) Well played (;B[aa])",
        "Our game:\n```json\n{\"format\": \"wuzi\", \"version\": 1, \"moves\": [\"h8\"]}\n```",
        "Round 1\nPiskvorky 15x15, 0:0, 0\n8,8,0\n-1\n",
        "Piskvorky 15x15, 0:0, 0\n8,8,0\nAnn\nBob\n-1\nWell played\n",
        "Round 1\n[Black \"Ann\"]\n1. h8 i9",
        "[Black \"Ann\"]\n1. h8 i9 1-0 Well played",
    ] {
        assert_eq!(omissions_of(text), ["The text around the game is left out"], "{text}");
    }
    assert_eq!(omissions_of("\n(;B[hh])\n(;B[aa])"), [""; 0]);
}

#[test]
fn playok_tags_that_are_not_kept_are_named() {
    let text =
        "[Site \"PlayOK\"]\n[Round \"-\"]\n[Black \"Ann\"]\n[BlackElo \"1500\"]\n1. h8 i9 1-0\n";
    assert_eq!(omissions_of(text), ["These properties are left out: BlackElo, Site"]);
}

#[test]
fn psq_omits_the_times_and_the_league() {
    assert_eq!(
        omissions_of("Piskvorky 15x15, 11:11, 0\n8,8,0\n8,7,35\nAnn\nBob\n-1\n1,Caro\n"),
        ["The times of the moves are left out", "The league and its result are left out"]
    );
    assert_eq!(omissions_of("Piskvorky 15x15, 11:11, 0\n8,8,0\nAnn\nBob\n-1\n"), [""; 0]);
}

#[test]
fn a_pos_file_omits_bytes_past_the_last_move() {
    let position = renlib::read_position(&[1, 0x70, 0x71], Assumed::default()).unwrap();
    assert_eq!(position.omissions[0].to_string(), "What follows the last move is left out");
}

#[test]
fn iwzqs_swap_and_offers_are_read_where_they_are_points() {
    let opened = |properties: &str| {
        let text = format!("(;{properties}PB[B]PW[W];B[hh];W[hg];B[jf];W[ig];B[gi];W[aa])");
        let game = read(text.as_bytes(), Assumed::default()).unwrap().game;
        let offers: Vec<_> = game.course().offers().map(|it| it.to_string()).collect();
        let names = [&game.seats.players[0], game.seats.player(crate::rules::Side::Black)];
        let [opener, black] = names.map(|player| player.name.clone().unwrap());
        assert_eq!(black, "B");
        let again = read(&Format::Sgf.write(&game).unwrap().bytes[..], Assumed::default());
        assert_eq!(again.unwrap().game, game);
        format!("{} {opener} {}", game.course().rule(), offers.join(" "))
    };
    for (properties, expected) in [
        ("5A[G9]SW[False]", "rif B g9 g7"),
        ("5A[G9/J7/I8]SW[True]", "yamaguchi W g9 j7 i8 g7"),
        ("5A[g9j7，G7.]SW[true]", "yamaguchi W g9 j7 g7"),
        ("5A[]SW[True]", "rif W "),
        ("5A[8]SW[False]", "rif B "),
        ("5A[6,g9]SW[False]", "rif B "),
        ("5A[H9]SW[False]", "rif B "),
        ("RU[Soosyrv-8]", "soosyrv-8 B "),
        ("RU[freestyle]5A[G9]SW[True]", "free B "),
        ("RU[renju]OR[rif]OC[declare 3]", "free B "),
    ] {
        assert_eq!(opened(properties), expected, "{properties}");
    }
}

#[test]
fn a_stated_winner_goes_before_two_last_passes() {
    for (result, ending) in [("B+R", "Resign"), ("0", "Passes"), ("", "Passes")] {
        let text = format!("(;RU[RIF]RE[{result}];B[hh];W[hg];B[jf];W[ig];B[gi];W[aa];B[];W[])");
        let game = read(text.as_bytes(), Assumed::default()).unwrap().game;
        assert_eq!(format!("{:?}", game.outcome().unwrap().ending()), ending);
    }
}
