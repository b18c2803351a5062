//! Each opening rule, from the first stone to ordinary play.

use std::time::Duration;

use super::{tests::*, *};
use crate::{
    engine::{Answer, Task},
    game::{
        Action, Choice,
        OpeningRule::{self, *},
        Seat, TimeControl,
    },
    rules::Side::{Black, White},
    testing::{point, size},
};

fn opener_side(rig: &Rig) -> Side {
    rig.session.game().seats.first_seat_side
}

fn seat_to_act(rig: &Rig) -> Option<Seat> {
    rig.session.game().seat_to_act()
}

#[track_caller]
pub fn assert_refused(rig: &mut Rig, at: &str, reason: &str) {
    let effects = rig.apply(Command::Place(point(at)));
    assert!(matches!(&effects[..], [Effect::Refused(why)] if why.to_string().contains(reason)));
}

pub fn recover(rig: &mut Rig) {
    rig.recover();
    rig.apply(Command::Resume);
}

#[test]
fn under_swap_the_second_player_takes_the_first_stone_or_answers_it() {
    for (choice, opener, next) in
        [(Choice::Black, White, Seat::First), (Choice::White, Black, Seat::Second)]
    {
        let mut rig = opened_by(Swap, terms(Mode::TwoPlayers));
        rig.play("c3");
        assert_refused(&mut rig, "h8", "Choose");
        assert_eq!(rig.choose(Choice::AddTwo), []);
        rig.choose(choice);
        assert_eq!((opener_side(&rig), seat_to_act(&rig)), (opener, Some(next)));
        rig.play("h8");
        rig.assert_moves("c3 h8");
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
        let mut rig = opened_by(Swap2, terms(Mode::TwoPlayers));
        for (seat, command) in course {
            assert_eq!(seat_to_act(&rig), Some(seat));
            assert!(rig.apply(command).contains(&Effect::Changed));
            recover(&mut rig);
        }
        assert_eq!((opener_side(&rig), rig.session.play().person_to_move()), (opener, Some(White)));
        assert!(rig.session.game().is_rated);
    }
}

#[test]
fn undo_and_redo_pass_through_each_choice() {
    let mut rig = opened_by(Swap2, terms(Mode::TwoPlayers));
    let stones = ["h8", "h9", "k5", "g7", "j9", "a1"].map(|name| Command::Place(point(name)));
    let mut course = stones.to_vec();
    course.insert(5, Command::Act(Seat::First, Action::Choose(Choice::White)));
    course.insert(3, Command::Act(Seat::Second, Action::Choose(Choice::AddTwo)));
    let state = |rig: &Rig| (rig.session.game().step(), opener_side(rig));
    let mut states = vec![state(&rig)];
    for command in course {
        rig.apply(command);
        states.push(state(&rig));
    }
    for earlier in states.iter().rev().skip(1) {
        rig.apply(Command::Undo);
        assert_eq!(state(&rig), *earlier);
    }
    for later in &states[1..] {
        rig.apply(Command::Redo);
        assert_eq!(state(&rig), *later);
    }
}

#[test]
fn clocks_follow_the_seats() {
    let [base, increment] = [60, 0].map(Duration::from_secs);
    let time_control = Some(TimeControl::PerGame { base, increment });
    let mut rig = opened_by(Swap2, Terms { time_control, ..terms(Mode::TwoPlayers) });
    for stone in ["h8", "h9", "k5"] {
        rig.wait(10);
        rig.play(stone);
    }
    rig.wait(5);
    rig.choose(Choice::Black);
    rig.wait(1);
    rig.play("g7");
    recover(&mut rig);
    let clocks = Side::BOTH.map(|side| rig.session.game().time_left(side).unwrap().as_secs());
    assert_eq!(clocks, [55, 29]);
}

#[test]
fn the_opener_loses_on_time_even_over_the_white_stone() {
    let mut rig = opened_by(Swap2, timed(Mode::TwoPlayers));
    rig.play("h8");
    rig.wait(10);
    rig.apply(Command::Tick);
    assert_eq!(rig.winner(), Some(opener_side(&rig).other()));
}

#[test]
fn the_computer_chooses_and_the_person_plays_on_with_the_other_colour() {
    let mut rig = opened_by(Swap2, terms(AGAINST_GUARD));
    rig.play("h8 h9");
    assert_eq!(rig.session.play().awaited(), None);
    rig.play("k5");
    assert_eq!(rig.choose(Choice::White), []);
    rig.answer(Answer::Choice(Choice::Black));
    assert_eq!(rig.session.play().mode(), Mode::OnePlayer { person: White });
    rig.play("g7 j9");
    rig.apply(Command::Undo);
    rig.apply(Command::Undo);
    rig.assert_moves("h8 h9");
    assert_eq!(rig.session.play().mode(), AGAINST_GUARD);
}

#[test]
fn the_computer_opens_and_a_hint_helps_with_the_choice() {
    let mut rig = opened_by(Swap2, terms(Mode::OnePlayer { person: White }));
    rig.play("h8 h9 k5");
    rig.apply(Command::Hint);
    rig.answer(Answer::Choice(Choice::Black));
    assert_eq!(rig.session.play().hint(), Some(Answer::Choice(Choice::Black)));
    rig.choose(Choice::Black);
    assert_eq!(rig.last_thought().task, Task::Take(Step::Move));
    assert_eq!(rig.session.play().mode(), Mode::OnePlayer { person: Black });
}

#[test]
fn pro_and_long_pro_bar_their_squares_to_blacks_first_two_stones() {
    for (rule, inside, outside, barred) in [(Pro, "j10", "k8", 25), (LongPro, "k11", "l8", 49)] {
        let mut rig = opened_by(rule, terms(Mode::TwoPlayers));
        assert_eq!(rig.session.barred().len(), 224);
        assert_refused(&mut rig, "h9", "centre, on h8");
        rig.play("h8 h9");
        recover(&mut rig);
        assert_eq!(rig.session.barred().len(), barred);
        assert_refused(&mut rig, inside, "outside the central");
        rig.play(&format!("{outside} g7 {inside}"));
        assert_eq!(rig.session.game().position().moves().len(), 5);
    }
}

#[test]
fn a_board_too_small_for_the_rule_is_refused() {
    let terms = Terms { opening: LongPro, size: size(8), ..terms(Mode::TwoPlayers) };
    assert!(terms.into_game(None).unwrap_err().to_string().contains("at least 9×9"));
}

#[test]
fn a_balanced_start_is_laid_on_nobodys_clock_and_cannot_be_undone() {
    let mut rig = opened_by(Balanced, timed(Mode::TwoPlayers));
    assert_eq!(rig.apply(Command::Place(point("a1"))), []);
    rig.wait(100);
    rig.play("h8 h9 k5 g7");
    assert_eq!(rig.session.play().running_clock(), Some(Duration::from_secs(10)));
    assert!(rig.session.game().is_blank());
    rig.play("a1");
    rig.apply(Command::Undo);
    rig.apply(Command::Undo);
    rig.assert_moves("h8 h9 k5 g7");
}

#[test]
fn two_levels_play_through_every_opening_by_themselves() {
    for rule in OpeningRule::ALL {
        let mut rig = opened_by(rule, terms(Mode::Watch));
        while rig.session.game().position().moves().len() < 7 {
            let Thought { task, request, .. } = rig.last_thought();
            rig.answer(crate::engine::answer(
                task,
                request,
                &Default::default(),
                &false.into(),
                &mut |_| {},
            ));
        }
        assert_eq!(rig.session.game().course().choices().next().is_none(), !rule.has_choice());
    }
}

#[test]
fn promoting_a_line_that_was_undone_brings_its_choice_back() {
    let mut rig = opened_by(Swap2, terms(Mode::TwoPlayers));
    rig.play("h8 h9 j10");
    rig.choose(Choice::Black);
    rig.play("g7");
    let seats = rig.session.game().seats.clone();
    (0..3).for_each(|_| _ = rig.apply(Command::Undo));
    rig.apply(Command::Look(Walk::Forward));
    rig.apply(Command::Promote);
    rig.assert_moves("h8 h9 j10 g7");
    assert_eq!(rig.session.game().seats, seats);
}

#[test]
fn each_rule_has_a_say_in_so_many_stones() {
    let stones =
        |rule| opened_by(rule, terms(Mode::TwoPlayers)).session.game().course().ruled_stones();
    assert_eq!(OpeningRule::ALL.map(stones), [0, 4, 1, 3, 3, 3, 5, 5, 5, 5]);
}
