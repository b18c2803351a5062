//! Files that were once misread, and what a study keeps in each format.

use super::*;
use crate::{
    game::{NodeId, Outcome, Proved},
    rules::Side::{Black, White},
    testing::{moves, point, size},
};

fn open(text: impl AsRef<[u8]>) -> Opened {
    read(text.as_ref(), Assumed::default()).unwrap()
}

fn refusal(text: &str) -> String {
    read(text.as_bytes(), Assumed::default()).map(drop).unwrap_err().to_string()
}

fn written(format: Format, game: &Game) -> String {
    format.write(game).unwrap().text()
}

#[test]
fn typed_moves_keep_their_colours() {
    for (text, main_line) in [
        ("黑H8\ni9", "h8 i9"),
        ("黑:h8 白:i9", "h8 i9"),
        ("black h8 i9", "h8 i9"),
        ("Black: h8\nWhite: i9", "h8 i9"),
        ("1. h8 -- 2. j10 g7", "h8 pass j10 g7"),
        ("h8 -- -- i9 --", "h8 pass pass i9 pass"),
        ("h8--i9 --> j10", "h8 i9 j10"),
        ("H-8\nI-9", "h8 i9"),
        ("h 8, i 9", "h8 i9"),
        ("8h\n9i", "h8 i9"),
        ("8h9i10j\na1", "h8 i9 j10 a1"),
        ("1h8 2i9", "h8 i9"),
        ("h8! i9?! j10??", "h8 i9 j10"),
        ("(h8) (i9)", "h8 i9"),
        ("(1) h8 (2) i9", "h8 i9"),
        ("h8 (the centre) i9 {or g7}", "h8 i9"),
        ("第3局\nh8", "h8"),
        ("gomocalc.com/#/h8i9j10", "h8 i9 j10"),
        ("https://example.org/v1/board?moves=h8%2Ci9&size=15", "h8 i9"),
        ("From https://example.org/a1\nh8", "h8"),
    ] {
        assert_eq!(open(text).game.position().moves(), moves(main_line), "{text}");
    }
}

#[test]
fn what_may_hide_a_move_is_refused_with_its_line() {
    for (text, cause) in [
        ("Н8\ni9\nj10", "Line 1: Move 1: “Н8” is not a point"),
        ("Ход Н8\ni9", "Line 1: Move 1: “Ход”"),
        ("white h8", "Move 1: The text gives it to the other colour"),
        ("h8 i9 (g7 j10", "Move 2: The parenthesis after it is never closed"),
        ("h8 1-0 i9", "Move 2: It comes after the result"),
        ("size 40\nh8", "Line 1: The board size must be from 5 to 22, not 40"),
    ] {
        assert!(refusal(text).starts_with(cause), "{}", refusal(text));
    }
}

#[test]
fn move_text_has_variations_a_result_a_size_and_a_rule() {
    let game = open("1. h8 i9 (1... g7 g8 (a1)) 2. j10 g7 0-1").game;
    assert_eq!(game.position().moves(), moves("h8 i9 j10 g7"));
    assert_eq!(game.outcome().and_then(Outcome::winner), Some(White));
    assert!(["h8 g7 g8", "h8 g7 a1"].iter().all(|line| game.tree().find(&moves(line)).is_some()));
    for (heading, lines, rule, is_guessed) in [
        ("size 19", 19, Rule::Freestyle, true),
        ("Renju club, 13×13", 13, Rule::Renju, true),
        ("Rule: Caro\n9 x 9", 9, Rule::Caro, false),
    ] {
        let game = open(format!("{heading}\nh8 i9")).game;
        let found = (game.start().size(), game.start().rule(), game.rule_is_guessed);
        assert_eq!(found, (size(lines), rule, is_guessed), "{heading}");
    }
}

#[test]
fn odd_sgf_keeps_all_of_its_moves() {
    for (text, main_line) in [
        ("(;GM[4];B[hh]C[a[1] (b) c];W[ii];B[ij])", "h8 i7 i6"),
        ("(;B[hh]C[see [1] and [2]) :] ok];W[ii])", "h8 i7"),
        ("(;B[hh]C[an open [ bracket]\n;W[ii]C[[x]LB[aa:b];B[ij])", "h8 i7 i6"),
        ("(;GM[4]SZ[15];QPR[hh,hg,jf];QSLW[ig];B[gg];W[ii])", "h8 h9 j10 i9 g9 i7"),
        ("(;GaMe[4]SiZe[9];Black[hh];White[ii])", "h2 i1"),
    ] {
        let Opened { game, warnings, .. } = open(text);
        assert_eq!((game.position().moves(), warnings), (&moves(main_line)[..], vec![]), "{text}");
    }
    let game = open("(;C[Start];C[a[1] (b) c]B[hh])").game;
    assert_eq!(game.tree().comment(game.head()), Some("a[1] (b) c"));
    for text in ["(;B[hh]) ;W[ii])", "(;QOP[hh,ii];B[aa])"] {
        assert_eq!(open(text).warnings.len(), 1, "{text}");
    }
}

#[test]
fn other_games_are_refused_by_name() {
    assert!(refusal("(;GM[2]SZ[8];B[dd])").ends_with("Othello"));
    assert!(refusal("(;GM[30];B[dd])").ends_with("GM[30]"));
    for text in ["(;GM[1]SZ[9]KM[7];B[ee])", "(;SZ[13]KM[6.5];B[ee])"] {
        assert!(refusal(text).ends_with("Go"));
    }
}

#[test]
fn fifth_move_offers_mark_renju_as_a_guess_that_stays_one() {
    let text = "(;GM[4]SZ[15]5A[I8]RE[W+];B[ch];W[aa];B[dh];W[ac];B[eh];W[ae];B[gh];W[ag];B[hh];W[ai];B[fh])";
    let game = open(text).game;
    for game in [Format::Json, Format::Sgf].map(|format| open(written(format, &game)).game) {
        assert_eq!(
            (game.outcome().and_then(Outcome::winner), game.rule_is_guessed),
            (Some(White), true)
        );
    }
    let told = read(text.as_bytes(), Assumed::terms(Rule::Freestyle, size(15))).unwrap().game;
    assert_eq!(
        (told.outcome().and_then(Outcome::winner), told.rule_is_guessed),
        (Some(Black), false)
    );
    assert!(written(Format::Sgf, &told).contains("RU[freestyle]"));
}

#[test]
fn what_sgf_holds_and_wuzi_does_not_use_comes_back_even_by_way_of_json() {
    let root = "BR[3d]GC[a\\]b]KM[0]5A[]RU[Soosyrv-8]RE[Void]";
    let rest = ";B[hh]TR[aa][bb]N[c]AR[aa:bb][cc:dd];W[tt]LB[aa:x]MA[aa]DO[])\n";
    let game = open(format!("(;RO[2]{root}{rest}")).game;
    assert_eq!(game.tree().labels(game.main_line().next().unwrap()).unwrap()[&point("a15")], "△");
    let text = written(Format::Sgf, &open(written(Format::Json, &game)).game);
    assert_eq!(text, format!("(;GM[4]FF[4]CA[UTF-8]SZ[15]RO[2]{root}{rest}"));
    let lost = Format::MoveText.write(&game).unwrap().warnings.pop().unwrap().to_string();
    assert_eq!(lost, "These properties are left out: AR, BR, GC, KM, MA, N, RE, RU");
}

#[test]
fn a_property_from_a_changed_file_cannot_break_out_of_its_value() {
    let json = r#"{"format":"wuzi","version":1,"moves":["h8"],"comments":[{"after":1,"sgf":[["N","a];W[aa"],["X;","b"],["GC","c\\"]]}]}"#;
    assert_eq!(open(written(Format::Sgf, &open(json).game)).game.position().moves(), moves("h8"));
}

#[test]
fn a_library_is_written_as_renlib_has_it() {
    let mut game = open("(;C[T\nBody];B[hh]HO[1]LB[hg:A][aa:b](;W[hg];B[tt])(;W[ig]))").game;
    game.bookmark = game.tree().find(&moves("h8"));
    let bytes = Format::RenLib.write(&game).unwrap().bytes;
    assert_eq!(
        bytes[20..],
        *b"\0\x08T\x08Body\0\0\x78\x14\x68\x81\0\x01A\0\0\x40\x69\xc0\x01\x43\0\x01b\0"
    );
    let again = open(bytes).game;
    assert_eq!((again.tree(), again.bookmark), (game.tree(), game.bookmark));
}

#[test]
fn a_named_encoding_outranks_the_guess_and_a_library_keeps_its_own() {
    let header = &Format::RenLib.write(&open("h8").game).unwrap().bytes[..20];
    let bytes = [header, b"\0\x48\xba\xda\0\0"].concat();
    let assumed = Assumed { encoding: encoding_named("GBK").ok(), ..Assumed::default() };
    let mut game = read(&bytes[..], assumed).unwrap().game;
    assert_eq!(game.tree().comment(NodeId::ROOT), Some("黑"));
    assert_eq!(Format::RenLib.write(&game).unwrap().bytes, bytes);
    game.annotate(NodeId::ROOT, |notes| notes.add_comment("흑"));
    let Written { bytes, warnings } = Format::RenLib.write(&game).unwrap();
    assert_eq!(
        (open(bytes).game.tree().comment(NodeId::ROOT), warnings.len()),
        (Some("黑\n흑"), 1)
    );
    assert!(encoding_named("klingon").is_err());
}

#[test]
fn psq_marks_each_name_as_a_persons() {
    let text = written(Format::Psq, &open("(;PB[Ann];B[hh])").game);
    assert!(text.ends_with("homo-Ann\r\nhomo-?\r\n-1\r\n"), "{text}");
    assert_eq!(open(text).game.details().names, ["Ann", ""]);
}

#[test]
fn json_keeps_a_studys_bookmark_and_proofs() {
    let mut game = open("h8 i9 (g7 g8) j10").game;
    game.bookmark = game.tree().find(&moves("h8 g7"));
    let (position, proved) =
        (game.position().clone(), Proved { win_in: 9, line: vec![point("a1")] });
    game.proofs.add(&position, &proved);
    let again = open(written(Format::Json, &game)).game;
    assert_eq!(again.bookmark, again.tree().find(&moves("h8 g7")));
    assert_eq!(again.proofs.of(&position), Some(proved));
}
