//! The engine against `../shared/positions`.

mod shared;

use std::sync::atomic::AtomicBool;

use wuzi_core::{
    coach::review::{Effort, review},
    engine::{Analysis, Build, Engine, Limits},
    formats::{self, Assumed},
    game::Verdict,
    rules::{Move, Point, Position, Rule},
};

fn position(rule: Rule, moves: &str) -> Position {
    let assumed = Assumed { rule: Some(rule), ..Assumed::default() };
    formats::read(moves.as_bytes(), assumed).unwrap().game.position().clone()
}

fn analyse(position: &Position, limits: &Limits) -> Analysis {
    Engine::fitting(Build::full(), limits).analyse(
        position,
        limits,
        &AtomicBool::new(false),
        &mut |_| {},
    )
}

#[test]
#[ignore = "needs ../shared"]
fn most_wins_of_up_to_21_plies_are_proved_and_none_is_called_a_loss() {
    let mut rows = shared::table("positions/wins.tsv");
    rows.retain(|row| row["plies"].parse::<u32>().unwrap() <= 21);
    let mut proved = 0;
    for row in &rows {
        let analysis =
            analyse(&position(row["rule"].parse().unwrap(), &row["moves"]), &Limits::nodes(60_000));
        let win_in = analysis.lines[0].win_in();
        assert!(win_in.is_none_or(|plies| plies > 0), "{row:?}");
        proved += usize::from(win_in.is_some());
    }
    assert!(100 * proved >= 85 * rows.len(), "{proved} of {}", rows.len());
}

#[test]
#[ignore = "needs ../shared"]
fn the_review_passes_a_winning_move_and_faults_one_in_the_corner() {
    let mut rows = shared::table("positions/wins.tsv");
    rows.retain(|row| row["plies"].parse::<u32>().unwrap() <= 13);
    let (mut caught, mut maligned) = (0, 0);
    for row in &rows {
        let before = position(row["rule"].parse().unwrap(), &row["moves"]);
        let is_faulted = |point: Point| {
            // Only the last move is to be judged.
            let (board, side) = (before.board().clone(), before.to_move().unwrap());
            let mut end = Position::from_setup(before.rule(), board, side).unwrap();
            end.play(Move::Place(point)).unwrap();
            let judged =
                review(&end, 0, Effort::Nodes(30_000), &AtomicBool::new(false), &mut |_, _| {});
            usize::from(judged.unwrap()[0].verdict >= Verdict::Mistake)
        };
        maligned += is_faulted(row["winning_move"].parse().unwrap());
        caught += is_faulted(before.legal_points().next().unwrap());
    }
    let all = rows.len();
    assert!(100 * caught >= 85 * all && 100 * maligned <= 5 * all, "{caught}, {maligned} of {all}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_engine_considers_every_point_but_the_listed_fouls() {
    for row in shared::table("positions/fouls.tsv") {
        let position = position(Rule::Renju, &row["moves"]);
        let lines = analyse(&position, &Limits { lines: usize::MAX, ..Limits::nodes(1) }).lines;
        let is_considered = |point: &_| lines.iter().any(|line| line.first() == *point);
        let left_out = position.board().free_points().filter(|point| !is_considered(point));
        let mut left_out: Vec<_> = left_out.map(|point| point.to_string()).collect();
        let mut listed: Vec<_> =
            row["forbidden"].split(' ').filter_map(|foul| Some(foul.split_once(':')?.0)).collect();
        left_out.sort();
        listed.sort();
        assert_eq!(left_out, listed, "{}", row["moves"]);
    }
}
