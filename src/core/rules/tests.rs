use rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use super::{Rule::*, Side::*, *};
use crate::testing::{board, point, position, size, stones};

fn foul(black: &str, white: &str, at: &str) -> Option<Foul> {
    stones(Renju, black, white).foul_at(point(at))
}

#[test]
fn points_are_named_from_the_bottom_left_and_i_is_not_skipped() {
    assert_eq!(Size::default().point(0, 0), Some(point("a1")));
    assert_eq!(Size::default().point(8, 9), Some(point("I10")));
    assert_eq!(Size::default().centre().to_string(), "h8");
    for bad in ["", "h", "8", "h0", "h+8", "h8x", "é8", "h999"] {
        assert!(bad.parse::<Point>().is_err(), "{bad}");
    }
}

#[test]
fn sizes_run_from_5_to_22() {
    let accepted: Vec<u64> = (0..300).filter(|&lines| Size::try_from(lines).is_ok()).collect();
    assert_eq!(accepted, (5..=22).collect::<Vec<_>>());
}

#[test]
fn six_in_a_row_wins_only_in_freestyle_and_for_white_in_renju() {
    let six = "c8 d8 e8 g8 h8";
    let winners = |rule| {
        [
            stones(rule, six, "").wins_at(point("f8"), Black),
            stones(rule, "", six).wins_at(point("f8"), White),
        ]
    };
    assert_eq!(winners(Freestyle), [true, true]);
    assert_eq!(winners(Standard), [false, false]);
    assert_eq!(winners(Renju), [false, true]);
    assert_eq!(winners(Caro), [false, false]);
}

#[test]
fn in_caro_two_enemy_stones_close_a_five_but_the_edge_does_not() {
    let wins = |black, white| stones(Caro, black, white).wins_at(point("e8"), Black);
    assert!(!wins("b8 c8 d8 f8", "a8 g8"));
    assert!(wins("b8 c8 d8 f8", "a8 h8"));
    assert!(wins("a8 b8 c8 d8", "f8"));
}

#[test]
fn a_double_three_is_a_foul_for_black_in_renju_alone() {
    let moves = "h8 a1 i8 c1 j9 e1 j10 g1";
    assert_eq!(position(Renju, moves).foul_at(point("j8")), Some(Foul::DoubleThree));
    assert_eq!(position(Standard, moves).foul_at(point("j8")), None);
    assert_eq!(position(Renju, &format!("pass {moves}")).foul_at(point("j8")), None);
}

#[test]
fn two_fours_may_lie_on_one_line_but_a_straight_four_counts_once() {
    assert_eq!(foul("e8 g8 i8 k8", "", "h8"), Some(Foul::DoubleFour));
    assert_eq!(foul("e8 f8 i8 k8 l8", "", "h8"), Some(Foul::DoubleFour));
    assert_eq!(foul("d8 e8 f8 j8 k8 l8", "", "h8"), Some(Foul::DoubleFour));
    assert_eq!(foul("e8 f8 g8", "", "h8"), None);
}

#[test]
fn a_five_outranks_every_foul_and_an_overline_the_others() {
    let six = "e8 f8 g8 i8 j8";
    assert_eq!(foul(&format!("{six} h4 h5 h6 h7"), "", "h8"), None);
    assert_eq!(foul(&format!("{six} h5 h6 h7 e5 f6 g7"), "", "h8"), Some(Foul::Overline));
}

#[test]
fn a_three_is_real_only_if_its_straight_four_can_be_played() {
    let two_threes = "f8 i8 h9 h10";
    let with = |more: &str, white| foul(&format!("{two_threes} {more}"), white, "h8");
    assert_eq!(with("", ""), Some(Foul::DoubleThree));
    assert_eq!(with("g4 g5 g6 g7", ""), None, "g8 would make five");
    assert_eq!(with("g4 g5 g6", "g3"), None, "g8 would be a double four");
    assert_eq!(with("k8", ""), None, "j8 would make six");
    assert_eq!(with("", "e8"), None, "one end is closed");
}

#[test]
fn a_foul_can_be_played_and_loses() {
    let fouled = position(Renju, "h8 a1 i8 c1 j9 e1 j10 g1 j8");
    assert_eq!(fouled.status(), Status::BlackFouled { at: point("j8"), foul: Foul::DoubleThree });
}

#[test]
fn the_last_free_point_wins_with_a_five_and_draws_without() {
    let black = "a1 b1 c1 d1 c2 d2 a3 b3 e3 c4 d4 a5";
    let white = "a2 b2 e2 c3 d3 a4 b4 e4 b5 c5 d5 e5";
    let filled_by = |side| {
        let mut position =
            Position::from_setup(Freestyle, board(size(5), black, white), side).unwrap();
        position.play(Move::Place(point("e1"))).unwrap();
        position.status()
    };
    assert_eq!(filled_by(Black), Status::Five { winner: Black });
    assert_eq!(filled_by(White), Status::Full);
}

#[test]
fn an_illegal_move_names_its_cause_and_changes_nothing() {
    let mut game = position(Freestyle, "h8");
    let mut play = |name| game.play(Move::Place(point(name)));
    assert_eq!(play("h8"), Err(Illegal::Occupied(point("h8"))));
    assert_eq!(play("p1"), Err(Illegal::OffBoard(point("p1"), Size::default())));
    assert_eq!(game, position(Freestyle, "h8"));

    let mut won = position(Freestyle, "a1 a2 b1 b2 c1 c2 d1 d2 e1");
    assert_eq!(won.play(Move::Pass), Err(Illegal::AfterTheEnd(Move::Pass)));
}

#[test]
fn undo_restores_every_position_of_a_random_game() {
    let mut rng = StdRng::seed_from_u64(1);
    for rule in Rule::ALL.into_iter().cycle().take(40) {
        let mut position = Position::new(rule, size(rng.random_range(5..=22)));
        let mut earlier = Vec::new();
        while position.to_move().is_some() {
            earlier.push(position.clone());
            let point = position.board().free_points().choose(&mut rng).unwrap();
            position.play(Move::Place(point)).unwrap();
        }
        while let Some(expected) = earlier.pop() {
            position.undo();
            assert_eq!(position, expected);
        }
    }
}
