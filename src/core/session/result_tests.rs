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

fn ending(table: &Table) -> Option<Ending> {
    table.session.game().outcome().map(Outcome::ending)
}

fn counted(table: &Table) -> Vec<bool> {
    let counted = table.effects.iter().filter_map(|effect| match effect {
        Effect::Count(finish) => Some(finish.is_rated()),
        _ => None,
    });
    counted.collect()
}

#[test]
fn an_offer_between_people_is_accepted_declined_or_lapses_with_a_move() {
    let mut table = Table::new(terms(Mode::TwoPlayers));
    assert!(!table.session.can_offer_draw() && table.session.resigning_seat().is_none());
    table.play("h8");
    table.apply(Command::OfferDraw);
    table.apply(Command::AnswerDraw { accepted: false });
    assert_eq!(table.apply(Command::OfferDraw), []);
    table.play("h9");
    table.apply(Command::OfferDraw);
    table.play("h10");
    assert_eq!(table.apply(Command::AnswerDraw { accepted: true }), []);
    table.apply(Command::OfferDraw);
    table.apply(Command::AnswerDraw { accepted: true });
    assert_eq!(ending(&table), Some(Ending::Agreed));
}

#[test]
fn only_the_computer_answers_an_offer_to_the_computer() {
    let mut table = Table::new(terms(AGAINST_GUARD));
    table.play("h8 h9");
    table.apply(Command::OfferDraw);
    assert_eq!(table.apply(Command::AnswerDraw { accepted: true }), []);
    table.answer(Answer::Draw { accepted: false });
    assert_eq!(table.session.play().draw_offer(), Some(DrawOffer::Declined(Black)));
    table.play("a1 a2");
    table.apply(Command::OfferDraw);
    table.answer(Answer::Draw { accepted: true });
    assert_eq!((ending(&table), counted(&table)), (Some(Ending::Agreed), vec![true]));
}

#[test]
fn a_dead_game_is_drawn_and_undo_and_redo_take_the_draw_with_its_move() {
    let mut table = Table::new(Terms { size: size(5), ..terms(Mode::TwoPlayers) });
    table.play(DEAD);
    table.assert_moves(DEAD);
    assert_eq!(reopen(table.session.game()).outcome().map(Outcome::ending), Some(Ending::Dead));
    table.apply(Command::Undo);
    assert_eq!((ending(&table), table.session.play().person_to_move()), (None, Some(White)));
    table.apply(Command::Redo);
    assert_eq!(ending(&table), Some(Ending::Dead));
}

#[test]
fn a_record_goes_on_past_a_dead_position() {
    let mut record = Game::new(Position::new(Rule::Freestyle, size(5)));
    moves(&format!("{DEAD} c3")).into_iter().for_each(|played| record.record(played).unwrap());
    let mut table = Table::new(terms(Mode::TwoPlayers));
    table.open(reopen(&record));
    for command in [Command::Undo, Command::Undo, Command::Redo] {
        table.apply(command);
        assert_eq!(ending(&table), None);
    }
}

#[test]
fn any_help_makes_a_game_unrated_but_looking_back_does_not() {
    let is_rated_after = |help: fn(&mut Table)| {
        let mut table = Table::new(terms(AGAINST_GUARD));
        table.play("h8 h9 a1 a2");
        help(&mut table);
        table.resign();
        counted(&table) == [true]
    };
    assert!(is_rated_after(|table| _ = table.apply(Command::Look(Walk::Back))));
    let helps: [fn(&mut Table); 6] = [
        |table| _ = table.apply(Command::Undo),
        |table| {
            table.apply(Command::Hint);
            table.answer(Answer::Move(Move::Place(point("g7"))));
        },
        |table| {
            table.apply(Command::Prefer(Preferences { show_threats: true, ..Default::default() }));
            table.apply(Command::Prefer(Preferences::default()));
        },
        |table| _ = table.apply(Command::Coach(Ask::Analyse)),
        |table| {
            table.apply(Command::Look(Walk::Back));
            table.play("g7");
        },
        |table| table.open(reopen(table.session.game())),
    ];
    assert_eq!(helps.map(is_rated_after), [false; 6]);
}

#[test]
fn undoing_an_edit_does_not_make_a_helped_game_rated_again() {
    let mut table = Table::new(terms(AGAINST_GUARD));
    table.play("h8 h9 a1 a2");
    table.apply(Command::Delete);
    table.apply(Command::Undo);
    table.assert_moves("h8 h9 a1 a2");
    assert!(!table.session.game().is_rated);
}

#[test]
fn only_the_first_result_of_a_game_counts_even_across_a_restart() {
    let mut table = Table::new(terms(Mode::TwoPlayers));
    table.play(BLACK_WINS);
    table.apply(Command::Undo);
    table.recover();
    table.resign();
    assert_eq!((table.winner(), counted(&table)), (Some(White), vec![true]));
}

#[test]
fn a_rematch_changes_colours_and_keeps_the_score_and_a_new_game_does_neither() {
    let mut table = Table::new(terms(AGAINST_GUARD));
    for (person, series) in
        [(White, Series { wins: [0, 1], draws: 0 }), (Black, Series { wins: [1, 1], draws: 0 })]
    {
        table.play(BLACK_WINS);
        table.start(Terms::rematch(table.session.game()).unwrap());
        assert_eq!(table.session.play().mode(), Mode::Computer { person });
        assert_eq!(reopen(table.session.game()).series(), series);
    }
    assert_eq!(Terms::like(table.session.game()), terms(AGAINST_GUARD));
}

#[test]
fn a_swap_rematch_changes_the_opener_whoever_had_black() {
    let mut table = opened_by(OpeningRule::Swap, terms(AGAINST_GUARD));
    table.play("h8");
    table.answer(Answer::Choice(Choice::Black));
    table.resign();
    let Terms { seats, opening, .. } = Terms::rematch(table.session.game()).unwrap();
    assert_eq!((Mode::of(&seats), opening), (Mode::Computer { person: White }, OpeningRule::Swap));
    assert_eq!(seats.series.wins, [1, 0]);
}

fn against_engine(failure: Failure) -> Table {
    let seats = Seats::new(Player::default(), Player::of_engine("Fake"));
    let mut table = Table::new(Terms { seats, ..Terms::default() });
    let engine_time = Duration::from_secs(3);
    table.apply(Command::Prefer(Preferences { engine_time, ..Preferences::default() }));
    table.play("h8");
    let Thought { ticket, engine, request, .. } = table.last_thought().clone();
    assert_eq!((engine.unwrap().1.as_str(), request.time_limit), ("Fake", Some(engine_time)));
    table.apply(Command::Reply { ticket, answer: Some(Err(failure)) });
    table
}

#[test]
fn an_engine_that_fails_forfeits_and_the_game_is_kept_with_the_reason() {
    let table = against_engine(Failure::Forfeit(Message::verbatim("It hung")));
    assert_eq!((table.winner(), table.edits()), (Some(Black), 2));
    assert_eq!(reopen(table.session.game()).forfeit_reason().unwrap().to_string(), "It hung");
}

#[test]
fn an_engine_that_cannot_be_started_only_pauses_the_game() {
    let table = against_engine(Failure::CannotStart(Message::verbatim("It is gone")));
    assert!(table.session.play().is_paused());
    assert!(matches!(table.effects.last(), Some(Effect::Refused(_))));
}
