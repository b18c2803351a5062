use std::{collections::HashSet, sync::atomic::AtomicBool};

use super::{
    classic::{Classic, GUARD, STRIKER},
    *,
};
use crate::{
    rules::{Move, Position, Rule, Side, Size, Status},
    testing::{point, position, size, stones},
};

const CLASSICS: [Level; 2] = [Level::Guard, Level::Striker];

fn reply(position: &Position, level: Level, seed: u64) -> Move {
    let request = Request { position: position.clone(), level, seed, time_limit: None };
    choose_move(&request, &Memory::default(), &AtomicBool::new(false), &mut |_| {})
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

/// The levels above these differ only in how long they search.
fn quick_levels() -> Vec<Level> {
    Level::ALL.into_iter().take_while(|&level| level != Level::Expert).collect()
}

/// Plays until the game ends or has this many moves.
fn play_on(mut position: Position, by_side: [Level; 2], seed: u64, moves: usize) -> Position {
    while let Some(side) = position.to_move().filter(|_| position.moves().len() < moves) {
        let seed = 1000 * seed + position.moves().len() as u64;
        position.play(reply(&position, by_side[side as usize], seed)).unwrap();
    }
    position
}

#[test]
fn levels_finish_games_without_a_foul_under_every_rule() {
    for (seed, rule) in (0..).zip(Rule::ALL) {
        for lines in [5, 9, 22] {
            for pair in quick_levels().windows(2) {
                let empty = Position::new(rule, size(lines));
                let status = play_on(empty, [pair[0], pair[1]], seed, usize::MAX).status();
                assert!(matches!(status, Status::Five { .. } | Status::Full));
            }
        }
    }
}

#[test]
fn every_level_takes_its_five_however_far_from_the_last_move() {
    let position = position(Rule::Freestyle, "a1 o15 a2 n15 a3 m15 a4 h8 o13 l15");
    for (seed, level) in (0..).zip(Level::ALL) {
        assert_eq!(reply(&position, level, seed), Move::Place(point("a5")), "{level}");
    }
}

#[test]
fn the_easiest_level_overlooks_a_far_four_more_often_than_a_near_one() {
    let blocks = |moves| {
        let position = position(Rule::Freestyle, moves);
        let is_block =
            |&seed: &u64| reply(&position, Level::Sprout, seed).point() == Some(point("h8"));
        (0..200).filter(is_block).count()
    };
    let (near, far) = (blocks("d8 c8 e8 a1 f8 a15 g8"), blocks("g8 c8 e8 a1 f8 a15 d8"));
    assert!(near < 180 && far > 10 && 3 * far < 2 * near, "{near} near, {far} far");
}

#[test]
fn the_easiest_level_keeps_to_the_fight() {
    for seed in 0..20 {
        let game = play_on(position(Rule::Freestyle, "h8"), [Level::Sprout; 2], seed, 30);
        let points: Vec<_> = game.moves().iter().filter_map(|played| played.point()).collect();
        for (index, point) in points.iter().enumerate().skip(1) {
            assert!(points[..index].iter().any(|other| other.distance(*point) <= 3), "{points:?}");
        }
    }
}

#[test]
fn twenty_games_give_fifteen_different_openings() {
    for level in quick_levels() {
        let opening = |seed| play_on(position(Rule::Freestyle, ""), [level; 2], seed, 3);
        let openings: HashSet<_> = (0..20).map(|seed| opening(seed).moves().to_vec()).collect();
        assert!(openings.len() >= 15, "{level} has {}", openings.len());
    }
}

#[test]
fn a_searching_level_beats_the_classics_with_either_colour() {
    for (seed, classic) in (0..).zip(CLASSICS) {
        for winner in Side::BOTH {
            let by_side =
                Side::BOTH.map(|side| if side == winner { Level::Master } else { classic });
            let game = play_on(position(Rule::Renju, ""), by_side, seed, usize::MAX);
            assert_eq!(game.status(), Status::Five { winner });
        }
    }
}

#[test]
fn a_balanced_opening_is_a_game_with_a_few_stones_on_any_board() {
    let rng = &mut <rand::rngs::StdRng as rand::SeedableRng>::seed_from_u64(0);
    for (rule, lines) in Rule::ALL.into_iter().zip([5, 9, 15, 22]) {
        let opening = balanced_opening(&mut Engine::new(1 << 16), rule, size(lines), rng);
        assert!(opening.to_move().is_some() && (2..=7).contains(&opening.moves().len()));
    }
}

/// Players' ratings rest on the levels' strength. These are the lines of release 4bb273f.
#[test]
fn the_light_build_searches_as_it_was_released() {
    for (rule, released) in [
        (Rule::Freestyle, "k7 j5 j6 i5 h5 h6 g7 i4 i7 k5 m7 j7 i3"),
        (Rule::Renju, "k7 j6 k6 k5 i7 j4 m7 l7 j7 i8 k9 k8 j8"),
    ] {
        let (position, limits) = (position(rule, "l5 n5 o4 m4 l3 l6"), Limits::nodes(30_000));
        let mut engine = Engine::of(Level::Champion.build(), limits.table_bytes());
        let lines = engine.analyse(&position, &limits, &AtomicBool::new(false), &mut |_| {}).lines;
        assert_eq!(lines[0].points(), Vec::from_iter(released.split(' ').map(point)));
    }
}
