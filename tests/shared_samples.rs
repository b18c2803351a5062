//! Real files from other programs, against the answers in their indexes.

mod shared;

use std::process::Command;

use wuzi_core::{
    formats::{self, Assumed},
    game::{Game, Outcome},
    rules::Move,
};

/// Calls `check` with each game of a folder and its row.
fn each_sample(folder: &str, check: impl Fn(&Game, &shared::Row)) {
    for row in shared::table(&format!("samples/{folder}/INDEX.tsv")) {
        let path = shared::path(&format!("samples/{folder}/{}", row["file"]));
        let game = formats::load(&path, Assumed::default()).unwrap().game;
        assert_eq!(game.position().size().to_string(), row["size"], "{row:?}");
        check(&game, &row);
    }
}

#[test]
#[ignore = "needs ../shared"]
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
            ["rule", "moves", "winner_on_board", "ending"].map(|key| row[key].as_str()),
            "{row:?}"
        );
    });
}

#[test]
#[ignore = "needs ../shared"]
fn every_other_sample_has_its_main_line_and_its_tree() {
    for folder in ["sgf", "lib", "pos", "text"] {
        each_sample(folder, |game, row| {
            let moves = game.position().moves();
            let first: Vec<_> = moves.iter().take(5).map(Move::to_string).collect();
            let found =
                [moves.len().to_string(), first.join(" "), game.tree().move_count().to_string()];
            assert_eq!(
                found,
                ["main_line_moves", "first_5_moves", "nodes"].map(|key| row[key].as_str()),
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

#[test]
#[ignore = "needs ../shared"]
fn the_openings_of_iwzq_have_the_publishers_names() {
    let folder = tempfile::tempdir().unwrap();
    let mut unpack = Command::new("tar");
    unpack.arg("-xf").arg(shared::path("collections/iwzq.tar.xz")).current_dir(&folder);
    assert!(unpack.status().unwrap().success());
    let (mut labelled, mut agreed, mut swapped) = (0, 0, 0);
    for row in shared::table(folder.path().join("iwzq/INDEX.tsv").to_str().unwrap()) {
        let path = folder.path().join("iwzq").join(&row["file"]);
        let game = formats::load(&path, Assumed::default()).unwrap().game;
        let name = game.named_opening().map(|opening| opening.to_string());
        let label = row.get("opening").filter(|label| label.starts_with(['D', 'I']));
        labelled += usize::from(label.is_some());
        agreed += usize::from(label.is_some() && label == name.as_ref());
        swapped += usize::from(game.course().deeds().iter().any(|deed| deed.swaps));
    }
    assert_eq!((labelled, agreed), (5554, 5550));
    // Of the 1,492 with SW[True], three do not begin as the rule demands.
    assert_eq!(swapped, 1489);
}
