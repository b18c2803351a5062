use std::collections::BTreeSet;

use super::*;
use crate::{
    coach::review::{Effort, review_game},
    engine::{Level, Request, Task, answer},
    game::{Game, NamedOpening, OpeningRule::*},
    rules::Rule,
    testing::{point, position},
};

fn game(rule: OpeningRule, steps: &str) -> Game {
    let mut game = Game::new(position(Rule::Renju, ""));
    game.set_opening(rule, []).unwrap();
    for step in steps.split(',').map(str::trim).filter(|step| !step.is_empty()) {
        game.act(game.seat_to_act(), step.parse().unwrap()).unwrap();
    }
    game
}

fn decide(game: &Game, seed: u64, stop: bool) -> Action {
    let (position, level) = (game.position().clone(), Level::Master);
    let request = Request { position, level, seed, time_limit: None };
    answer(&Task::of(game).unwrap(), &request, &Default::default(), &stop.into(), &mut |_| {})
        .action()
        .unwrap()
}

#[test]
fn the_book_has_fourth_moves_for_every_opening_in_every_view() {
    for (opening, view) in NamedOpening::all().flat_map(|it| Symmetry::ALL.map(|view| (it, view))) {
        let turned = opening.stones().map(|it| view.apply(Default::default(), it).to_string());
        let position = position(Rule::Renju, &turned.join(" "));
        assert_eq!(NamedOpening::of(&position), Some(opening));
        let fourths = book::fourths(&position);
        assert!(fourths.len() >= 10);
        for (fourth, fifths) in fourths {
            assert!(position.board().is_free(fourth) && fifths.iter().rev().is_sorted());
            assert!(book::fifths(&position.with_stone(fourth)).is_some(), "{opening} {fourth}");
        }
    }
}

#[test]
fn it_takes_the_better_side() {
    for (rule, steps, choice) in [
        (Rif, "h8, h9, i9", Choice::Black),
        (Rif, "h8, i9, f6", Choice::White),
        (Yamaguchi, "h8, h9, i9, declare 1", Choice::Black),
        (Yamaguchi, "h8, h9, j10, declare 9", Choice::White),
        (Yamaguchi, "h8, h9, i9, declare 100", Choice::White),
        (Soosyrv8, "h8, h9, i9, white, a1, declare 8", Choice::Black),
        (Taraguchi10, "h8, white, h9, black, i9, white, e5", Choice::OfferTen),
        (Taraguchi10, "h8, white, h9, black, j6, white, i9, black, d4", Choice::White),
    ] {
        assert_eq!(decide(&game(rule, steps), 0, false), Action::Choose(choice), "{steps}");
    }
}

#[test]
fn it_declares_more_the_better_the_opening_is_for_black() {
    let declared = |steps| match decide(&game(Yamaguchi, steps), 0, false) {
        Action::Choose(Choice::Declare(count)) => count,
        other => panic!("{other}"),
    };
    assert!(declared("h8, h9, i9") > declared("h8, i9, f6") + 2);
}

#[test]
fn it_offers_strong_moves_and_picks_a_weak_one() {
    let offering = game(Rif, "h8, h9, i9, white, a1");
    let Action::Choose(Choice::Offer(offer)) = decide(&offering, 0, false) else { panic!() };
    assert!(offer.distance(point("h8")) <= 2);
    let picking = game(Yamaguchi, "h8, h9, i9, declare 3, white, g7, offer i8, offer c3, offer i7");
    assert_eq!(decide(&picking, 0, false).to_string(), "c3");
}

#[test]
fn its_openings_vary() {
    for (rule, least) in [(Rif, 3), (Yamaguchi, 10), (Soosyrv8, 10), (Taraguchi10, 10)] {
        let opening = |seed: u64| {
            let mut game = game(rule, "");
            for step in 0.. {
                let None = game.named_opening() else { break };
                game.act(game.seat_to_act(), decide(&game, seed * 10 + step, false)).unwrap();
            }
            game.named_opening()
        };
        let seen: BTreeSet<_> = (0..60).map(opening).collect();
        assert!(seen.len() >= least, "{rule}: {seen:?}");
    }
}

#[test]
fn a_hurried_answer_keeps_to_the_rule() {
    for (seed, rule) in (0..12).zip([Rif, Yamaguchi, Soosyrv8, Taraguchi10].into_iter().cycle()) {
        let mut game = game(rule, "");
        while game.course().is_opening() {
            game.act(game.seat_to_act(), decide(&game, seed, true)).unwrap();
        }
    }
}

#[test]
fn the_review_finds_the_bad_steps_and_a_file_keeps_them() {
    let steps = "h8, h9, i9, declare 2, white, g7, offer i8, offer a1, i8, i7";
    let mut game = game(Yamaguchi, steps);
    let (end, effort) = (game.position(), Effort::Nodes(20_000));
    let judgements =
        review_game(end, game.course(), effort, &false.into(), &mut |_, _| {}).unwrap();
    let rulings = judgements.iter().flat_map(|judged| &judged.rulings);
    let bad = rulings.filter(|ruling| ruling.verdict.is_bad());
    let bad: Vec<_> = bad.map(|ruling| ruling.played.to_string()).collect();
    assert_eq!(bad, ["declare 2", "white", "offer a1", "i8"]);

    game.set_review(judgements);
    let written = crate::formats::Format::Json.write(&game).unwrap().bytes;
    assert_eq!(crate::formats::read(&written[..], Default::default()).unwrap().game, game);
}
