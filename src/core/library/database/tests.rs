use std::{fs, io::Write, path::Path};

use flate2::{Compression, write::GzEncoder};
use tempfile::TempDir;

use super::*;
use crate::{
    formats::{self, Assumed},
    game::{NamedOpening, OpeningRule},
    rules::{Rule, Side},
    testing::position,
};

pub const THREE: &str = "\
(;RU[renju]PB[Åke Öst]PW[中村 茂]DT[2007-4-15]EV[World Cup]RE[B+R];B[hh];W[hg];B[ig];W[aa])
(;RU[renju]PB[中村 茂]PW[ПЁТР O'Neil%]DT[15.01.2011]RE[0];B[hh];W[gh];B[gg];W[bb];B[cc])
(;RU[standard]PB[Пётр O'Neil%]PW[Åke Öst]RE[W+R];B[hh];W[ig])
";

const RENJUNET: &str = r#"<?xml version="1.0"?>
<!-- &copy; -->
<database>
<games>
<game id="1" tournament="1" round="2" rule="1" black="1" white="2" bresult="1" alt="g9,j7" swap="R-">
<move>h8 h9 j10 i9 g7 a1</move><note>Unknown</note><info>Fine &amp; <b>quick</b></info></game>
<game id="2" tournament="1" rule="2" black="2" white="1" bresult="0.5" swap="R"><move>h8 h9 h8</move></game>
<game id="3" tournament="1" rule="3" black="2" white="9" bresult="0" alt="" swap="R"><move>h8 h9 j10 i9 g7</move></game>
</games>
<rules><rule id="1" name="Soosyrv-8" category="1"><info>Text</info></rule>
<rule id="2" name="Swap2" category="2"/><rule id="3" name="Yamaguchi" category="1"/></rules>
<players><player id="1" name="Shigeru" surname="Nakamura" native_name="中村茂"/>
<player id="2" name="Ann" surname="O&apos;Neil"/></players>
<tournaments><tournament id="1" name="Cup" start="2019-05-01"/></tournaments>
</database>"#;

pub struct Rig {
    pub folder: TempDir,
    pub location: Location,
    pub database: Database,
}

impl Rig {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let location = Location::in_data_folder(folder.path());
        fs::create_dir(folder.path().join(OWN_GAMES)).unwrap();
        Self { database: location.open().unwrap(), location, folder }
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn try_import(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<Imported> {
        let paths = [self.write(name, contents)];
        let source = (&paths[..], &*collection_name(&paths));
        self.database.import(source, Assumed::default(), &Default::default(), &mut |_| {})
    }

    pub fn import(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Imported {
        self.try_import(name, contents).unwrap()
    }

    pub fn total(&self) -> usize {
        self.database.count(&Filter::default()).unwrap()
    }

    /// The lengths of the games, which tell them apart.
    fn found(&self, filter: Filter, order: Sorting) -> Vec<usize> {
        let ids = self.database.find(&filter, order, 0..99).unwrap();
        assert_eq!(self.database.count(&filter).unwrap(), ids.len());
        let game = |id| self.database.game(id).unwrap().game;
        ids.into_iter().map(|id| game(id).map_or(0, |it| it.position().moves().len())).collect()
    }
}

fn of(name: &str) -> Filter {
    Filter { player: Who::matching(name), ..Filter::default() }
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn games_are_found_by_each_filter_and_in_each_order() {
    let mut rig = Rig::new();
    rig.import("three.sgf", THREE);
    let all = Filter::default;
    for (filter, expected) in [
        (all(), &[5, 4, 2][..]),
        (of("ost, AKE"), &[4, 2]),
        (of("中村"), &[5, 4]),
        (of("петр"), &[5, 2]),
        (of("o'neil%"), &[5, 2]),
        (of("_"), &[]),
        (of("åke 茂"), &[]),
        (Filter { side: Some(Side::White), ..of("Åke") }, &[2]),
        (Filter { opponent: Who::matching("茂"), ..of("Åke") }, &[4]),
        (Filter { fate: Some(Fate::Won), ..of("Åke") }, &[4, 2]),
        (Filter { fate: Some(Fate::Lost), ..of("Åke") }, &[]),
        (Filter { fate: Some(Fate::WonBy(Side::White)), ..all() }, &[2]),
        (Filter { fate: Some(Fate::Drawn), ..all() }, &[5]),
        (Filter { rule: Some(Rule::Standard), ..all() }, &[2]),
        (Filter { opening: "D4".parse().ok(), ..all() }, &[5, 4]),
        (Filter { opening_rule: Some(OpeningRule::Rif), ..all() }, &[]),
        (Filter { event: "cup".into(), ..all() }, &[4]),
        (Filter { since: Some(20070416), ..all() }, &[5]),
        (Filter { until: Some(20110114), ..all() }, &[4]),
        (Filter { scope: Scope::Own, ..all() }, &[]),
        (Filter { scope: Scope::Collection("three".into()), ..all() }, &[5, 4, 2]),
    ] {
        assert_eq!(rig.found(filter.clone(), Sorting::Newest), expected, "{filter:?}");
    }
    assert_eq!(
        Sorting::ALL.map(|order| rig.found(all(), order)),
        [[5, 4, 2], [4, 5, 2], [4, 2, 5], [2, 5, 4], [5, 4, 2], [2, 4, 5]]
    );
}

#[test]
fn dates_are_read_as_people_write_them() {
    for (text, first, last) in [
        ("2007-4-15", 20070415, 20070415),
        ("2007年4月", 20070400, 20070499),
        ("20070415", 20070415, 20070415),
        ("15.4.2007", 20070415, 20070415),
        ("4/5/2007", 20070000, 20079999),
        ("2007.??.??", 20070000, 20079999),
        ("May 2007", 20070000, 20079999),
    ] {
        assert_eq!(days_of(text), Some(first..=last), "{text}");
    }
    assert_eq!(
        ["soon", "0000", "2020-13", "2020-1-45", "4/5/2007"].map(typed_days),
        [const { None }; 5]
    );
    assert_eq!(typed_days("2020-1-5"), Some(20200105..=20200105));
}

#[test]
fn a_later_import_adds_only_what_is_beyond_those_held() {
    let (mut rig, game) = (Rig::new(), "(;B[hh];W[hg])");
    let mut counts = |name, text: String| {
        let Imported { added, held, .. } = rig.import(name, text);
        (added, held)
    };
    assert_eq!(counts("a.sgf", game.repeat(2)), (2, 0));
    assert_eq!(counts("again.sgf", game.repeat(2)), (0, 2));
    assert_eq!(counts("newer.sgf", game.repeat(3) + THREE), (4, 2));
    assert_eq!(counts("a.sgf", "(;B[hh];W[hg]C[With a note])".into()), (1, 0));
    assert_eq!(counts("a.sgf", "(;B[hh];W[hg]LB[aa:A])".into()), (1, 0));
    let held = |name: &str, games| Holding { name: name.into(), games };
    assert_eq!(
        rig.database.collections().unwrap(),
        [held("a", 4), held("again", 2), held("newer", 6)]
    );
    ["a", "again"].into_iter().for_each(|name| rig.database.remove(name).unwrap());
    assert_eq!(rig.total(), 6);
}

#[test]
fn two_downloads_in_one_import_share_their_games_but_files_of_one_game_do_not() {
    let (mut rig, game) = (Rig::new(), "(;B[aa])");
    let texts = [THREE, &format!("{THREE}(;B[hh])"), game, game];
    let paths: Vec<_> =
        (0..).zip(texts).map(|(number, text)| rig.write(&format!("{number}.sgf"), text)).collect();
    let imported =
        rig.database.import((&paths, "all"), Assumed::default(), &Default::default(), &mut |_| {});
    assert_eq!(imported.map(|it| (it.added, it.held)).unwrap(), (6, 3));
}

#[test]
fn a_list_reads_only_the_outline_of_a_library_and_an_id_is_never_given_twice() {
    let mut rig = Rig::new();
    let fan = |side, rows: std::ops::Range<u8>, rest: &str| -> String {
        let points =
            rows.flat_map(|row| (b'a'..=b'o').map(move |column| [column, row].map(char::from)));
        points.map(|[column, row]| format!("(;{side}[{column}{row}]{rest})")).collect()
    };
    rig.import(
        "library.sgf",
        format!("(;PB[Ann]{})", fan('B', b'a'..b'e', &fan('W', b'e'..b'i', ""))),
    );
    let [whole, outline] = [Database::game, Database::outline]
        .map(|read| read(&rig.database, 1).unwrap().game.unwrap());
    assert_eq!([&whole, &outline].map(|it| it.tree().move_count()), [3660, 120]);
    assert_eq!((outline.position(), outline.details()), (whole.position(), whole.details()));
    rig.database.remove("library").unwrap();
    rig.import("three.sgf", THREE);
    assert!(rig.database.game(1).unwrap().game.is_err());
}

#[test]
fn a_collection_is_exported_and_removed_whole() {
    let mut rig = Rig::new();
    rig.import("three.sgf", THREE);
    rig.import("net.rif", RENJUNET);
    let path = rig.folder.path().join("out.sgf");
    for name in ["three", "net"] {
        rig.database.export(name, &path).unwrap();
        assert_eq!(rig.import("back.sgf", fs::read(&path).unwrap()).held, 3);
    }
    ["three", "back"].into_iter().for_each(|name| rig.database.remove(name).unwrap());
    let explored = rig.database.explore(&position(Rule::Renju, "h8"), &Filter::default());
    assert_eq!((rig.total(), explored.unwrap().score.games), (3, 2));
    assert!(rig.database.remove("three").is_err());
    assert_eq!(rig.import("three.sgf", THREE).added, 3);
}

#[test]
fn a_damaged_game_is_named_by_its_place_and_the_rest_go_in() {
    let good = "(;GM[4];B[hh];W[hg])\n";
    for (bad, added) in
        [("(;GM[4];B[hh];W[h\n", 3), ("(;GM[4];B[hh];W[hh])", 3), ("(;GM[3];B[hh])", 2)]
    {
        let imported = Rig::new().import("some.sgf", [good, bad, good].concat());
        assert_eq!((imported.added, imported.unreadable), (added, 3 - added), "{bad}");
        assert!(imported.warnings[0].to_string().contains("some.sgf, game 2: "), "{imported:?}");
    }
}

#[test]
fn a_large_file_is_read_across_its_blocks_in_any_encoding_and_gzipped() {
    let padded = format!("(;PB[Ann]C[{}];B[hh])\n", "x".repeat(9_000)).repeat(130);
    let name = "中村茂与曹冬在北京的对局";
    let text =
        padded + &format!("(;PB[{name}]C[{}];B[hh];W[aa])", "五子棋。".repeat(900)).repeat(130);
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in
        [text.as_bytes(), &encoding_rs::GBK.encode(&text).0, &utf16, &gzipped(text.as_bytes())]
    {
        let mut rig = Rig::new();
        let Imported { added, warnings, .. } = rig.import("large.sgf", bytes);
        assert_eq!((added, warnings), (260, vec![]));
        assert_eq!(rig.database.players("中", 9).unwrap(), [(name.into(), 130)]);
        assert_eq!(rig.import("plain.sgf", &text).added, 0);
    }
    let packed = gzipped(text.as_bytes());
    let cut = Rig::new().import("cut.sgf.gz", &packed[..packed.len() * 9 / 10]);
    assert!((130..260).contains(&cut.added) && cut.warnings.len() == 1, "{cut:?}");
}

#[test]
fn a_folder_gives_its_games_in_every_format() {
    let mut rig = Rig::new();
    let game = formats::read(&b"h8 i9 j10"[..], Assumed::default()).unwrap().game;
    let inner = rig.folder.path().join("club.2024/inner");
    fs::create_dir_all(&inner).unwrap();
    for name in ["a.json", "b.SGF", "c.psq", "d.txt", "e.lib"] {
        let format = formats::Format::for_path(Path::new(name)).unwrap();
        formats::save(&game, &inner.join(name), format).unwrap();
    }
    fs::write(inner.join("e.lib.gz"), gzipped(&fs::read(inner.join("e.lib")).unwrap())).unwrap();
    fs::write(inner.join("photo.jpg"), "\0").unwrap();
    let paths = [inner.parent().unwrap().to_owned(), inner.join("a.json")];
    assert_eq!(collection_name(&paths[..1]), "club.2024");
    let imported =
        rig.database.import((&paths, "club"), Assumed::default(), &Default::default(), &mut |_| {});
    assert_eq!(imported.unwrap().warnings, []);
    assert_eq!(rig.found(Filter::default(), Sorting::Newest), [3; 6]);
}

#[test]
fn renjunets_games_have_their_players_rules_swaps_and_offers() {
    let mut rig = Rig::new();
    let imported = rig.import("net.rif.gz", gzipped(RENJUNET.as_bytes()));
    assert!(
        matches!(&imported.warnings[..], [only] if only.to_string().contains("game 2: Move 3"))
    );
    let [first, second, third] = [1, 2, 3].map(|id| rig.database.game(id).unwrap().game.unwrap());
    let choices = |game: &crate::game::Game| {
        game.course().choices().map(|(it, _)| it.to_string()).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(choices(&first), "black, declare 3, black, offer g9, offer j7, offer g7");
    let details = first.details();
    assert_eq!(details.names, ["Shigeru Nakamura", "Ann O'Neil"]);
    assert_eq!([details.event, details.round, details.date], ["Cup", "2", "2019-05-01"]);
    assert_eq!(first.tree().comment(crate::game::NodeId::ROOT), Some("Fine & quick"));
    assert_eq!(first.outcome().unwrap().winner(), Some(Side::Black));
    assert_eq!((second.start().rule(), second.outcome().unwrap().winner()), (Rule::Standard, None));
    assert_eq!((third.course().rule(), &*choices(&third)), (OpeningRule::Yamaguchi, "black"));
    assert_eq!(rig.found(of("中村"), Sorting::Longest), [6, 2]);

    let cut = Rig::new().import("cut.rif", &RENJUNET[..RENJUNET.find("<game id=\"3\"").unwrap()]);
    assert!(cut.added == 2 && cut.warnings[1].to_string().contains("ends too soon"));
}

#[test]
fn a_dossier_has_a_players_results_and_choices() {
    let mut rig = Rig::new();
    rig.import("net.rif", RENJUNET);
    let (sosei, results) = ("D3".parse::<NamedOpening>().unwrap(), |wins, draws, losses| Results {
        games: wins + draws + losses,
        wins,
        draws,
        losses,
    });
    let expected = Dossier {
        by_side: [results(0, 1, 1), results(0, 0, 1)],
        by_opening: Side::BOTH.map(|side| ((sosei, side), results(0, 0, 1))).into(),
        by_opponent: vec![("Shigeru Nakamura".into(), results(0, 1, 1))],
        laid: vec![(sosei, 1)],
        declared: vec![(3, 1)],
        swaps: 1,
        chances_to_swap: 1,
    };
    assert_eq!(rig.database.dossier("Ann O'Neil").unwrap(), expected);
}

#[test]
fn the_index_follows_the_players_own_files_and_can_be_rebuilt() {
    let rig = Rig::new();
    let own = |name: &str, moves: &str| {
        let players =
            r#"[{"colour": "black", "profile": "a"}, {"colour": "white", "level": "sage"}]"#;
        let text = format!(
            r#"{{"format": "wuzi", "version": 1, "players": {players}, "moves": [{moves}]}}"#
        );
        rig.write(&format!("{OWN_GAMES}/{name}"), text)
    };
    let seen = |location: &Location| {
        let ann = Filter { player: Some(Who::Profile("a".into())), ..Filter::default() };
        let look = |database: &Database| {
            let explored = database.explore(&position(Rule::Freestyle, "h8"), &ann)?;
            let moves: Vec<_> = explored.moves.iter().map(|it| it.played.to_string()).collect();
            Ok(format!("{} {}", database.count(&Filter::default())?, moves.join(" ")))
        };
        location.read(&mut |news| panic!("{news}"), look).unwrap()
    };
    let first = own("1.json", r#""h8", "h7""#);
    own("2.json", r#""h8", "a1""#);
    assert_eq!(seen(&rig.location), "2 h9 o15");
    own("2.json", r#""h8", "b2", "c3""#);
    own("damaged.json", "}");
    assert_eq!(seen(&rig.location), "3 h9 n14");
    fs::remove_file(first).unwrap();
    assert_eq!(seen(&rig.location), "2 n14");
    assert_eq!(
        seen(&Location { file: rig.folder.path().join("new.db"), ..rig.location.clone() }),
        "2 n14"
    );
}

#[test]
fn a_game_leaves_known_paths_where_no_other_follows() {
    let mut rig = Rig::new();
    rig.import("three.sgf", THREE);
    let known =
        |rule, moves| rig.database.known_moves(&position(rule, moves), &Filter::default()).unwrap();
    assert_eq!(known(Rule::Renju, "h8 h9 i9 a15"), Some(3));
    assert_eq!(known(Rule::Renju, "h8 h7 i7 c3 d4"), Some(3));
    assert_eq!(known(Rule::Renju, "h8 h9"), Some(2));
    assert_eq!(known(Rule::Caro, "h8"), None);
}

#[test]
fn a_study_of_an_imported_game_does_not_count_it_again() {
    let mut rig = Rig::new();
    rig.write(
        &format!("{OWN_GAMES}/study.sgf"),
        THREE.lines().next().unwrap().replace(";W[aa]", "(;W[aa])(;W[bb])"),
    );
    let counts = |rig: &Rig| {
        let look = |it: &Database| {
            let explored = it.explore(&position(Rule::Renju, "h8"), &of("Åke"))?;
            Ok([
                it.count(&of("Åke"))?,
                explored.score.games,
                it.dossier("Åke Öst")?.by_side[0].games,
            ])
        };
        rig.location.read(&mut drop, look).unwrap()
    };
    assert_eq!(counts(&rig), [1, 1, 1]);
    rig.import("three.sgf", THREE);
    assert_eq!(counts(&rig), [3, 1, 1]);
    rig.database.remove("three").unwrap();
    assert_eq!(counts(&rig), [1, 1, 1]);
}
