use super::*;
use crate::{
    engine::testing::crowded_game,
    rules::{Move, Position},
    testing::position,
};

/// The score from scratch, by each kind of code that this processor can run.
fn fresh_scores(weights: &Weights, board: &PatternBoard) -> Vec<Score> {
    let fresh = || {
        let mut fresh = Evaluator::new(weights, board.rule());
        fresh.sums.resize(board.stones() + 1, fresh.sums[0]);
        fresh
    };
    let portable = Some(fresh().evaluate_portable(board));
    #[cfg(target_arch = "x86_64")]
    // SAFETY: each is called only if the processor has its instructions.
    let vectors = unsafe {
        [
            is_x86_feature_detected!("avx2").then(|| fresh().evaluate_avx2(board)),
            is_x86_feature_detected!("avx512bw").then(|| fresh().evaluate_avx512(board)),
        ]
    };
    #[cfg(not(target_arch = "x86_64"))]
    let vectors = [None];
    vectors.into_iter().chain([portable]).flatten().collect()
}

#[test]
fn catching_up_gives_the_same_score_as_a_fresh_start_with_or_without_vector_code() {
    let weights = Weights::built_in();
    for ((seed, rule), lines) in
        (0..8).zip(Rule::ALL.into_iter().cycle()).zip([15, 9, 22].repeat(3))
    {
        for position in crowded_game(rule, lines, seed) {
            let mut board = PatternBoard::new(&position);
            let mut evaluator = Evaluator::new(&weights, rule);
            for cell in board.near().into_iter().step_by(9) {
                board.play(cell);
                let score = evaluator.evaluate(&board);
                fresh_scores(&weights, &board).into_iter().for_each(|it| assert_eq!(it, score));
                board.undo();
            }
        }
    }
}

fn score(position: &Position) -> Score {
    Evaluator::new(&Weights::built_in(), position.rule()).evaluate(&PatternBoard::new(position))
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
