//! Holds every puzzle in the collection to what it claims.

use std::collections::HashSet;

use super::*;
use crate::{
    coach::threats::{ThreatKind, on_board},
    engine::Threats,
    practice::{
        Filter, Prover, after, blocks,
        testing::{AMPLE_NODES, wins_by_force},
    },
    rules::{Rule, Side, Status},
};

fn count(is_it: impl Fn(&Puzzle) -> bool) -> usize {
    Puzzle::all().iter().filter(|puzzle| is_it(puzzle)).count()
}

fn wins() -> impl Iterator<Item = &'static Puzzle> {
    Puzzle::all().iter().filter(|puzzle| !puzzle.theme.is_defensive())
}

#[test]
fn there_are_plenty_of_every_kind() {
    assert!(count(|_| true) >= 1000);
    assert!(count(|puzzle| puzzle.solution.len() >= 9) >= 300);
    assert!(count(|puzzle| puzzle.rule == Rule::Renju) >= 300);
    for theme in Theme::ALL {
        assert!(count(|puzzle| puzzle.theme == theme) >= 100, "{theme:?}");
        for rule in Rule::ALL {
            let filter = Filter { theme: Some(theme), rule: Some(rule), difficulty: None };
            assert!(count(|puzzle| filter.admits(puzzle)) >= 5, "{filter:?}");
        }
    }
}

#[test]
fn no_two_share_an_id() {
    let mut seen = HashSet::new();
    for puzzle in Puzzle::all() {
        assert!(seen.insert(&puzzle.id), "{puzzle}");
    }
}

#[test]
fn the_referee_replays_each_win_to_its_end_and_finds_its_theme() {
    for puzzle in wins() {
        let position = puzzle.position();
        let winner = match after(&position, &puzzle.solution).status() {
            Status::Five { winner } => Some(winner),
            Status::BlackFouled { .. } => Some(Side::White),
            Status::ToMove(_) | Status::Full => panic!("no winner in {puzzle}"),
        };
        assert_eq!(winner, position.to_move(), "{puzzle}");
        assert_eq!(Theme::of_win(&position, &puzzle.solution), Some(puzzle.theme), "{puzzle}");
    }
}

#[test]
fn the_solver_proves_each_win_and_every_move_of_the_solution_keeps_it() {
    let prover = &mut Prover::default();
    for puzzle in wins() {
        let threats = match puzzle.theme {
            Theme::Five | Theme::OpenFour | Theme::ContinuousFours => Threats::Fours,
            _ => Threats::ThreesAndFours,
        };
        let position = puzzle.position();
        assert!(prover.engine.solve(&position, threats, AMPLE_NODES).is_some(), "{puzzle}");
        assert!(wins_by_force(prover, &position, &puzzle.solution), "{puzzle}");
    }
}

#[test]
fn each_defence_holds_and_every_other_move_is_proved_to_lose() {
    let prover = &mut Prover::default();
    for puzzle in Puzzle::all().iter().filter(|puzzle| puzzle.theme == Theme::Defence) {
        let position = puzzle.position();
        let others = prover.outlook_without(&position, &puzzle.solution, AMPLE_NODES).unwrap();
        assert!(others.win_in().is_some_and(|plies| plies < 0), "{puzzle}");
        let defended = after(&position, &puzzle.solution);
        assert_eq!(defended.to_move(), position.to_move().map(Side::other), "{puzzle}");
        let attack = prover.engine.solve(&defended, Threats::ThreesAndFours, 10_000);
        assert_eq!(attack, None, "{puzzle}");
    }
}

#[test]
fn each_block_meets_one_plain_threat_and_every_way_to_stop_it_holds() {
    let prover = &mut Prover::default();
    for (theme, kind) in
        [(Theme::BlockFour, ThreatKind::Four), (Theme::BlockThree, ThreatKind::OpenThree)]
    {
        for puzzle in Puzzle::all().iter().filter(|puzzle| puzzle.theme == theme) {
            let position = puzzle.position();
            let player = position.to_move().unwrap();
            let kinds: Vec<_> =
                on_board(&position, player.other()).iter().map(|it| it.kind).collect();
            assert_eq!((kinds, on_board(&position, player)), (vec![kind], vec![]), "{puzzle}");
            let answers: Vec<_> =
                position.legal_points().filter(|&at| blocks(&position, at)).collect();
            assert!(answers.contains(&puzzle.solution[0]), "{puzzle}");
            for answer in answers {
                let attack = prover.engine.solve(
                    &after(&position, &[answer]),
                    Threats::ThreesAndFours,
                    2_000,
                );
                assert_eq!(attack, None, "{answer} in {puzzle}");
            }
        }
    }
}
