use super::*;
use crate::{
    engine::testing::crowded_game,
    rules::{Move, Point, Position, Rule},
    testing::{point, position},
};

fn both() -> [Option<Network>; 2] {
    [None, Some(Network::built_in())]
}

/// The judgement, and each free cell's policy.
fn opinion(evaluator: &mut Evaluator, board: &PatternBoard) -> (Judgement, Vec<(Point, i32)>) {
    let mut policies = Vec::new();
    evaluator.rate(board, board.free(), |cell, policy| policies.push((cell.point(), policy)));
    (evaluator.judge(board), policies)
}

/// It shares no judgements with another.
fn evaluator(network: Option<Network>, board: &PatternBoard) -> Evaluator {
    Evaluator::new(network.map(Into::into), board)
}

fn fresh_opinion(network: Option<Network>, position: &Position) -> (Judgement, Vec<(Point, i32)>) {
    let board = PatternBoard::new(position);
    opinion(&mut evaluator(network, &board), &board)
}

#[test]
fn catching_up_gives_the_same_as_a_fresh_start_with_any_kind_of_instructions() {
    for (seed, rule, lines) in (0..8).map(|it| (it as u64, Rule::ALL[it % 4], [15, 5, 22][it % 3]))
    {
        for network in both() {
            // One evaluator follows the whole game, and each of its side lines.
            let mut follower = None;
            for position in crowded_game(rule, lines, seed).step_by(3) {
                let mut board = PatternBoard::new(&position);
                let follower = follower.get_or_insert_with(|| evaluator(network, &board));
                for cell in board.near().into_iter().step_by(17) {
                    board.play(cell);
                    let followed = opinion(follower, &board);
                    for instructions in Instructions::available() {
                        let mut fresh = Evaluator { instructions, ..evaluator(network, &board) };
                        assert_eq!(opinion(&mut fresh, &board), followed, "{instructions:?}");
                    }
                    board.undo();
                }
            }
        }
    }
}

#[test]
fn going_back_by_any_number_of_stones_gives_the_same_as_a_fresh_start() {
    let game: Vec<_> = crowded_game(Rule::Freestyle, 15, 3).take(41).collect();
    let (last, network) = (&game[40], Some(Network::built_in()));
    let mut follower = evaluator(network, &PatternBoard::new(last));
    for (stones, earlier) in game.iter().enumerate() {
        for position in &game[stones..] {
            opinion(&mut follower, &PatternBoard::new(position));
        }
        let followed = opinion(&mut follower, &PatternBoard::new(earlier));
        assert_eq!(followed, fresh_opinion(network, earlier), "{stones}");
    }
}

#[test]
fn a_position_turned_or_mirrored_is_judged_the_same() {
    let mirror: fn(i32, i32) -> (i32, i32) = |column, row| (row, column);
    for change in [mirror, |column, row| (14 - row, column)] {
        for original in crowded_game(Rule::Renju, 15, 7) {
            let image = |at: Point| {
                let (column, row) = change(at.column().into(), at.row().into());
                original.size().point(column, row).unwrap()
            };
            let mut changed = Position::new(original.rule(), original.size());
            for played in original.moves() {
                changed.play(played.point().map(image).map_or(Move::Pass, Move::Place)).unwrap();
            }
            for network in both() {
                let (score, policies) = fresh_opinion(network, &original);
                let (changed_score, changed_policies) = fresh_opinion(network, &changed);
                assert_eq!(score, changed_score);
                assert!(
                    policies.iter().all(|&(at, it)| changed_policies.contains(&(image(at), it)))
                );
            }
        }
    }
}

#[test]
fn evaluators_with_one_network_know_each_others_judgements() {
    let board = PatternBoard::new(&position(Rule::Freestyle, "a1 h8 o15 i9 a15 i7"));
    let network = CachedNetwork::from(Network::built_in());
    let mut first = Evaluator::new(Some(network.clone()), &board);
    let second = NetworkEvaluator::new(network, &board);
    assert_eq!(second.recall(&board), None);
    let judgement = first.judge(&board);
    assert_eq!(second.recall(&board), Some(judgement));
}

#[test]
fn stones_that_work_together_are_worth_more_than_scattered_ones() {
    for (rule, network) in Rule::ALL.into_iter().flat_map(|rule| both().map(|it| (rule, it))) {
        assert!(fresh_opinion(network, &position(rule, "h8 a1 i9 o15 i7 a15")).0.score() > 300);
        assert!(fresh_opinion(network, &position(rule, "a1 h8 o15 i9 a15 i7")).0.score() < -300);
    }
}

#[test]
fn the_network_doubts_a_fight_more_than_stones_that_threaten_nothing() {
    let doubt = |position| {
        let judgement = fresh_opinion(Some(Network::built_in()), &position).0;
        judgement.fall() + judgement.rise()
    };
    let fight = doubt(position(Rule::Freestyle, "h8 h9 i9 g7 i7 i8 j7 g10 k7"));
    let calm = doubt(position(Rule::Freestyle, "a1 b1 b2 a2 o15 n15 n14 o14"));
    assert!(fight > 2 * calm, "{fight} against {calm}");
}

#[test]
fn the_likeliest_answer_to_an_open_three_is_at_one_of_its_ends() {
    for network in both() {
        let (_, policies) = fresh_opinion(network, &position(Rule::Standard, "h8 h9 i8 i10 j8"));
        let (best, _) = policies.into_iter().max_by_key(|&(_, policy)| policy).unwrap();
        assert!([point("g8"), point("k8")].contains(&best), "{best}");
    }
}

#[test]
fn weights_of_another_version_or_length_are_refused() {
    let whole = include_bytes!("network/weights.bin");
    let read = |change: fn(&mut Vec<u8>)| {
        let mut bytes = whole.to_vec();
        change(&mut bytes);
        Network::from_bytes(bytes.leak()).is_some()
    };
    assert!(read(|_| {}));
    assert!(!read(|bytes| bytes["Wuzi network, version ".len()] = b'1'));
    assert!(!read(|bytes| bytes.truncate(bytes.len() - 2)));
    assert!(!read(|bytes| bytes.extend([0; 2])));
    assert!(!read(Vec::clear));
}
