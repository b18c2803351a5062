//! Each opening rule, from the first stone to ordinary play.

use std::time::Duration;

use super::{tests::*, *};
use crate::{
    engine::{Answer, Task},
    game::{
        Choice,
        OpeningRule::{self, *},
        Seat, TimeControl,
    },
    rules::Side::{Black, White},
    testing::{point, size},
};

fn opener_side(table: &Table) -> Side {
    table.session.game().seats.first_seat_side
}

fn seat_to_act(table: &Table) -> Option<Seat> {
    table.session.game().seat_to_act()
}

#[track_caller]
fn assert_refused(table: &mut Table, at: &str, reason: &str) {
    let effects = table.apply(Command::Place(point(at)));
    assert!(matches!(&effects[..], [Effect::Refused(why)] if why.to_string().contains(reason)));
}

fn recover(table: &mut Table) {
    table.recover();
    table.apply(Command::Resume);
}

#[test]
fn under_swap_the_second_player_takes_the_first_stone_or_answers_it() {
    for (choice, opener, next) in
        [(Choice::Black, White, Seat::First), (Choice::White, Black, Seat::Second)]
    {
        let mut table = opened_by(Swap, terms(Mode::TwoPlayers));
        table.play("c3");
        assert_refused(&mut table, "h8", "Choose");
        assert_eq!(table.choose(Choice::AddTwo), []);
        table.choose(choice);
        assert_eq!((opener_side(&table), seat_to_act(&table)), (opener, Some(next)));
        table.play("h8");
        table.assert_moves("c3 h8");
    }
}

#[test]
fn swap2_takes_each_of_its_four_courses_with_a_kill_at_every_step() {
    use Seat::{First, Second};
    for (first, last, opener) in [
        (Choice::Black, None, White),
        (Choice::White, None, Black),
        (Choice::AddTwo, Some(Choice::Black), Black),
        (Choice::AddTwo, Some(Choice::White), White),
    ] {
        let stones = |seat, names: &'static str| {
            names.split(' ').map(move |name| (seat, Command::Place(point(name))))
        };
        let mut course: Vec<_> = stones(First, "h8 h9 k5").collect();
        course.push((Second, Command::Act(Second, Action::Choose(first))));
        if let Some(last) = last {
            course.extend(
                stones(Second, "g7 j9").chain([(First, Command::Act(First, Action::Choose(last)))]),
            );
        }
        let mut table = opened_by(Swap2, terms(Mode::TwoPlayers));
        for (seat, command) in course {
            assert_eq!(seat_to_act(&table), Some(seat));
            assert!(table.apply(command).contains(&Effect::Changed));
            recover(&mut table);
        }
        assert_eq!(
            (opener_side(&table), table.session.play().person_to_move()),
            (opener, Some(White))
        );
        assert!(table.session.game().is_rated);
    }
}

#[test]
fn undo_and_redo_pass_through_each_choice() {
    let mut table = opened_by(Swap2, terms(Mode::TwoPlayers));
    let stones = ["h8", "h9", "k5", "g7", "j9", "a1"].map(|name| Command::Place(point(name)));
    let mut course = stones.to_vec();
    course.insert(5, Command::Act(Seat::First, Action::Choose(Choice::White)));
    course.insert(3, Command::Act(Seat::Second, Action::Choose(Choice::AddTwo)));
    let state = |table: &Table| (table.session.game().step(), opener_side(table));
    let mut states = vec![state(&table)];
    for command in course {
        table.apply(command);
        states.push(state(&table));
    }
    for earlier in states.iter().rev().skip(1) {
        table.apply(Command::Undo);
        assert_eq!(state(&table), *earlier);
    }
    for later in &states[1..] {
        table.apply(Command::Redo);
        assert_eq!(state(&table), *later);
    }
}

#[test]
fn clocks_follow_the_seats() {
    let [base, increment] = [60, 0].map(Duration::from_secs);
    let time_control = Some(TimeControl::PerGame { base, increment });
    let mut table = opened_by(Swap2, Terms { time_control, ..terms(Mode::TwoPlayers) });
    for stone in ["h8", "h9", "k5"] {
        table.wait(10);
        table.play(stone);
    }
    table.wait(5);
    table.choose(Choice::Black);
    table.wait(1);
    table.play("g7");
    recover(&mut table);
    let clocks = Side::BOTH.map(|side| table.session.game().time_left(side).unwrap().as_secs());
    assert_eq!(clocks, [55, 29]);
}

#[test]
fn the_opener_loses_on_time_even_over_the_white_stone() {
    let mut table = opened_by(Swap2, timed(Mode::TwoPlayers));
    table.play("h8");
    table.wait(10);
    table.apply(Command::Tick);
    assert_eq!(table.winner(), Some(opener_side(&table).other()));
}

#[test]
fn the_computer_chooses_and_the_person_plays_on_with_the_other_colour() {
    let mut table = opened_by(Swap2, terms(AGAINST_GUARD));
    table.play("h8 h9");
    assert_eq!(table.session.play().awaited(), None);
    table.play("k5");
    assert_eq!(table.choose(Choice::White), []);
    table.answer(Answer::Choice(Choice::Black));
    assert_eq!(table.session.play().mode(), Mode::Computer { person: White });
    table.play("g7 j9");
    table.apply(Command::Undo);
    table.apply(Command::Undo);
    table.assert_moves("h8 h9");
    assert_eq!(table.session.play().mode(), AGAINST_GUARD);
}

#[test]
fn the_computer_opens_and_a_hint_helps_with_the_choice() {
    let mut table = opened_by(Swap2, terms(Mode::Computer { person: White }));
    table.play("h8 h9 k5");
    table.apply(Command::Hint);
    table.answer(Answer::Choice(Choice::Black));
    assert_eq!(table.session.play().hint(), Some(Answer::Choice(Choice::Black)));
    table.choose(Choice::Black);
    assert_eq!(table.last_thought().task, Task::Take(Step::Move));
    assert_eq!(table.session.play().mode(), Mode::Computer { person: Black });
}

#[test]
fn pro_and_long_pro_bar_their_squares_to_blacks_first_two_stones() {
    for (rule, inside, outside, barred) in [(Pro, "j10", "k8", 25), (LongPro, "k11", "l8", 49)] {
        let mut table = opened_by(rule, terms(Mode::TwoPlayers));
        assert_eq!(table.session.barred().count(), 224);
        assert_refused(&mut table, "h9", "centre, on h8");
        table.play("h8 h9");
        recover(&mut table);
        assert_eq!(table.session.barred().count(), barred);
        assert_refused(&mut table, inside, "outside the central");
        table.play(&format!("{outside} g7 {inside}"));
        assert_eq!(table.session.game().position().moves().len(), 5);
    }
}

#[test]
fn a_board_too_small_for_the_rule_is_refused() {
    let terms = Terms { opening: LongPro, size: size(8), ..terms(Mode::TwoPlayers) };
    assert!(terms.into_game(None).unwrap_err().to_string().contains("at least 9×9"));
}

#[test]
fn a_balanced_start_is_laid_on_nobodys_clock_and_cannot_be_undone() {
    let mut table = opened_by(Balanced, timed(Mode::TwoPlayers));
    assert_eq!(table.apply(Command::Place(point("a1"))), []);
    table.wait(100);
    table.play("h8 h9 k5 g7");
    assert_eq!(table.session.play().running_clock(), Some(Duration::from_secs(10)));
    assert!(table.session.game().is_blank());
    table.play("a1");
    table.apply(Command::Undo);
    table.apply(Command::Undo);
    table.assert_moves("h8 h9 k5 g7");
}

#[test]
fn two_levels_play_through_every_opening_by_themselves() {
    for rule in [Free, Balanced, Swap, Swap2, Pro, LongPro] {
        let mut table = opened_by(rule, terms(Mode::Watch));
        while table.session.game().position().moves().len() < 7 {
            let Thought { task, request, .. } = table.last_thought();
            table.answer(crate::engine::answer(*task, request, &false.into(), &mut |_| {}));
        }
        assert_eq!(table.session.game().course().choices().next().is_none(), !rule.has_choice());
    }
}

#[test]
fn promoting_a_line_that_was_undone_brings_its_choice_back() {
    let mut table = opened_by(Swap2, terms(Mode::TwoPlayers));
    table.play("h8 h9 j10");
    table.choose(Choice::Black);
    table.play("g7");
    let seats = table.session.game().seats.clone();
    (0..3).for_each(|_| _ = table.apply(Command::Undo));
    table.apply(Command::Look(Walk::Forward));
    table.apply(Command::Promote);
    table.assert_moves("h8 h9 j10 g7");
    assert_eq!(table.session.game().seats, seats);
}

#[test]
fn each_rule_has_a_say_in_so_many_stones() {
    let stones =
        |rule| opened_by(rule, terms(Mode::TwoPlayers)).session.game().course().ruled_stones();
    assert_eq!(OpeningRule::ALL.map(stones), [0, 4, 1, 3, 3, 3]);
}
