use rand::{SeedableRng, rngs::StdRng};

use super::*;
use crate::{
    engine::{
        board::Board,
        eval::{Evaluator, Weights},
        score::LOGIT,
    },
    rules::{Position, Rule},
};

fn games(pairs: usize) -> Vec<Record> {
    let (contestant, rng) = (Contestant::new(200), &mut StdRng::seed_from_u64(0));
    let rules = [Rule::Freestyle, Rule::Renju].into_iter().cycle().take(pairs);
    let games = rules.flat_map(|rule| play_pair([&contestant; 2], rule, 0.1, rng));
    games.map(|(record, _)| record).collect()
}

#[test]
fn a_record_survives_being_written_and_read() {
    for record in games(2) {
        assert_eq!(record.to_string().parse::<Record>().unwrap(), record);
    }
}

#[test]
fn fitting_lowers_both_losses() {
    let mut trainer = Trainer::new(&games(20), None, 0).unwrap();
    let losses: Vec<_> = (0..20).map(|_| trainer.epoch([0.003; 2])[0]).collect();
    assert!(losses[19].value < 0.7 * losses[0].value && losses[19].policy < losses[0].policy);
}

#[test]
fn the_engine_evaluates_as_the_trainer_does() {
    let bytes = include_bytes!("../eval/weights.bin");
    let (trainer, weights) = (Trainer::new(&[], Some(bytes), 0).unwrap(), Weights::built_in());
    for record in games(2) {
        let mut board = Board::new(&Position::new(record.rule, record.size));
        for turn in record.turns.iter().take(20) {
            board.play(turn.played.into());
            let sample = sample::Sample::new(&board, turn.played.into(), 0, 0.5);
            let expected = model::forward(&trainer.models, &sample).logit.clamp(-15.0, 15.0);
            let score = Evaluator::new(&weights, record.rule).evaluate(&board);
            assert!((score as f32 / LOGIT as f32 - expected).abs() < 0.15, "{score}, {expected}");
        }
    }
}
