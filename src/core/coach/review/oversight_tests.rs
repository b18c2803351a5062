use super::{
    tests::{last_move, reviewed, reviewed_games},
    *,
};
use crate::{
    rules::{Rule, Side},
    testing::{point, position},
};

#[test]
fn ignoring_an_open_three_is_a_mistake_however_lost_the_game_and_hasty_the_search() {
    let end = position(Rule::Freestyle, "j9 i8 j7 j8 k8 h8 l9 i6 k9 i9 i10 h11 k7 l7 k6 k10 k5");
    for nodes in [0, 100, 50_000] {
        let (judged, before) = (&reviewed(&end, nodes)[13], positions(&end).nth(13).unwrap());
        assert!(judged.verdict >= Verdict::Mistake, "{nodes} nodes");
        assert_eq!(reason(&before, judged).to_string(), "Does not stop the open three k7–k9");
    }
}

#[test]
fn an_untaken_five_is_a_mistake_even_if_the_win_remains() {
    let (verdict, reason) = last_move(Rule::Freestyle, "h8 a1 i8 a15 j8 o1 k8 o15 h9");
    assert!(verdict == Verdict::Mistake && reason.starts_with("Misses five in a row"), "{reason}");
}

#[test]
fn looking_away_from_an_open_four_is_not_good_either() {
    let (verdict, reason) = last_move(Rule::Freestyle, "h8 a1 i8 a15 j8 o1 k8 o15");
    assert_eq!((verdict, &*reason), (Verdict::Inaccuracy, "Does not stop the four h8–k8"));
}

#[test]
fn a_block_that_is_forbidden_is_not_asked_for() {
    let (verdict, reason) = last_move(Rule::Renju, "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1 g8");
    assert!(!verdict.is_bad());
    assert_eq!(reason, "Black may not block the four g3–g6 at g7");
}

#[test]
fn a_caro_four_can_be_stopped_beyond_its_gap() {
    let before = position(Rule::Caro, "h8 g8 i8 a1 j8 a15 k8");
    let overlooks = |at| Oversight::of(&before, Move::Place(point(at))).is_some();
    assert_eq!(["l8", "m8", "n8"].map(overlooks), [false, false, true]);
}

fn fives(position: &Position, side: Side) -> Vec<Point> {
    position.board().free_points().filter(|&at| position.wins_at(at, side)).collect()
}

#[test]
fn no_good_move_leaves_a_five_untaken_or_a_lone_four_unblocked() {
    let mut oversights = 0;
    for (end, judgements) in reviewed_games() {
        for (before, judged) in positions(end).zip(judgements) {
            let (side, after) = (before.next_mover(), fault::after(&before, judged.played));
            let threatened = fives(&before, side.other());
            let is_unblocked = matches!(threatened[..], [block] if before.foul_at(block).is_none())
                && fives(&after, side.other()) == threatened;
            if after.to_move().is_some() && (is_unblocked || !fives(&before, side).is_empty()) {
                assert!(judged.verdict.is_bad(), "{:?}: {judged:?}", before.moves());
                oversights += 1;
            }
        }
        assert_eq!(&amended(end, 0, judgements), judgements, "amending twice changes nothing");
    }
    assert!(oversights >= 5, "{oversights}");
}
