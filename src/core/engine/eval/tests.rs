use super::*;
use crate::{
    engine::testing::crowded_game,
    rules::{Move, Position},
    testing::position,
};

#[test]
fn catching_up_gives_the_same_score_as_a_fresh_start_with_or_without_vector_code() {
    let weights = Weights::built_in();
    for (seed, rule) in (0..).zip(Rule::ALL) {
        for position in crowded_game(rule, 15, seed) {
            let mut board = Board::new(&position);
            let mut evaluator = Evaluator::new(&weights, rule);
            for cell in board.near().into_iter().step_by(9) {
                board.play(cell);
                let mut fresh = Evaluator::new(&weights, rule);
                fresh.sums.resize(board.stones() + 1, fresh.sums[0]);
                assert_eq!(evaluator.evaluate(&board), fresh.evaluate_portable(&board));
                board.undo();
            }
        }
    }
}

fn score(position: &Position) -> Score {
    Evaluator::new(&Weights::built_in(), position.rule()).evaluate(&Board::new(position))
}

#[test]
fn a_position_and_its_mirror_image_score_the_same() {
    for original in crowded_game(Rule::Renju, 15, 7) {
        let mut mirrored = Position::new(original.rule(), original.size());
        for played in original.moves() {
            let swap =
                |p: crate::rules::Point| original.size().point(p.row().into(), p.column().into());
            mirrored.play(played.point().and_then(swap).map_or(Move::Pass, Move::Place)).unwrap();
        }
        assert_eq!(score(&original), score(&mirrored));
    }
}

#[test]
fn stones_that_work_together_are_worth_more_than_scattered_ones() {
    for rule in Rule::ALL {
        assert!(score(&position(rule, "h8 a1 i9 o15 i7 a15")) > 300);
        assert!(score(&position(rule, "a1 h8 o15 i9 a15 i7")) < -300);
    }
}
