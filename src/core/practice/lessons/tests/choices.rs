//! Where a step lists its right moves, the engine's judgement agrees.

use super::exercise;
use crate::{
    coach::threats::{Tactic, tactic},
    engine::weigh_step,
    game::{Action, Game, OpeningRule},
    practice::{Goal, Prover, after, lessons::Lesson},
    rules::{Move, Point, Position, Rule, Side, Size, Symmetry},
    testing::{point, position},
};

const NODES: u64 = 20_000;
/// The least by which a right move's chance of winning beats a tempting one's.
const CLEAR_GAP: f64 = 0.08;

/// For the side that plays the move.
fn chance_after(position: &Position, point: Point) -> f64 {
    let reply = Prover::for_nodes(NODES).outlook(&after(position, &[point]), NODES);
    1.0 - reply.unwrap().win_chance()
}

/// For the opener under RIF. The lesson's board lacks two lines all round.
fn chance_by_the_book(third: Point) -> f64 {
    let mut game = Game::new(position(Rule::Renju, ""));
    game.set_opening(OpeningRule::Rif, []).unwrap();
    ["h8", "h9"].into_iter().for_each(|stone| game.record(stone.parse().unwrap()).unwrap());
    let third = Size::default().point(i32::from(third.column()) + 2, i32::from(third.row()) + 2);
    let (stage, taken) = (game.course().stage(), [Action::Move(Move::Place(third.unwrap()))]);
    weigh_step(&stage, game.position(), &taken, NODES, &false.into())[0].1
}

#[test]
fn every_right_move_is_clearly_better_than_every_tempting_one() {
    let mut doubts = Vec::new();
    for lesson in Lesson::all() {
        for (index, step) in lesson.steps.iter().enumerate() {
            let Goal::Choose(choice) = step.exercise.goal else { continue };
            let worth = |&point: &Point| {
                let chance = chance_after(&step.exercise.position, point);
                match (lesson.id, index) {
                    // After a swap the player is left with the worse side.
                    ("swap-openings", _) => chance.min(1.0 - chance),
                    ("tournament-openings", 0) => chance_by_the_book(point),
                    ("tournament-openings", 1) => {
                        let offered = crate::testing::point("g5");
                        let twins = Symmetry::twins(&step.exercise.position, offered);
                        f64::from(!twins.contains(&point))
                    }
                    // White picks Black's move.
                    ("tournament-openings", _) => 1.0 - chance,
                    _ => chance,
                }
            };
            let right = choice.right.iter().map(worth).reduce(f64::min).unwrap();
            let tempting = choice.tempting.iter().map(worth).reduce(f64::max).unwrap();
            if right < tempting + CLEAR_GAP {
                doubts.push(format!("{right:.2} against {tempting:.2}: {}", step.text));
            }
        }
    }
    assert!(doubts.is_empty(), "{doubts:#?}");
}

#[test]
fn the_blocks_make_the_threats_that_the_texts_name() {
    for (id, step, line, side, expected) in [
        ("which-side", 1, "d6", Side::Black, Tactic::OpenThree),
        ("counter-fours", 0, "f8", Side::Black, Tactic::Four),
        ("counter-fours", 1, "f7", Side::Black, Tactic::Four),
        ("watch-the-block", 0, "g5", Side::Black, Tactic::FourThree),
        ("watch-the-block", 0, "g5 h5", Side::White, Tactic::Four),
        ("watch-the-block", 1, "g5 h5", Side::White, Tactic::Four),
        ("initiative", 1, "f8", Side::Black, Tactic::OpenThree),
        ("initiative", 1, "c4", Side::Black, Tactic::OpenThree),
        ("initiative", 1, "c4 d5", Side::White, Tactic::OpenThree),
        ("initiative", 2, "e6", Side::Black, Tactic::OpenThree),
        ("saving-fours", 1, "g3 f4 g5", Side::Black, Tactic::FourThree),
        ("avoiding-fouls", 1, "i5 j4 g5", Side::Black, Tactic::FourThree),
    ] {
        let points: Vec<_> = line.split(' ').map(point).collect();
        let (&last, earlier) = points.split_last().unwrap();
        let position = after(&exercise(id, step).position, earlier);
        assert_eq!(tactic(&position, last, side), Some(expected), "{id} {line}");
    }
}
