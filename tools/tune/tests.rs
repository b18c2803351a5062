use std::{collections::HashSet, fs};

use wuzi_core::rules::{Move, Position, Side, Status};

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
fn a_game_that_is_cut_short_goes_to_the_side_with_a_proved_win() {
    let winner = |moves| format!("freestyle 15 {moves}").parse::<Record>().unwrap().winner();
    let winners = ["h8/29991", "h8 h9/-29992", "h8 h9/29995", "h8 h9/3000"].map(winner);
    assert_eq!(winners, [Some(Side::Black), Some(Side::Black), Some(Side::White), None]);
}

fn training_games() -> Vec<Record> {
    let game = |(seed, rule)| {
        play_for_training(&Contestant::new(100), (rule, Size::default()), &mut rng_for(seed, 0))
    };
    (0..).zip(Rule::ALL).map(game).collect()
}

#[test]
fn side_lines_are_legal_and_short_and_leave_the_game() {
    let mut leaving = 0;
    for record in training_games() {
        assert!(record.turns.len() <= 160);
        for line in record.lines().skip(1) {
            let mut position = Position::new(record.rule, record.size);
            line.iter().for_each(|turn| position.play(Move::Place(turn.played)).unwrap());
            assert!(line.iter().filter(|turn| turn.score.is_some()).count() <= 3, "{record}");
        }
        leaving += record.side_lines.iter().filter(|(_, it)| it[0].score.is_none()).count();
    }
    assert!(leaving > 10, "{leaving}");
}

#[test]
fn a_side_line_gives_samples_of_its_own_searched_moves_alone() {
    let line = "freestyle 15 h8 h9/0 j10/0 | 2 g7 k7 c3/0 d4/0";
    let mut stones = Vec::new();
    sample::for_each_sample(&line.parse().unwrap(), |it| stones.push(it.board.stones()));
    assert_eq!(stones, [1, 2, 4, 5]);
}

#[test]
fn a_position_that_the_leaf_solver_wins_is_no_sample() {
    // Black has a four-three at j8 after White's last move.
    let line = "freestyle 15 g8 f8 h8 a1 i8 a3 j9 a5/0 j10/0 a7/0 j8/29995";
    let mut stones = Vec::new();
    sample::for_each_sample(&line.parse().unwrap(), |it| stones.push(it.board.stones()));
    assert_eq!(stones, [7, 8, 9]);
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
    let lost = "freestyle 15 h8/330 a1/29999";
    let won = "freestyle 15 h8/330 a1 h9/29999";
    let records = [won, won, won, lost].map(|line| line.parse().unwrap());
    assert_eq!(Chances::fit(&records).scale, 300);
}

#[test]
fn a_record_survives_being_written_and_read() {
    for record in [games(2), training_games()].concat() {
        assert_eq!(record.to_string().parse::<Record>().unwrap(), record);
    }
}

#[test]
fn variations_are_new_positions_that_need_an_estimate() {
    for record in games(4) {
        let mut varier = variations::Varier::new(&sample::empty_board(&record), rng_for(0, 0));
        let (mut starts, mut keys) = (0, HashSet::new());
        sample::for_each_sample(&record, |start| {
            starts += 1;
            varier.vary(start.board, 4, |varied| {
                assert!(sample::is_open(&mut varied.board.clone()), "{record}");
                let shared = start.board.stones();
                assert_eq!(varied.board.key_at(shared), start.board.key_at(shared));
                assert_ne!(varied.board.key(), start.board.key());
                keys.insert(varied.board.key());
            });
        });
        assert!(keys.len() >= 2 * starts, "{} from {starts} in {record}", keys.len());
    }
}
