use super::{threats::*, *};
use crate::{
    rules::{Move, Position, Rule, Rule::*, Side::*},
    testing::{point, position, stones},
};

fn named(position: &Position) -> Vec<String> {
    let name = |threat: &Threat| format!("{} {}", threat.tactic().name(), threat.span());
    on_board(position, Black).iter().map(name).collect()
}

fn said(position: &Position, at: &str) -> String {
    purpose(position, point(at)).sentence().to_string()
}

#[test]
fn threes_and_fours_are_named_once_each() {
    for (black, white, expected) in [
        ("f7 g8 h9", "", &["Open three f7–h9"][..]),
        ("f8 h8 i8", "", &["Open three f8–i8"]),
        ("f8 g8 h8", "e8", &[]),
        ("f8 g8 h8", "d8 j8", &[]),
        ("a8 b8 c8", "", &[]),
        ("f8 g8 h8 i8", "", &["Open four f8–i8"]),
        ("f8 g8 h8 i8", "e8", &["Four f8–i8"]),
        ("f8 g8 h8 j8", "", &["Four f8–j8"]),
        ("f8 g8 h8 i8 i9 i10", "e8", &["Four f8–i8", "Open three i8–i10"]),
    ] {
        for rule in [Freestyle, Standard, Renju] {
            assert_eq!(named(&stones(rule, black, white)), expected, "{rule}: {black}");
        }
    }
}

#[test]
fn each_rule_has_its_own_threats() {
    let under = |rule: Rule, black, white| named(&stones(rule, black, white));
    assert_eq!(under(Freestyle, "e8 f8 g8 i8 j8", ""), ["Four e8–j8"]);
    assert!(under(Standard, "e8 f8 g8 i8 j8", "").is_empty());
    assert_eq!(under(Freestyle, "f8 g8 h8 i8", "d8"), ["Open four f8–i8"]);
    assert_eq!(under(Caro, "f8 g8 h8 i8", "d8"), ["Four f8–i8"]);
    assert!(under(Caro, "f8 g8 h8 i8", "e8 k8").is_empty());
    // The only way to an open four would be a double four.
    assert_eq!(under(Standard, "f8 h8 i8 g9 g10 g11", "g12"), ["Open three f8–i8"]);
    assert!(under(Renju, "f8 h8 i8 g9 g10 g11", "g12").is_empty());
}

#[test]
fn a_foul_is_no_winning_point() {
    let points = |rule| winning_points(&stones(rule, "f8 g8 h9 h10", ""), Black);
    assert_eq!(points(Freestyle), [(point("h8"), Tactic::DoubleThree)]);
    assert_eq!(points(Renju), []);
}

#[test]
fn a_move_is_explained_by_the_most_that_it_does() {
    let three = position(Freestyle, "f7 a1 g8 a15 h9");
    assert_eq!(said(&three, "i10"), "Blocks the open three f7–h9");
    assert_eq!(said(&stones(Renju, "h8", ""), "j8"), "Prepares an open three at i8");
    assert_eq!(
        said(&stones(Renju, "", "h8 i8"), "j8"),
        "Keeps the opponent from making the open three h8–j8"
    );
    assert_eq!(said(&three, "m2"), "A quiet move, with no open three or four");
    let four = position(Freestyle, "f7 a1 g8 a15 h9 o1 i10");
    assert_eq!(said(&four, "e6"), "Blocks only one end of the open four f7–i10");
    assert_eq!(
        said(&stones(Renju, "e8 f8 g8 h9 h10", "d8"), "h8"),
        "Makes a four-three: the four e8–h8 and the open three h8–h10"
    );
    assert_eq!(
        said(&stones(Freestyle, "e8 f8 g8 h10", "d8"), "h9"),
        "Threatens a four-three at h8"
    );
    assert_eq!(said(&stones(Freestyle, "", "f8 g8 h9 h10"), "h8"), "Prevents a double three at h8");
    assert_eq!(
        said(&position(Renju, "f8 i9 g8 j10 h9 k11 h10 a1 m13"), "l12"),
        "Makes the four i9–l12, and Black may not block it at h8"
    );
}

#[test]
fn a_better_move_is_not_praised_for_what_the_played_one_does_too() {
    for (moves, better, alike, unlike) in [
        // An open three that is denied, one that is blocked, and a fork that is prevented.
        ("h8 g7 j7 i8 e10 g9", "g10", "g8", "a1"),
        ("a1 h8 a15 i8 o1 j8", "g8", "k8", "o15"),
        ("a1 h8 a15 i8 o1 j9 o15 j10", "j8", "g8", "a8"),
    ] {
        let (position, better) = (position(Freestyle, moves), point(better));
        let over = |played| advantage(&position, better, Move::Place(point(played)));
        assert_ne!(purpose(&position, better), Purpose::Quiet, "{moves}");
        assert_eq!([over(alike), over(unlike)], [Purpose::Quiet, purpose(&position, better)]);
    }
}
