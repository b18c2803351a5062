use std::fs;

use wuzi_core::{
    engine::internals::{Evaluator, PatternBoard, Weights, score::LOGIT},
    rules::{Move, Position, Status},
};

use super::*;

fn pair(index: usize) -> [Record; 2] {
    let board = (Rule::ALL[index % Rule::ALL.len()], Size::default());
    play_pair([&Contestant::new(200); 2], board, 0.1, &mut rng_for(0, index))
}

fn games(pairs: usize) -> Vec<Record> {
    (0..pairs).flat_map(pair).collect()
}

#[test]
fn a_records_winner_is_the_referees() {
    for record in games(12) {
        let mut position = Position::new(record.rule, record.size);
        record.turns.iter().for_each(|turn| position.play(Move::Place(turn.played)).unwrap());
        let five = record.winner().map(|winner| Status::Five { winner });
        assert_eq!(five, position.to_move().is_none().then(|| position.status()), "{record}");
    }
}

#[test]
fn a_run_cut_off_in_mid_line_plays_only_the_missing_games() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = || {
        let (mut log, mut played) = (GameLog::open(file.path()).unwrap(), Vec::new());
        for index in 0..3 {
            let play = || {
                played.push(index);
                pair(index)
            };
            log.next_pair(play).unwrap();
        }
        (played, fs::read_to_string(file.path()).unwrap())
    };
    let (_, whole) = run();
    fs::write(file.path(), &whole[..whole.len() - 9]).unwrap();
    assert_eq!(run(), (vec![2], whole));
}

#[test]
fn a_fit_taken_up_from_its_checkpoint_ends_with_the_same_weights() {
    let [mut whole, mut resumed] = [(); 2].map(|()| Trainer::new(&games(8), None, 0).unwrap());
    whole.epoch([0.003; 2]);
    let saved = serde_json::to_vec(whole.checkpoint()).unwrap();
    resumed.resume(serde_json::from_slice(&saved).unwrap());
    whole.epoch([0.003; 2]);
    resumed.epoch([0.003; 2]);
    assert!(whole.weights() == resumed.weights());
}

#[test]
fn a_score_that_wins_three_games_in_four_is_fitted_to_that_chance() {
    let lost = "freestyle 15 h8/h8/330 a1/a1/29999";
    let won = "freestyle 15 h8/h8/330 a1 h9/h9/29999";
    let records = [won, won, won, lost].map(|line| line.parse().unwrap());
    assert_eq!(Chances::fit(&records).scale, 300);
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
    let bytes = include_bytes!("../../src/core/engine/eval/weights.bin");
    let (trainer, weights) = (Trainer::new(&[], Some(bytes), 0).unwrap(), Weights::built_in());
    for record in games(4) {
        let mut board = PatternBoard::new(&Position::new(record.rule, record.size));
        for turn in record.turns.iter().take(20) {
            board.play(turn.played.into());
            let sample = sample::Sample::new(&board, turn.played.into(), 0, 0.5);
            let expected = model::forward(&trainer.models, &sample).logit.clamp(-15.0, 15.0);
            let score = Evaluator::new(&weights, record.rule).evaluate(&board);
            assert!((score as f32 / LOGIT as f32 - expected).abs() < 0.15, "{score}, {expected}");
        }
    }
}
