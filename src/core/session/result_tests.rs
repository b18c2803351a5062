//! Draws, rated games, rematches and external engines.

use std::time::Duration;

use super::{coaching::Ask, tests::*, *};
use crate::{
    engine::Answer,
    game::{Choice, Ending, OpeningRule, Outcome, Player, Seats, Series},
    message::Message,
    opponents::Failure,
    rules::{
        Position, Rule,
        Side::{Black, White},
    },
    testing::{moves, point, size},
};

/// On 5×5, the last of these spoils the last line.
const DEAD: &str = "a1 b1 b3 a3 c5 d5 d2 c2 e4 d4 e2 e5 b2 a5";

fn ending(rig: &Rig) -> Option<Ending> {
    rig.session.game().outcome().map(Outcome::ending)
}

fn counted(rig: &Rig) -> Vec<bool> {
    let counted = rig.effects.iter().filter_map(|effect| match effect {
        Effect::Count(finish) => Some(finish.is_rated()),
        _ => None,
    });
    counted.collect()
}

#[test]
fn an_offer_between_people_is_accepted_declined_or_lapses_with_a_move() {
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    assert!(!rig.session.can_offer_draw() && rig.session.resigning_seat().is_none());
    rig.play("h8");
    rig.apply(Command::OfferDraw);
    rig.apply(Command::Answer { accepted: false });
    assert_eq!(rig.apply(Command::OfferDraw), []);
    rig.play("h9");
    rig.apply(Command::OfferDraw);
    rig.play("h10");
    assert_eq!(rig.apply(Command::Answer { accepted: true }), []);
    rig.apply(Command::OfferDraw);
    rig.apply(Command::Answer { accepted: true });
    assert_eq!(ending(&rig), Some(Ending::Agreed));
}

#[test]
fn only_the_computer_answers_an_offer_to_the_computer() {
    let mut rig = Rig::new(terms(AGAINST_GUARD));
    rig.play("h8 h9");
    rig.apply(Command::OfferDraw);
    assert_eq!(rig.apply(Command::Answer { accepted: true }), []);
    rig.answer(Answer::Draw { accepted: false });
    assert_eq!(rig.session.play().draw_offer(), Some(DrawOffer::Declined(Black)));
    rig.play("a1 a2");
    rig.apply(Command::OfferDraw);
    rig.answer(Answer::Draw { accepted: true });
    assert_eq!((ending(&rig), counted(&rig)), (Some(Ending::Agreed), vec![true]));
}

#[test]
fn a_dead_game_is_drawn_and_undo_and_redo_take_the_draw_with_its_move() {
    let mut rig = Rig::new(Terms { size: size(5), ..terms(Mode::TwoPlayers) });
    rig.play(DEAD);
    rig.assert_moves(DEAD);
    assert_eq!(reopen(rig.session.game()).outcome().map(Outcome::ending), Some(Ending::Dead));
    rig.apply(Command::Undo);
    assert_eq!((ending(&rig), rig.session.play().person_to_move()), (None, Some(White)));
    rig.apply(Command::Redo);
    assert_eq!(ending(&rig), Some(Ending::Dead));
}

#[test]
fn a_study_is_no_longer_dead_once_the_move_that_made_it_so_is_deleted() {
    let mut rig = Rig::new(Terms { size: size(5), ..terms(Mode::TwoPlayers) });
    rig.play(DEAD);
    let mut study = rig.session.game().clone();
    study.make_study();
    rig.open(study);
    assert_eq!(ending(&rig), Some(Ending::Dead));
    rig.apply(Command::Delete);
    assert_eq!(ending(&rig), None);
}

#[test]
fn a_record_goes_on_past_a_dead_position() {
    let mut record = Game::new(Position::new(Rule::Freestyle, size(5)));
    moves(&format!("{DEAD} c3")).into_iter().for_each(|played| record.record(played).unwrap());
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    rig.open(reopen(&record));
    for command in [Command::Undo, Command::Undo, Command::Redo] {
        rig.apply(command);
        assert_eq!(ending(&rig), None);
    }
}

#[test]
fn any_help_makes_a_game_unrated_but_looking_back_does_not() {
    let is_rated_after = |help: fn(&mut Rig)| {
        let mut rig = Rig::new(terms(AGAINST_GUARD));
        rig.play("h8 h9 a1 a2");
        help(&mut rig);
        rig.resign();
        counted(&rig) == [true]
    };
    assert!(is_rated_after(|rig| _ = rig.apply(Command::Look(Walk::Back))));
    let helps: [fn(&mut Rig); 6] = [
        |rig| _ = rig.apply(Command::Undo),
        |rig| {
            rig.apply(Command::Hint);
            rig.answer(Answer::Move(Move::Place(point("g7"))));
        },
        |rig| {
            rig.apply(Command::Prefer(Preferences { show_threats: true, ..Default::default() }));
            rig.apply(Command::Prefer(Preferences::default()));
        },
        |rig| _ = rig.apply(Command::Coach(Ask::Analyse)),
        |rig| {
            rig.apply(Command::Look(Walk::Back));
            rig.play("g7");
        },
        |rig| rig.open(reopen(rig.session.game())),
    ];
    assert_eq!(helps.map(is_rated_after), [false; 6]);
}

#[test]
fn undoing_an_edit_does_not_make_a_helped_game_rated_again() {
    let mut rig = Rig::new(terms(AGAINST_GUARD));
    rig.play("h8 h9 a1 a2");
    rig.apply(Command::Delete);
    rig.apply(Command::Undo);
    rig.assert_moves("h8 h9 a1 a2");
    assert!(!rig.session.game().is_rated);
}

#[test]
fn only_the_first_result_of_a_game_counts_even_across_a_restart() {
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    rig.play(BLACK_WINS);
    rig.apply(Command::Undo);
    rig.recover();
    rig.resign();
    assert_eq!((rig.winner(), counted(&rig)), (Some(White), vec![true]));
}

#[test]
fn a_rematch_changes_colours_and_keeps_the_score_and_a_new_game_does_neither() {
    let mut rig = Rig::new(terms(AGAINST_GUARD));
    for (person, series) in
        [(White, Series { wins: [0, 1], draws: 0 }), (Black, Series { wins: [1, 1], draws: 0 })]
    {
        rig.play(BLACK_WINS);
        rig.start(Terms::rematch(rig.session.game()).unwrap());
        assert_eq!(rig.session.play().mode(), Mode::OnePlayer { person });
        assert_eq!(reopen(rig.session.game()).series(), series);
    }
    assert_eq!(Terms::like(rig.session.game()), terms(AGAINST_GUARD));
}

#[test]
fn a_swap_rematch_changes_the_opener_whoever_had_black() {
    let mut rig = opened_by(OpeningRule::Swap, terms(AGAINST_GUARD));
    rig.play("h8");
    rig.answer(Answer::Choice(Choice::Black));
    rig.resign();
    let Terms { seats, opening, .. } = Terms::rematch(rig.session.game()).unwrap();
    assert_eq!((Mode::of(&seats), opening), (Mode::OnePlayer { person: White }, OpeningRule::Swap));
    assert_eq!(seats.series.wins, [1, 0]);
}

fn against_engine(failure: Failure) -> Rig {
    let seats = Seats::new(Player::default(), Player::of_engine("Fake"));
    let mut rig = Rig::new(Terms { seats, ..Terms::default() });
    let engine_time = Duration::from_secs(3);
    rig.apply(Command::Prefer(Preferences { engine_time, ..Preferences::default() }));
    rig.play("h8");
    let Thought { ticket, engine, request, .. } = rig.last_thought().clone();
    assert_eq!((engine.unwrap().1.as_str(), request.time_limit), ("Fake", Some(engine_time)));
    rig.apply(Command::Reply { ticket, answer: Some(Err(failure)) });
    rig
}

#[test]
fn an_engine_that_fails_forfeits_and_the_game_is_kept_with_the_reason() {
    let rig = against_engine(Failure::Forfeit(Message::verbatim("It hung")));
    assert_eq!((rig.winner(), rig.edits()), (Some(Black), 2));
    assert_eq!(reopen(rig.session.game()).forfeit_reason().unwrap().to_string(), "It hung");
}

#[test]
fn an_engine_that_cannot_be_started_only_pauses_the_game() {
    let rig = against_engine(Failure::CannotStart(Message::verbatim("It is gone")));
    assert!(rig.session.play().is_paused());
    assert!(matches!(rig.effects.last(), Some(Effect::Refused(_))));
}

#[test]
fn the_first_help_is_given_as_the_reason_why_a_game_is_unrated() {
    let mut rig = Rig::new(terms(AGAINST_GUARD));
    assert_eq!(rig.apply(Command::MoveNow), []);
    rig.play("h8");
    assert_eq!(rig.session.play().why_unrated(), None);
    assert!(rig.apply(Command::MoveNow).contains(&Effect::Hurry));
    rig.play("h9");
    assert!(rig.apply(Command::Undo).contains(&Effect::TookBack));
    let reason = rig.session.play().why_unrated().unwrap();
    assert_eq!(reason.to_string(), "Unrated: the computer was hurried");
}

#[test]
fn an_end_on_time_or_by_the_computers_move_brings_the_view_back() {
    let mut on_time = Rig::new(timed(Mode::TwoPlayers));
    on_time.play("h8 h9");
    on_time.apply(Command::Look(Walk::Back));
    on_time.wait(11);
    on_time.apply(Command::Tick);
    let mut by_five = Rig::new(terms(Mode::OnePlayer { person: White }));
    by_five.play("a1 a2 b1 b2 c1 c2 d1 d2");
    by_five.apply(Command::Look(Walk::Back));
    by_five.play("e1");
    for rig in [on_time, by_five] {
        assert!(ending(&rig).is_some() && !rig.session.is_looking_away());
    }
}
