//! Real files from other programs, against the answers in their indexes.

use std::{collections::HashMap, fs, path::Path};

use wuzi_core::{
    formats::{self, Assumed},
    game::{Game, Outcome},
    rules::Move,
};

/// Calls `check` with each game of a folder and its row. Skips if the samples are not there.
fn each_sample(folder: &str, check: impl Fn(&Game, &HashMap<&str, &str>)) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/samples").join(folder);
    let Ok(index) = fs::read_to_string(folder.join("INDEX.tsv")) else {
        eprintln!("skipped: there is no shared folder beside the checkout");
        return;
    };
    let (columns, rows) = index.split_once('\n').unwrap();
    for row in rows.lines() {
        let row: HashMap<_, _> = columns.split('\t').zip(row.split('\t')).collect();
        let game = formats::load(&folder.join(row["file"]), Assumed::default()).unwrap().game;
        assert_eq!(game.position().size().to_string(), row["size"], "{row:?}");
        check(&game, &row);
    }
}

#[test]
fn every_psq_sample_has_its_rule_length_and_ending() {
    each_sample("psq", |game, row| {
        let winner = game
            .outcome()
            .and_then(Outcome::winner)
            .map_or("none".into(), |side| format!("{side:?}"));
        let ending =
            game.outcome().map_or("unfinished".into(), |outcome| format!("{:?}", outcome.ending()));
        let found = [
            game.position().rule().to_string(),
            game.position().moves().len().to_string(),
            winner,
            ending,
        ];
        assert_eq!(
            found.map(|value| value.to_lowercase()),
            ["rule", "moves", "winner_on_board", "ending"].map(|key| row[key]),
            "{row:?}"
        );
    });
}

#[test]
fn every_other_sample_has_its_main_line_and_its_tree() {
    for folder in ["sgf", "lib", "pos", "text"] {
        each_sample(folder, |game, row| {
            let moves = game.position().moves();
            let first: Vec<_> = moves.iter().take(5).map(Move::to_string).collect();
            let found =
                [moves.len().to_string(), first.join(" "), game.tree().move_count().to_string()];
            assert_eq!(
                found,
                ["main_line_moves", "first_5_moves", "nodes"].map(|key| row[key]),
                "{row:?}"
            );
            if let Some((_, winner)) =
                row["note"].strip_suffix(" won").and_then(|note| note.rsplit_once(' '))
            {
                assert_eq!(
                    game.outcome().unwrap().winner().unwrap().name().to_string(),
                    winner,
                    "{row:?}"
                );
            }
        });
    }
}
