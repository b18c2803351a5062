//! The engine against `../shared/positions`, where that folder is beside the checkout.

use std::{fs, path::Path, sync::atomic::AtomicBool};

use wuzi_core::{
    coach::review::{Effort, review},
    engine::{Analysis, Engine, Limits},
    formats::{self, Assumed},
    game::Verdict,
    rules::{Move, Point, Position, Rule},
};

/// The rows of a table, without its heading. `None` if the file is missing.
fn rows(name: &str) -> Option<Vec<Vec<String>>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/positions").join(name);
    let text = fs::read_to_string(&path).inspect_err(|_| eprintln!("skipped: no {name}")).ok()?;
    Some(text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect())
}

fn position(rule: Rule, moves: &str) -> Position {
    let assumed = Assumed { rule: Some(rule), size: None };
    formats::read(moves.as_bytes(), assumed).unwrap().game.position().clone()
}

fn analyse(position: &Position, limits: &Limits) -> Analysis {
    Engine::fitting(limits).analyse(position, limits, &AtomicBool::new(false), &mut |_| {})
}

#[test]
fn most_wins_of_up_to_21_plies_are_proved_and_none_is_called_a_loss() {
    let Some(mut rows) = rows("wins.tsv") else { return };
    rows.retain(|row| row[3].parse::<u32>().unwrap() <= 21);
    let mut proved = 0;
    for row in &rows {
        let analysis = analyse(&position(row[0].parse().unwrap(), &row[1]), &Limits::nodes(60_000));
        let win_in = analysis.lines[0].win_in();
        assert!(win_in.is_none_or(|plies| plies > 0), "{row:?}");
        proved += usize::from(win_in.is_some());
    }
    assert!(100 * proved >= 85 * rows.len(), "{proved} of {}", rows.len());
}

#[test]
fn the_review_passes_a_winning_move_and_faults_one_in_the_corner() {
    let Some(mut rows) = rows("wins.tsv") else { return };
    rows.retain(|row| row[3].parse::<u32>().unwrap() <= 13);
    let (mut caught, mut maligned) = (0, 0);
    for row in &rows {
        let before = position(row[0].parse().unwrap(), &row[1]);
        let is_faulted = |point: Point| {
            // Only the last move is to be judged.
            let (board, side) = (before.board().clone(), before.to_move().unwrap());
            let mut end = Position::from_setup(before.rule(), board, side).unwrap();
            end.play(Move::Place(point)).unwrap();
            let judged =
                review(&end, 0, Effort::Nodes(30_000), &AtomicBool::new(false), &mut |_, _| {});
            usize::from(judged.unwrap()[0].verdict >= Verdict::Mistake)
        };
        maligned += is_faulted(row[2].parse().unwrap());
        caught += is_faulted(before.legal_points().next().unwrap());
    }
    let all = rows.len();
    assert!(100 * caught >= 85 * all && 100 * maligned <= 5 * all, "{caught}, {maligned} of {all}");
}

#[test]
fn the_engine_considers_every_point_but_the_listed_fouls() {
    let Some(rows) = rows("fouls.tsv") else { return };
    for row in rows {
        let position = position(Rule::Renju, &row[0]);
        let lines = analyse(&position, &Limits { lines: usize::MAX, ..Limits::nodes(1) }).lines;
        let is_considered = |point: &_| lines.iter().any(|line| line.first() == *point);
        let left_out = position.board().free_points().filter(|point| !is_considered(point));
        let mut left_out: Vec<_> = left_out.map(|point| point.to_string()).collect();
        let mut listed: Vec<_> =
            row[1].split(' ').filter_map(|foul| Some(foul.split_once(':')?.0)).collect();
        left_out.sort();
        listed.sort();
        assert_eq!(left_out, listed, "{}", row[0]);
    }
}
