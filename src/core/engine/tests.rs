use std::collections::HashSet;

use super::{
    classic::{Classic, GUARD, STRIKER},
    *,
};
use crate::{
    rules::{Rule, Side, Size, Status},
    testing::{point, size, stones},
};

const CLASSICS: [Level; 2] = [Level::Guard, Level::Striker];

fn reply(position: &Position, level: Level, seed: u64) -> Move {
    let request = Request { position: position.clone(), level, seed, time_limit: None };
    choose_move(&request, &AtomicBool::new(false))
}

#[test]
fn a_score_adds_both_colours_over_four_lines() {
    // Across: two own stones with one free end. Up: three enemy stones with two.
    let position = stones(Rule::Freestyle, "f8 g8", "e8 h9 h10 h11");
    let score = |classic: Classic| classic.score(position.board(), point("h8"), Side::Black);
    assert_eq!(score(GUARD), 25 + 3 * 5 + 110);
    assert_eq!(score(STRIKER), 20_000 + 3 * 400 + 200_000 + 3 * 300);
}

#[test]
fn the_classics_take_a_five_rather_than_block_two() {
    let position = stones(Rule::Freestyle, "a1 a2 a3 a4", "d8 e8 f8 g8 h4 h5 h6 h7");
    for level in CLASSICS {
        assert_eq!(reply(&position, level, 0), Move::Place(point("a5")));
    }
}

#[test]
fn the_classics_block_a_five_rather_than_make_a_six_that_wins_nothing() {
    for rule in [Rule::Standard, Rule::Renju, Rule::Caro] {
        let position = stones(rule, "c8 d8 e8 g8 h8", "a1 a2 a3 a4");
        for level in CLASSICS {
            assert_eq!(reply(&position, level, 0), Move::Place(point("a5")));
        }
    }
}

#[test]
fn the_classics_do_not_block_on_a_forbidden_point() {
    let position = stones(Rule::Renju, "h8 i8 j9 j10 e3", "f4 g5 h6 i7");
    assert!(position.wins_at(point("j8"), Side::White));
    for level in CLASSICS {
        assert_ne!(reply(&position, level, 0), Move::Place(point("j8")));
    }
}

#[test]
fn the_first_stone_varies_and_stays_near_the_centre() {
    let empty = Position::new(Rule::Freestyle, Size::default());
    let openings: HashSet<_> =
        (0..40).filter_map(|seed| reply(&empty, Level::Guard, seed).point()).collect();
    assert!(openings.len() > 10);
    assert!(openings.iter().all(|opening| opening.distance(point("h8")) <= 2));
}

#[test]
fn the_classics_finish_games_without_a_foul_under_every_rule() {
    for (seed, rule) in (0..).zip(Rule::ALL) {
        for lines in [5, 6, 9, 15, 22] {
            let mut position = Position::new(rule, size(lines));
            while let Some(side) = position.to_move() {
                position.play(reply(&position, CLASSICS[side as usize], seed)).unwrap();
            }
            assert!(!matches!(position.status(), Status::BlackFouled { .. }));
        }
    }
}
