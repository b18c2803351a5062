//! The four openings of renju tournaments, step by step.

use std::time::Duration;

use super::{
    opening_tests::{assert_refused, recover},
    tests::*,
    *,
};
use crate::{
    engine::Answer,
    formats::{self, Assumed, Format},
    game::{
        Action, Choice, Ending, MatchClock, NamedOpening,
        OpeningRule::{self, *},
        Player,
        Seat::{self, First, Second},
        Seats, TimeControl,
    },
    rules::Rule,
    testing::{point, size},
};

/// Each way through each table: the steps, the seat that takes each, and who is left with White.
const COURSES: [(OpeningRule, &str, &str, Seat); 8] = [
    (Rif, "h8, h9, j10, white, i9, offer g9, offer g7, g7", "11122112", Second),
    (Rif, "h8, h9, j10, black, i9, offer g9, offer g7, g9", "11121221", First),
    (Yamaguchi, "h8, i9, j10, declare 1, black, a1, offer g9, g9", "11112121", First),
    (
        Soosyrv8,
        "h8, i9, j7, white, i8, declare 2, white, offer a1, offer b1, b1",
        "1112221221",
        First,
    ),
    (Soosyrv8, "h8, i9, j7, black, i8, declare 1, white, offer a1, a1", "111211212", Second),
    (Taraguchi10, "h8, white, h9, black, j10, white, k11, black, l12, white", "1221122112", Second),
    (Taraguchi10, "h8, black, h9, white, j10, black, k11, white, l12, black", "1212121212", First),
    (
        Taraguchi10,
        "h8, white, h9, black, j10, white, k11, offer-ten, offer a1, offer a2, offer a3, offer a4, \
         offer a5, offer a6, offer a7, offer a8, offer a9, offer a10, a7",
        "1221122111111111112",
        Second,
    ),
];

fn take(rig: &mut Rig, steps: &str) {
    for step in steps.split(',').map(str::trim) {
        let effects = match step.parse().unwrap() {
            Action::Choose(Choice::Offer(at)) | Action::Move(Move::Place(at)) => {
                rig.apply(Command::Place(at))
            }
            action => rig.apply(Command::Act(rig.session.game().seat_to_act().unwrap(), action)),
        };
        assert!(effects.contains(&Effect::Edited), "{step}: {effects:?}");
    }
}

fn after(rule: OpeningRule, steps: &str) -> Rig {
    let mut rig = opened_by(rule, terms(Mode::TwoPlayers));
    take(&mut rig, steps);
    rig
}

#[test]
fn each_step_is_its_seats_and_survives_a_kill_undo_and_redo() {
    for (rule, steps, seats, white) in COURSES {
        let (mut rig, mut states) = (opened_by(rule, terms(Mode::TwoPlayers)), Vec::new());
        let state =
            |rig: &Rig| (rig.session.game().course().stage(), rig.session.game().seat_to_act());
        assert_eq!(steps.split(',').count(), seats.len());
        for (step, seat) in steps.split(',').zip(seats.chars()) {
            let seat = if seat == '1' { First } else { Second };
            assert_eq!(rig.session.game().seat_to_act(), Some(seat), "{rule} {step}");
            states.push(state(&rig));
            take(&mut rig, step);
            recover(&mut rig);
        }
        let end = rig.session.game().clone();
        assert_eq!((end.step(), end.seat_to_act()), (Some(Step::Move), Some(white)), "{steps}");
        assert_eq!((end.to_move(), end.course().is_opening()), (Some(Side::White), false));
        for earlier in states.iter().rev() {
            rig.apply(Command::Undo);
            assert_eq!(state(&rig), *earlier);
        }
        states.iter().for_each(|_| _ = rig.apply(Command::Redo));
        assert_eq!(rig.session.game().course(), end.course());
        assert_eq!(rig.session.game().seats, end.seats);
    }
}

#[test]
fn sgf_keeps_every_step_and_who_opened() {
    let swap2 = (Swap2, "h8, h9, j10, add-two, a1, b2, white", "", First);
    for (rule, steps, ..) in COURSES.into_iter().chain([swap2]) {
        let named = |name: &str| Player { name: Some(name.into()), ..Player::default() };
        let seats = Seats::new(named("Opener"), named("Other"));
        let mut rig = opened_by(rule, Terms { seats, ..terms(Mode::TwoPlayers) });
        for step in steps.split(',') {
            take(&mut rig, step);
            let written = Format::Sgf.write(rig.session.game()).unwrap();
            let again = formats::read(&written.bytes[..], Assumed::default()).unwrap().game;
            assert_eq!(
                (again.course(), &again.seats),
                (rig.session.game().course(), &rig.session.game().seats)
            );
            assert_eq!(again.tree(), rig.session.game().tree());
            assert_eq!(written.warnings, []);
        }
    }
}

#[test]
fn each_stone_keeps_to_its_square() {
    let mut rig = opened_by(Taraguchi10, terms(Mode::TwoPlayers));
    for (lines, outside, steps) in [
        (1, "h9", "h8, white"),
        (3, "h10", "i9, black"),
        (5, "k8", "f6, white"),
        (7, "l8", "k11, black"),
        (9, "m8", "d4"),
    ] {
        assert_eq!(rig.session.barred().len(), 225 - lines * lines);
        let square = if lines == 1 { "centre".into() } else { format!("{lines}×{lines}") };
        assert_refused(&mut rig, outside, &square);
        take(&mut rig, steps);
    }
    assert_refused(&mut rig, "a1", "Choose a colour");
}

#[test]
fn an_offer_that_mirrors_another_is_refused_with_its_letter() {
    let mut rig = after(Yamaguchi, "h8, h9, h6, declare 3, white, h10, offer a1, offer i8");
    assert_refused(&mut rig, "g8", "g8 mirrors offer B on i8");
    assert_refused(&mut rig, "a1", "already on offer, as A");
    assert_refused(&mut rig, "h9", "occupied");
    assert_eq!(rig.session.barred(), ["o1", "g8"].map(point));
    take(&mut rig, "offer h7");
    assert_refused(&mut rig, "g8", "lettered");
    take(&mut rig, "h7");
    assert_eq!(rig.session.offers(), []);
    rig.apply(Command::Look(Walk::Back));
    assert_eq!(rig.session.offers(), ["a1", "i8", "h7"].map(point));

    take(&mut after(Rif, "h8, h9, h6, white, i10"), "offer i8, offer g8");
}

#[test]
fn a_number_is_declared_within_its_bounds() {
    for (rule, steps, most) in
        [(Yamaguchi, "h8, h9, h6", 116), (Soosyrv8, "h8, h9, h6, white, a1", 8)]
    {
        let mut rig = after(rule, steps);
        assert_refused(&mut rig, "g7", "Declare a number");
        assert_eq!([0, most + 1].map(|count| rig.choose(Choice::Declare(count))), [[], []]);
        take(&mut rig, &format!("declare {most}"));
    }
}

#[test]
fn black_can_always_offer_the_most_that_can_be_declared() {
    let offerable = |opening: NamedOpening| {
        let fourths: Vec<_> = opening.position().legal_points().collect();
        let positions = fourths.into_iter().map(move |it| opening.position().with_stone(it));
        positions.map(|it| Symmetry::distinct(&it, it.board().free_points()).len())
    };
    assert_eq!(NamedOpening::all().flat_map(offerable).min(), Some(116));
}

#[test]
fn offers_do_not_follow_the_main_line_to_other_stones() {
    for (back, stone) in [(2, "g9"), (2, "a1"), (1, "a1")] {
        let mut rig = after(Rif, "h8, h9, j10, black, i9, offer g9, offer g7, g7");
        (0..back).for_each(|_| _ = rig.apply(Command::Look(Walk::Back)));
        rig.play(stone);
        rig.apply(Command::Promote);
        assert_eq!(rig.session.game().course().offers().count(), 0);
        assert_eq!(rig.session.game().seats.first_seat_side, Side::White);
        assert_eq!(&reopen(rig.session.game()), rig.session.game());
    }
}

#[test]
fn two_passes_after_move_six_draw_under_these_rules_alone() {
    let mut rig = after(Rif, COURSES[0].1);
    assert_eq!(rig.session.passing_seat(), None);
    assert_eq!(rig.apply(Command::Act(Second, Action::Move(Move::Pass))), []);
    take(&mut rig, "a1, pass, a2, pass");
    assert_eq!(rig.session.game().outcome(), None);
    take(&mut rig, "pass");
    recover(&mut rig);
    let outcome = rig.session.game().outcome().unwrap();
    assert_eq!((outcome.ending(), outcome.winner()), (Ending::Passes, None));
    rig.apply(Command::Undo);
    assert_eq!(rig.session.passing_seat(), Some(Second));

    let free = after(Free, "h8, h9, j10, i9, g7, a1");
    assert_eq!(free.session.passing_seat(), None);
    let record =
        formats::read(&b"h8 h9 j10 i9 g7 a1 pass pass"[..], Assumed::terms(Rule::Renju, size(15)));
    assert_eq!(record.unwrap().game.outcome(), None);
}

#[test]
fn only_a_finished_turn_earns_an_increment() {
    let [base, increment] = [100, 10].map(Duration::from_secs);
    let time_control = Some(TimeControl::PerGame { base, increment });
    let mut rig = opened_by(Rif, Terms { time_control, ..terms(Mode::TwoPlayers) });
    let expected = [
        [99, 100],
        [98, 100],
        [107, 100],
        [107, 99],
        [107, 108],
        [106, 108],
        [115, 108],
        [115, 107],
        [115, 116],
    ];
    for (step, clocks) in COURSES[0].1.split(',').chain(["a1"]).zip(expected) {
        rig.wait(1);
        take(&mut rig, step);
        recover(&mut rig);
        assert_eq!(
            Side::BOTH.map(|side| rig.session.game().time_left(side).unwrap().as_secs()),
            clocks
        );
    }
}

#[test]
fn an_engine_is_told_its_clock_and_the_offers_share_one_allowance() {
    let base = Duration::from_secs(400);
    let time_control = Some(TimeControl::PerGame { base, increment: Duration::ZERO });
    let mut rig = opened_by(Rif, Terms { time_control, ..terms(AGAINST_GUARD) });
    rig.play("h8 h9 j10");
    rig.wait(200);
    rig.answer(Answer::Choice(Choice::Black));
    rig.play("i9");
    assert_eq!(rig.last_thought().clock, Some(MatchClock { whole: base, left: base / 2 }));
    assert_eq!(rig.last_thought().request.time_limit, Some(Duration::from_secs(5)));
}

#[test]
fn these_openings_need_renju_on_fifteen_lines() {
    for (rule, lines) in [(Rule::Standard, 15), (Rule::Renju, 19)] {
        let terms = Terms { opening: Rif, rule, size: size(lines), ..terms(Mode::TwoPlayers) };
        assert!(terms.into_game(None).unwrap_err().to_string().contains("renju rule and a 15×15"));
    }
}

#[test]
fn a_game_from_a_named_opening_waits_for_the_swap_or_the_number() {
    for rule in [Rif, Yamaguchi, Soosyrv8, Taraguchi10] {
        for opening in NamedOpening::all() {
            let rig =
                opened_by(rule, Terms { first_stones: Some(opening), ..terms(Mode::TwoPlayers) });
            assert_eq!(rig.session.game().named_opening(), Some(opening));
            assert!(rig.session.game().step().unwrap().is_question());
        }
    }
}

#[test]
fn the_story_tells_what_the_board_does_not_show() {
    let rig = after(Soosyrv8, COURSES[3].1);
    let story = |stones| {
        let sentences = rig.session.game().course().story(stones, Side::name);
        sentences.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
    };
    assert_eq!([2, 3, 5].map(story), ["", "Black kept White", "White picked b1"]);
    assert_eq!(
        story(4),
        "Black declared 2; White swapped to White; Black offered A\u{a0}a1, B\u{a0}b1"
    );
}

#[test]
fn foul_marks_are_hidden_only_while_the_game_goes_on() {
    let mut rig = after(Free, "h8");
    assert!(rig.session.marks_fouls());
    rig.apply(Command::Prefer(Preferences { hide_fouls: true, ..Preferences::default() }));
    assert!(!rig.session.marks_fouls());
    rig.resign();
    assert!(rig.session.marks_fouls());
}

#[test]
fn redo_never_plays_a_fifth_move_that_is_not_on_offer() {
    let mut rig = opened_by(Yamaguchi, terms(Mode::TwoPlayers));
    take(&mut rig, "h8, i9, j10, declare 1, black, a1, offer g9, g9");
    rig.apply(Command::Undo);
    rig.apply(Command::Undo);
    take(&mut rig, "offer g7");
    assert!(!rig.session.can_redo());
    rig.apply(Command::Redo);
    assert_eq!(rig.session.game().step(), Some(Step::Pick));
}

#[test]
fn a_hint_for_the_pick_names_the_letter_that_is_on_the_board() {
    let mut rig = opened_by(Rif, terms(Mode::TwoPlayers));
    take(&mut rig, "h8, h9, j10, white, i9, offer g9, offer g7");
    rig.apply(Command::Hint);
    rig.apply(reply(rig.session.play().awaited().unwrap(), Some(Move::Place(point("g7")))));
    assert_eq!(rig.session.hint().unwrap().to_string(), "Hint: pick B on g7");
}
