use std::{collections::HashSet, sync::atomic::Ordering::Relaxed};

use super::*;
use crate::{
    engine::testing::crowded_game,
    rules::{Move, Point, Rule, Side, Status},
    testing::{point, position, stones},
};

const QUIET: &str = "h8 h9 j10 g7 k7";

fn analyse(engine: &mut Engine, position: &Position, limits: &Limits) -> Analysis {
    engine.analyse(position, limits, &AtomicBool::new(false), &mut |_| {})
}

fn fresh(position: &Position, limits: &Limits) -> Analysis {
    analyse(&mut Engine::new(1 << 20), position, limits)
}

fn best_line(position: &Position) -> Line {
    fresh(position, &Limits::nodes(20_000)).lines.remove(0)
}

fn after(position: &Position, points: &[Point]) -> Position {
    let mut next = position.clone();
    points.iter().for_each(|&point| next.play(Move::Place(point)).unwrap());
    next
}

/// Whether `first` wins against every defence that the referee allows. The engine only proposes
/// the attacker's later moves.
fn wins_against_all(engine: &mut Engine, position: &Position, first: Point, plies: i32) -> bool {
    let attacker = position.to_move().unwrap();
    let next = after(position, &[first]);
    if next.to_move().is_none() || plies == 1 {
        return next.status() == Status::Five { winner: attacker };
    }
    next.legal_points().all(|defence| {
        let position = after(&next, &[defence]);
        if position.to_move().is_none() {
            return false;
        }
        position.board().free_points().any(|point| position.wins_at(point, attacker)) || {
            let lines = analyse(engine, &position, &Limits::nodes(20_000)).lines;
            plies > 3 && wins_against_all(engine, &position, lines[0].first(), plies - 2)
        }
    })
}

#[test]
fn every_reported_win_holds_against_every_defence() {
    for rule in Rule::ALL {
        let mut claims = 0;
        for position in (0..12).flat_map(|seed| crowded_game(rule, 7 + seed as u8 % 2, seed)) {
            let engine = &mut Engine::new(1 << 18);
            let solved = engine.solve(&position, Threats::ThreesAndFours, 300);
            for line in analyse(engine, &position, &Limits::nodes(500)).lines.iter().chain(&solved)
            {
                if let Some(plies @ 5..=9) = line.win_in() {
                    let holds = wins_against_all(engine, &position, line.first(), plies);
                    assert!(holds, "{line} in {position:?}");
                    claims += 1;
                }
            }
        }
        assert!(claims > 15, "only {claims} claims under {rule}");
    }
}

#[test]
fn a_proved_line_is_played_out_to_the_five() {
    let position = position(Rule::Freestyle, "h8 a1 i8 o1 j9 a15 j10 o15");
    let line = best_line(&position);
    assert_eq!((line.win_in(), line.win_chance()), (Some(5), 1.0));
    assert_eq!(after(&position, line.points()).status(), Status::Five { winner: Side::Black });
}

#[test]
fn white_wins_by_forcing_black_onto_a_forbidden_point() {
    // j8 would be Black's double three, and the four i7 can be blocked nowhere else.
    let moves = "h8 f4 i8 g5 j9 h6 j10 a1 e3";
    let line = best_line(&position(Rule::Renju, moves));
    assert_eq!((line.first(), line.win_in()), (point("i7"), Some(3)));
    assert_ne!(best_line(&position(Rule::Freestyle, moves)).win_in(), Some(3));
}

#[test]
fn black_may_play_a_point_that_only_looks_like_a_double_three() {
    // The row's only way to a straight four is g8, which makes five, so h8 is legal.
    let position = stones(Rule::Renju, "f8 i8 h9 h10 g4 g5 g6 g7", "g3 a1 a3 o1");
    let only = Limits { only: Some(vec![point("h8")]), ..Limits::nodes(1000) };
    assert_eq!(fresh(&position, &only).best_move(), Move::Place(point("h8")));
}

#[test]
fn a_lost_side_still_blocks() {
    let line = best_line(&stones(Rule::Freestyle, "a1 o15", "e8 f8 g8 h8"));
    assert_eq!(line.win_in(), Some(-2));
    assert!([point("d8"), point("i8")].contains(&line.first()));
}

#[test]
fn a_lost_side_takes_the_longest_way() {
    // Two open threes win in four plies, and Black's one four puts that off by two.
    let line = best_line(&stones(Rule::Freestyle, "a1 a2 a3", "e8 f8 g8 l3 l4 l5"));
    assert_eq!(line.win_in(), Some(-6));
    assert!([point("a4"), point("a5")].contains(&line.first()));
}

#[test]
fn a_forced_move_is_answered_at_the_first_depth() {
    let position = stones(Rule::Freestyle, "d8 h9 h10", "e8 f8 g8 h8");
    let analysis = fresh(&position, &Limits { stops_when_forced: true, ..Limits::default() });
    assert_eq!((analysis.best_move(), analysis.depth), (Move::Place(point("i8")), 1));
}

#[test]
fn several_lines_start_differently_and_come_best_first() {
    let position = position(Rule::Renju, QUIET);
    let lines = fresh(&position, &Limits { lines: 5, depth: Some(8), ..Limits::default() }).lines;
    assert_eq!(lines.iter().map(Line::first).collect::<HashSet<_>>().len(), 5);
    assert!(lines.is_sorted_by(|a, b| a.win_chance() >= b.win_chance()));
    for line in lines {
        assert!(after(&position, line.points()).to_move().is_some() && line.points().len() > 1);
    }
}

#[test]
fn a_node_limit_is_kept_and_gives_the_same_answer_each_time() {
    let [first, second] =
        [(); 2].map(|()| fresh(&position(Rule::Standard, QUIET), &Limits::nodes(12_345)));
    assert_eq!(first, second);
    assert_eq!(first.nodes, 12_345);
}

#[test]
fn a_move_that_has_just_beaten_the_best_is_played_if_the_nodes_run_out() {
    let (position, limits) = (position(Rule::Freestyle, QUIET), Limits::default());
    let (stop, mut cases) = (AtomicBool::new(false), 0);
    for nodes in (0..3000).step_by(37) {
        let (engine, shared) = (Engine::new(1 << 18), SharedBudget::new(Some(nodes), None, &stop));
        let mut deepening = Deepening::new(engine.lone_worker(&position, &shared), &limits);
        let best = deepening.run(Instant::now(), &mut |_| {}).lines.remove(0);
        if let Some((cell, score)) = deepening.worker.challenger {
            assert_eq!((best.first(), best.score), (cell.point(), score), "after {nodes} nodes");
            cases += 1;
        }
    }
    assert!(cases > 0);
}

#[test]
fn a_stop_ends_the_search_within_a_few_hundred_nodes() {
    let stop = AtomicBool::new(false);
    let mut nodes_at_stop = 0;
    let mut report = |analysis: &Analysis| {
        if analysis.depth == 8 {
            nodes_at_stop = analysis.nodes;
            stop.store(true, Relaxed);
        }
    };
    let position = position(Rule::Renju, QUIET);
    let analysis = Engine::new(1 << 20).analyse(&position, &Limits::default(), &stop, &mut report);
    assert!((nodes_at_stop..nodes_at_stop + 300).contains(&analysis.nodes));
}

#[test]
fn several_threads_prove_the_same_win() {
    let position = position(Rule::Freestyle, "h8 a1 i9 o15 i7 a15");
    let analysis = fresh(&position, &Limits { threads: 3, ..Limits::default() });
    assert!(analysis.lines[0].win_in().is_some_and(|plies| plies > 0));
}

#[test]
fn the_solver_keeps_to_the_threats_that_it_is_given() {
    let mut engine = Engine::new(1 << 20);
    let mut plies = |position, threats| engine.solve(position, threats, 10_000)?.win_in();
    let double_three = stones(Rule::Freestyle, "h8 i8 j9 j10", "a1 c1");
    assert_eq!(plies(&double_three, Threats::Fours), None);
    assert_eq!(plies(&double_three, Threats::ThreesAndFours), Some(5));
    let four_three = stones(Rule::Freestyle, "g8 h8 i8 j9 j10", "f8 a1");
    assert_eq!(plies(&four_three, Threats::Fours), Some(5));
}

#[test]
fn a_finished_game_has_no_lines() {
    let position = position(Rule::Freestyle, "a1 b1 a2 b2 a3 b3 a4 b4 a5");
    assert_eq!(fresh(&position, &Limits::default()).best_move(), Move::Pass);
}

fn shortest(position: &Position, lines: usize) -> Analysis {
    fresh(position, &Limits { lines, seeks_shortest: true, ..Limits::nodes(2_000_000) })
}

#[test]
fn analysis_goes_on_to_the_shortest_win_and_then_ends_by_itself() {
    let moves = "h8 j8 i8 g6 g8 e6 f7 e9 i9 i11 i10 g10 k8 k9 i12 j12";
    let position = position(Rule::Renju, moves);
    let Analysis { lines, nodes, .. } = shortest(&position, 3);
    assert_eq!(lines.iter().map(Line::win_in).collect::<Vec<_>>(), [7, 9, 9].map(Some));
    assert!(lines[0].first() == point("l9") && nodes < 2_000_000);
    assert!(wins_against_all(&mut Engine::new(1 << 20), &position, point("l9"), 7));
}

/// By the referee alone.
fn wins_within(position: &Position, first: Point, plies: i32) -> bool {
    let next = after(position, &[first]);
    if next.to_move().is_none() || plies == 1 {
        return Some(next.status()) == position.to_move().map(|winner| Status::Five { winner });
    }
    next.legal_points().all(|defence| {
        let then = after(&next, &[defence]);
        then.to_move().is_some() && then.legal_points().any(|it| wins_within(&then, it, plies - 2))
    })
}

#[test]
fn the_lines_of_an_analysis_are_the_quickest_wins_that_the_referee_finds() {
    let mut longest = 0;
    for (seed, rule) in (0..).zip(Rule::ALL.repeat(3)) {
        for position in crowded_game(rule, 6, seed).skip(10).step_by(3).take(3) {
            let quickest =
                |point| [1, 3, 5].into_iter().find(|&it| wins_within(&position, point, it));
            let mut wins: Vec<_> = position.legal_points().filter_map(quickest).collect();
            wins.sort();
            wins.truncate(3);
            if !wins.is_empty() {
                let lines = shortest(&position, wins.len()).lines;
                assert_eq!(
                    Vec::from_iter(lines.iter().filter_map(Line::win_in)),
                    wins,
                    "{position:?}"
                );
                longest = wins.into_iter().fold(longest, i32::max);
            }
        }
    }
    assert_eq!(longest, 5);
}
