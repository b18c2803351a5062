use std::sync::LazyLock;

use rand::{Rng, SeedableRng, rngs::StdRng};

use super::*;
use crate::{
    engine::{Level, Request, choose_move},
    game::Verdict::{self, *},
    rules::{Rule, Size},
    testing::{point, position, size},
};

pub static NEVER: AtomicBool = AtomicBool::new(false);
/// Black has an open three, and White nothing.
const BLACK_CAN_WIN: &str = "h8 a1 i8 a15 j8 o1";

pub fn reviewed(end: &Position, nodes: u64) -> Vec<Judgement> {
    review(end, 0, Effort::Nodes(nodes), &NEVER, &mut |_, _| {}).unwrap()
}

fn self_play(rule: Rule, size: Size, rng: &mut StdRng) -> Position {
    let levels = [(); 2].map(|()| Level::ALL[rng.random_range(0..6)]);
    let mut position = Position::new(rule, size);
    while let Some(side) = position.to_move().filter(|_| position.moves().len() < 60) {
        let (level, seed) = (levels[side as usize], rng.random());
        let request = Request { position: position.clone(), level, seed, time_limit: None };
        position.play(choose_move(&request, &Default::default(), &NEVER, &mut |_| {})).unwrap();
    }
    position
}

/// Games between the easier levels, under every rule.
pub fn reviewed_games() -> &'static [(Position, Vec<Judgement>)] {
    static GAMES: LazyLock<Vec<(Position, Vec<Judgement>)>> = LazyLock::new(|| {
        let game = |seed: usize| {
            let rng = &mut StdRng::seed_from_u64(seed as u64);
            let end = self_play(Rule::ALL[seed % 4], size([15, 15, 9][seed % 3]), rng);
            let judgements = reviewed(&end, 2_000);
            (end, judgements)
        };
        (0..48).map(game).collect()
    });
    &GAMES
}

pub(super) fn last_move(rule: Rule, moves: &str) -> (Verdict, String) {
    let mut position = position(rule, moves);
    let judged = reviewed(&position, 10_000).pop().unwrap();
    position.undo();
    (judged.verdict, reason(&position, &judged).to_string())
}

#[test]
fn walking_into_a_loss_is_bad_and_the_threat_is_named() {
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
        let (verdict, reason) = last_move(rule, "g7 h8 i6 i8 k10 j8 o15");
        assert!(verdict >= Mistake, "{rule}");
        assert_eq!(reason, "Does not stop the open three h8–j8");
    }
}

#[test]
fn giving_up_a_win_is_bad_but_a_win_put_off_by_a_four_is_not() {
    let four = "h8 g8 i8 g9 j8 g10 k8 f11";
    assert_eq!(
        last_move(Rule::Freestyle, &format!("{four} l8")),
        (Best, "Makes five in a row".into())
    );
    let (verdict, reason) = last_move(Rule::Freestyle, "h8 g8 i8 g9 j8 g10 k8 g11 a1");
    assert_eq!((verdict, &*reason), (Blunder, "Misses five in a row at l8"));
    assert_eq!(last_move(Rule::Freestyle, &format!("{BLACK_CAN_WIN} h9")).0, Inaccuracy);
    let with_closed_three = "h8 c2 i8 a15 j8 o1 c3 o15 c4 m1 c5 m15";
    assert_eq!(last_move(Rule::Freestyle, &format!("{with_closed_three} c6")).0, Good);
}

#[test]
fn a_move_that_does_what_it_can_in_a_lost_position_is_not_bad() {
    let (verdict, _) = last_move(Rule::Freestyle, &format!("{BLACK_CAN_WIN} k8 g8"));
    assert!(!verdict.is_bad());
}

#[test]
fn a_stone_far_from_the_fight_is_bad_even_for_the_side_that_starts_far_behind() {
    for rule in Rule::ALL {
        let is_bad = |moves| last_move(rule, moves).0.is_bad();
        assert!(["h8 a1", "h8 d4", "h8 i9 j9 a1"].into_iter().all(is_bad), "{rule}");
        assert!(!is_bad("h8 h9") && !is_bad("h8 i9"), "{rule}");
    }
}

#[test]
fn an_overlooked_three_is_a_mistake_even_in_a_lost_position() {
    let (verdict, reason) = last_move(Rule::Standard, "a8 h8 b2 i8 o1 j8 o15");
    assert_eq!((verdict, &*reason), (Mistake, "Does not stop the open three h8–j8"));
}

#[test]
fn a_foul_is_a_blunder_with_the_referees_reason() {
    let (verdict, reason) = last_move(Rule::Renju, "h8 a1 i8 c1 j9 e1 j10 g1 j8");
    assert_eq!((verdict, &*reason), (Blunder, "j8 is forbidden: it makes two open threes"));
}

#[test]
fn the_turning_point_is_the_losers_last_chance() {
    let end =
        position(Rule::Freestyle, &format!("{BLACK_CAN_WIN} o15 a2 o13 a3 o9 a4 m1 b1 m3 a5"));
    let judgements = reviewed(&end, 10_000);
    // After 14. b1 Black could still have blocked, and gone on to win.
    assert_eq!(turning_point(&end, &judgements), Some(14));
}

#[test]
fn a_retry_takes_any_move_that_keeps_the_win() {
    let before = position(Rule::Freestyle, "h8 e5 i8 e6 j8 e7");
    let original = &reviewed(&position(Rule::Freestyle, "h8 e5 i8 e6 j8 e7 a1"), 10_000)[6];
    let is_taken = |at| !retry(&before, original, point(at), &NEVER).unwrap().verdict.is_bad();
    assert_eq!(["g8", "k8", "a1", "o15"].map(is_taken), [true, true, false, false]);
}

#[test]
fn a_warning_comes_only_for_a_loss_that_could_be_avoided() {
    let warns = |moves, at| warning(&position(Rule::Freestyle, moves), point(at), &NEVER).is_some();
    let three = "a8 h8 b2 i8 o1 j8";
    assert!(warns(three, "o15") && !warns(three, "g8"));
    assert!(!warns("h8 a1 i8 a15 j8 o1 k8", "o15"), "an open four cannot be stopped");
}

#[test]
fn the_stones_of_an_opening_rule_are_not_faulted() {
    let end = position(Rule::Freestyle, "h8 h9 a1 i9");
    assert!(reviewed(&end, 10_000)[2].verdict.is_bad());
    let judged = review(&end, 3, Effort::Nodes(10_000), &NEVER, &mut |_, _| {}).unwrap();
    assert!(judged[..3].iter().all(|it| it.verdict == Good && it.best == it.played));
    assert!(judged[0].win_chance == judged[2].win_chance && judged[1].win_chance > 0.5);
}

#[test]
fn a_stopped_review_gives_nothing() {
    let end = position(Rule::Freestyle, BLACK_CAN_WIN);
    assert_eq!(
        review(&end, 0, Effort::Nodes(10_000), &AtomicBool::new(true), &mut |_, _| {}),
        None
    );
}

fn with_passes(before: &str, count: usize, after: &str) -> Position {
    position(Rule::Freestyle, &format!("{before} {} {after}", "pass ".repeat(count)))
}

#[test]
fn more_passes_add_no_searches_and_no_longer_reports() {
    let report_lengths = |passes| {
        let (end, mut lengths) = (with_passes("h8 i9", passes, "j10"), Vec::new());
        let note = &mut |so_far: Vec<_>, _| lengths.push(so_far.len());
        let judgements = review(&end, 0, Effort::Nodes(500), &NEVER, note).unwrap();
        assert!(judgements.iter().map(|judged| &judged.played).eq(end.moves()));
        lengths
    };
    assert_eq!(report_lengths(40_000), report_lengths(4));
    assert_eq!(report_lengths(40_001), report_lengths(5));
}

#[test]
fn the_positions_of_a_game_do_not_grow_with_its_passes() {
    let end = with_passes("h8 i9", 40_001, "j10");
    let mut referee = position(Rule::Freestyle, "");
    let mut moves = end.moves().iter();
    for shown in positions(&end) {
        assert_eq!((shown.board(), shown.status()), (referee.board(), referee.status()));
        assert!(shown.moves().len() <= 4);
        if let Some(&played) = moves.next() {
            referee.play(played).unwrap();
        }
    }
    assert_eq!(referee, end);
}

#[test]
fn each_pass_of_a_long_run_is_judged_for_its_own_side() {
    // Black has a four, which White leaves unblocked at every turn.
    let mut position = with_passes("h8 g8 i8 a1 j8 a3 k8 a5", 10, "l8");
    let judgements = reviewed(&position, 10_000);
    assert_eq!(judgements[18].verdict, Best);
    position.undo();
    for (index, judged) in judgements[..18].iter().enumerate().skip(8).rev() {
        position.undo();
        let leaves_four = reason(&position, judged).to_string() == "Does not stop the four h8–k8";
        assert_eq!(leaves_four, index % 2 == 1, "move {}", index + 1);
    }
}

#[test]
fn a_pass_in_the_opening_excuses_no_later_one() {
    let judgements =
        review(&with_passes("h8", 9, ""), 3, Effort::Nodes(500), &NEVER, &mut |_, _| {}).unwrap();
    let is_excused = |judged: &Judgement| judged.best == judged.played;
    assert!(judgements[..3].iter().all(is_excused) && !judgements[3..].iter().any(is_excused));
}
