use super::{tests::job_in, *};
use crate::{
    coach::teaching::{Combination, Topic},
    game::{Game, Player, Seats, Verdict},
    practice::{lessons::Lesson, puzzles::Theme},
    rules::Rule,
    session::{
        Command, Mode, Preferences, Terms,
        tests::{Rig, reply, terms},
    },
    testing::{moves, point, position},
};

/// White overlooks the open three k7–k9 with move 14, in a game that move 6 had lost.
const OVERLOOKED: &str = "j9 i8 j7 j8 k8 h8 l9 i6 k9 i9 i10 h11 k7 l7 k6 k10 k5";

fn two_people(rule: Rule, moves: &str) -> Rig {
    let mut rig = Rig::new(Terms { rule, ..terms(Mode::TwoPlayers) });
    rig.play(moves);
    rig
}

fn record(seats: Seats, text: &str) -> Game {
    let mut game = Game::new(position(Rule::Freestyle, ""));
    moves(text).into_iter().for_each(|played| game.record(played).unwrap());
    game.seats = seats;
    game
}

fn opened(game: Game) -> Rig {
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    rig.open(game);
    rig
}

fn as_white(text: &str) -> Rig {
    opened(record(Seats::new(Player::of_level("guard"), Player::default()), text))
}

fn erred(effects: Vec<Effect>) -> Vec<Vec<Theme>> {
    let themes = |effect| match effect {
        Effect::Erred { mistakes, .. } => {
            Some(mistakes.iter().filter_map(|it| it.theme()).collect())
        }
        _ => None,
    };
    effects.into_iter().filter_map(themes).collect()
}

#[test]
fn the_review_opens_on_the_overlooked_three_and_says_you() {
    let mut rig = as_white(OVERLOOKED);
    rig.consult(Command::Coach(Ask::Review));
    let review = rig.session.review().unwrap();
    assert_eq!((review.taught(), rig.reviewed_move().0), (Some(0), 13));
    let story = review.teachings[0].story[1].to_string();
    assert_eq!(story, "You played l7, and left the open three k7–k9 unblocked.");
    assert_eq!(rig.session.markup().threats[0].span(), "k7–k9");
}

#[test]
fn a_stored_review_that_called_an_oversight_good_no_longer_does() {
    let mut rig = as_white(OVERLOOKED);
    rig.consult(Command::Coach(Ask::Review));
    let (mut game, mut stored) =
        (rig.session.game().clone(), rig.session.game().judgements().to_vec());
    (stored[13].verdict, stored[13].best) = (Verdict::Best, stored[13].played);
    game.set_review(stored);
    let mut rig = opened(game);
    let effects = rig.ask(Ask::Review);
    let (index, judged) = rig.reviewed_move();
    assert_eq!((index, judged.verdict), (13, Verdict::Mistake));
    assert!(judged.best != judged.played && erred(effects).is_empty());
}

#[test]
fn a_proof_returns_to_its_teaching_and_a_step_away_leaves_it() {
    let mut rig = as_white(OVERLOOKED);
    rig.consult(Command::Coach(Ask::Review));
    let taught = |rig: &Rig| rig.session.review().unwrap().taught();
    for aside in [InReview::Prove, InReview::Retry] {
        rig.ask(Ask::InReview(aside));
        assert_eq!(taught(&rig), None);
        rig.ask(Ask::InReview(InReview::Back));
        assert_eq!((taught(&rig), rig.reviewed_move().0), (Some(0), 13));
    }
    rig.apply(Command::Look(crate::session::Walk::Back));
    assert_eq!(taught(&rig), None);
}

#[test]
fn a_retry_offers_every_mistake_whichever_is_shown() {
    let mut rig = two_people(Rule::Freestyle, "h8 a1 i8 a15 j8 o1 o15 a3 o13 a5");
    rig.consult(Command::Coach(Ask::Review));
    let slips = rig.session.review().unwrap().own_slips(rig.session.game());
    assert!(slips.len() >= 4, "{slips:?}");
    rig.ask(Ask::InReview(InReview::ShowAfter(slips[slips.len() - 1] + 1)));
    for slip in slips {
        rig.ask(Ask::InReview(InReview::Retry));
        assert!(rig.session.review().unwrap().is_retrying());
        assert_eq!(rig.reviewed_move().0, slip);
    }
    rig.ask(Ask::InReview(InReview::Retry));
    assert!(!rig.session.review().unwrap().is_retrying());
}

#[test]
fn closing_a_review_returns_to_the_end_of_the_game() {
    for aside in [InReview::Teach(0), InReview::Prove, InReview::Retry] {
        let mut rig = two_people(Rule::Freestyle, OVERLOOKED);
        rig.consult(Command::Coach(Ask::Review));
        rig.ask(Ask::InReview(aside));
        rig.ask(Ask::Close);
        assert!(!rig.session.is_studying() && !rig.session.is_looking_away());
    }
}

#[test]
fn only_the_mistakes_of_people_who_played_here_become_puzzles() {
    let found = |mut rig: Rig| erred(rig.consult(Command::Coach(Ask::Review)));
    assert!(matches!(&found(as_white(OVERLOOKED))[..], [own] if own.contains(&Theme::BlockThree)));
    assert!(!found(two_people(Rule::Freestyle, OVERLOOKED)).is_empty());
    let stranger = Player { name: Some("Somebody".into()), ..Player::default() };
    for white in [Player::default(), stranger, Player::of_profile("elsewhere")] {
        assert!(found(opened(record(Seats::new(Player::default(), white), OVERLOOKED))).is_empty());
    }
}

#[test]
fn every_topic_leads_to_a_lesson_that_exists() {
    use {Combination::*, Topic::*};
    let kinds = [DoubleThree, FourThree, DoubleFour, ContinuousFours, ThreesAndFours, ForcedFoul];
    let plain = [
        Five,
        BlockFour,
        BlockThree,
        OpenFour,
        Foul,
        BlockingSide,
        WastedFour,
        Prevention,
        Building,
    ];
    for topic in plain.into_iter().chain(kinds.map(Attack)).chain(kinds.map(Defence)) {
        assert!(Lesson::with_id(sequels(topic).0).is_some(), "{topic:?}");
    }
}

#[test]
fn a_move_that_is_warned_against_wears_no_tick_even_in_a_lost_position() {
    let mut rig = two_people(Rule::Freestyle, "j9 i8 j7 j8 k8 h8 l9 i6 k9 i9 i10 h11 k7");
    rig.apply(Command::Prefer(Preferences { warn: true, ..Preferences::default() }));
    rig.consult(Command::Place(point("l7")));
    assert_eq!(rig.session.markup().verdict, Some((point("l7"), Verdict::Mistake)));
}

fn hinted(rule: Rule, text: &str, at: &str) -> Rig {
    let mut rig = two_people(rule, text);
    rig.apply(Command::Hint);
    let answer = reply(rig.session.play().awaited().unwrap(), moves(at).pop());
    rig.consult(answer);
    rig
}

#[test]
fn a_hint_in_a_lost_position_says_so() {
    let says = |rule, text, at| hinted(rule, text, at).session.hint().unwrap().to_string();
    assert_eq!(
        says(Rule::Renju, "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1", "g8"),
        "Hint: try g8, but White wins at g7, where Black may not play"
    );
    assert_eq!(
        says(Rule::Freestyle, "h8 a1 i8 a15 j8 o1 k8", "g8"),
        "Hint: try g8, but Black wins at l8"
    );
    assert_eq!(
        says(Rule::Freestyle, "h8 a1 i8 a15 j9 o1 j10 o15 j8", "g8"),
        "Hint: try g8, but Black can force a win"
    );
    assert_eq!(
        says(Rule::Freestyle, "h8 i9 i8 h9 j8", "g8"),
        "Hint: try g8. Blocks the open three h8–j8"
    );
}

#[test]
fn the_check_of_a_hint_ends_with_the_hint() {
    let mut rig = two_people(Rule::Freestyle, "h8 i9");
    rig.apply(Command::Hint);
    let answer = reply(rig.session.play().awaited().unwrap(), moves("i8").pop());
    let (ticket, _) = job_in(rig.apply(answer)).unwrap();
    assert!(rig.apply(Command::Place(point("i8"))).contains(&Effect::Consult(None)));
    assert_eq!(rig.ask(Ask::Found { ticket, finding: Finding::Lost }), []);
}
