use std::fs;

use wuzi_core::rules::{Move, Position, Status};

use super::*;

fn pair(index: usize) -> [Record; 2] {
    let board = (Rule::ALL[index % Rule::ALL.len()], Size::default());
    play_pair([&Contestant::new(200); 2], board, &mut rng_for(0, index))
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
