use super::*;
use crate::{
    engine::Limits,
    practice::{
        testing::{right_move, settle, solve},
        *,
    },
    rules::{Position, Rule, Side, Status},
    testing::{point, position, stones},
};

fn points(names: &str) -> Vec<crate::rules::Point> {
    names.split(' ').map(point).collect()
}

fn attempt(position: Position, goal: Goal, solution: &str) -> Attempt {
    let exercise = Exercise { position, goal, solution: points(solution) };
    Attempt::new(exercise, Some(Theme::OpenFour.advice()))
}

/// Black has an open three, and so has White.
fn race() -> Attempt {
    attempt(stones(Rule::Freestyle, "f8 g8 h8", "f3 g3 h3"), Goal::Win, "i8 j8 e8")
}

fn send(attempt: &mut Attempt, command: DrillCommand) -> Vec<DrillEffect> {
    settle(&mut |command| attempt.apply(command), command)
}

fn play(attempt: &mut Attempt, name: &str) -> Vec<DrillEffect> {
    send(attempt, DrillCommand::Play(point(name)))
}

#[test]
fn a_line_has_the_theme_of_its_threats() {
    let theme =
        |rule, black, white, line| Theme::of_win(&stones(rule, black, white), &points(line));
    let free = |black, white, line| theme(Rule::Freestyle, black, white, line);
    assert_eq!(free("f8 g8 h8", "", "i8 j8 e8"), Some(Theme::OpenFour));
    assert_eq!(free("e8 f8 g8 h9 h10", "d8", "h8 i8 h7 h6 h11"), Some(Theme::FourThree));
    assert_eq!(free("f8 g8 h9 h10", "", "h8 i8 h7 h6 h11"), Some(Theme::DoubleThree));
    assert_eq!(free("f8 g8 h8", "", "a1 a2 i8 j8 e8"), None, "a quiet move");
    assert_eq!(free("f8 g8 h8", "", "i8 j8"), None, "no end");
    let trap = position(Rule::Renju, "f8 i9 g8 j10 h9 k11 h10 a1 m13");
    assert_eq!(Theme::of_win(&trap, &points("l12 h8")), Some(Theme::Foul));
}

#[test]
fn the_solution_is_answered_without_a_search_and_ends_in_five() {
    let mut attempt = race();
    let effects = play(&mut attempt, "i8");
    assert!(!effects.iter().any(|effect| matches!(effect, DrillEffect::Ask(..))));
    assert_eq!(attempt.position().last_point(), Some(point("j8")));
    assert!(play(&mut attempt, "e8").contains(&DrillEffect::Solved));
    assert_eq!(attempt.position().status(), Status::Five { winner: Side::Black });
    assert_eq!(attempt.grade(), Some(Grade::Solved));
}

#[test]
fn other_winning_moves_are_accepted_and_met_by_a_block() {
    let mut attempt = race();
    play(&mut attempt, "e8");
    assert_eq!(attempt.phase(), Phase::Asking);
    assert!(points("d8 i8").contains(&attempt.position().last_point().unwrap()));
    let five = right_move(&attempt);
    send(&mut attempt, DrillCommand::Play(five));
    assert_eq!(attempt.grade(), Some(Grade::Solved));
}

#[test]
fn the_defender_holds_out_with_its_own_fours() {
    // White's three on the third row is closed, and good for one four.
    let position = stones(Rule::Freestyle, "f8 g8 h9 h10 e3", "f3 g3 h3");
    let line = Prover::default()
        .play_out(&after(&position, &points("h8")), &Limits::nodes(100_000))
        .unwrap();
    assert_eq!(line.len(), 6, "{line:?}");
}

#[test]
fn a_move_that_loses_is_played_out_to_the_opponents_five_and_can_be_tried_again() {
    let mut attempt = race();
    let start = attempt.position().clone();
    assert!(play(&mut attempt, "a15").contains(&DrillEffect::Failed));
    assert_eq!(attempt.phase(), Phase::Refuted(Miss::Loses));
    assert_eq!(attempt.position().status(), Status::Five { winner: Side::White });
    send(&mut attempt, DrillCommand::Back);
    assert_eq!(attempt.position().to_move(), Some(Side::White));
    send(&mut attempt, DrillCommand::Retry);
    assert_eq!(*attempt.position(), start);
    play(&mut attempt, "i8");
    play(&mut attempt, "e8");
    assert_eq!((attempt.phase(), attempt.grade()), (Phase::Solved, Some(Grade::Missed)));
}

#[test]
fn a_wasted_four_is_refuted_by_its_block() {
    let position = stones(Rule::Freestyle, "f8 g8 h8", "g9 h9 g7 h7");
    let mut attempt = attempt(position, Goal::Win, "i8 j8 e8");
    play(&mut attempt, "j8");
    assert!(matches!(attempt.phase(), Phase::Refuted(Miss::LetsGo | Miss::Loses)));
    assert_eq!(attempt.position().moves()[1].point(), Some(point("i8")));
}

#[test]
fn an_unproved_move_costs_nothing() {
    let mut attempt = race();
    let [_, DrillEffect::Ask(ticket, _)] = attempt.apply(DrillCommand::Play(point("a1")))[..]
    else {
        panic!("no search was asked for");
    };
    attempt.apply(DrillCommand::Ruled(ticket, Ruling::UNPROVED));
    assert_eq!((attempt.phase(), attempt.grade()), (Phase::Refuted(Miss::Unproved), None));
}

#[test]
fn an_answer_for_an_earlier_task_is_dropped() {
    let mut attempt = race();
    let [_, DrillEffect::Ask(ticket, _)] = attempt.apply(DrillCommand::Play(point("a1")))[..]
    else {
        panic!("no search was asked for");
    };
    attempt.begin(race().exercise, None);
    attempt.apply(DrillCommand::Play(point("a2")));
    assert_eq!(attempt.apply(DrillCommand::Ruled(ticket, Ruling::Right(Vec::new()))), []);
    assert_eq!(attempt.phase(), Phase::Checking);
}

#[test]
fn a_foul_or_a_taken_point_is_refused_and_not_held_against_the_player() {
    let position = stones(Rule::Renju, "f8 g8 h9 h10 b2 c2 d2", "");
    let mut attempt = attempt(position, Goal::Win, "e2 f2 a2");
    for name in ["h8", "f8", "z9"] {
        assert!(matches!(play(&mut attempt, name)[..], [DrillEffect::Refused(_)]), "{name}");
    }
    assert_eq!((attempt.phase(), attempt.grade()), (Phase::Asking, None));
}

#[test]
fn hints_give_advice_and_then_the_point() {
    let mut attempt = race();
    send(&mut attempt, DrillCommand::Hint);
    assert_eq!(attempt.remarks(), [Theme::OpenFour.advice()]);
    assert_eq!(attempt.markup().targets, []);
    send(&mut attempt, DrillCommand::Hint);
    assert_eq!(attempt.markup().targets, points("i8"));
    play(&mut attempt, "i8");
    assert_eq!(attempt.markup().targets, []);
    play(&mut attempt, "e8");
    assert_eq!(attempt.grade(), Some(Grade::Helped));
    assert_eq!(attempt.headline().to_string(), "Solved with a hint");
}

#[test]
fn the_solution_is_shown_from_where_the_player_went_wrong() {
    let mut attempt = race();
    play(&mut attempt, "e8");
    play(&mut attempt, "a15");
    send(&mut attempt, DrillCommand::Reveal);
    assert_eq!(attempt.position().moves().len(), 3);
    assert_eq!(attempt.position().status(), Status::Five { winner: Side::Black });
}

#[test]
fn no_order_of_commands_upsets_a_practice() {
    use rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom};

    let rng = &mut StdRng::seed_from_u64(0);
    let mut practice = PuzzleRun::new(Progress::default(), Topic::Any);
    let mut awaited = Vec::new();
    for _ in 0..3000 {
        let attempt = practice.attempt();
        let effects = match rng.random_range(0..12) {
            0 => practice.advance(),
            1 => practice
                .apply(DrillCommand::Play(attempt.position().size().points().choose(rng).unwrap())),
            2..=4 => practice.apply(DrillCommand::Play(right_move(attempt))),
            5 => {
                use DrillCommand::*;
                practice
                    .apply([Hint, Reveal, Retry, Back, Forward].into_iter().choose(rng).unwrap())
            }
            _ => awaited.pop().map(|command| practice.apply(command)).unwrap_or_default(),
        };
        awaited.extend(effects.into_iter().filter_map(|effect| match effect {
            DrillEffect::Ask(ticket, _) => Some(DrillCommand::Ruled(ticket, Ruling::UNPROVED)),
            DrillEffect::Pause(ticket) => Some(DrillCommand::PauseOver(ticket)),
            _ => None,
        }));
        let attempt = practice.attempt();
        assert!(attempt.remarks().len() <= 3 && attempt.markup().targets.len() <= 1);
        let is_waiting = matches!(attempt.phase(), Phase::Checking | Phase::Replying);
        assert!(!is_waiting || awaited.iter().any(|command| attempt.allows(command)));
    }
    assert!(practice.progress().solved_count() > 5 && practice.progress().tried > 20);
}

#[test]
fn any_block_of_an_open_three_is_right_and_a_four_only_puts_it_off() {
    let threatened =
        || attempt(stones(Rule::Freestyle, "b2 c2 d2", "f8 g8 i8 a2"), Goal::Block, "h8");
    for (name, phase, grade) in [
        ("h8", Phase::Solved, Some(Grade::Solved)),
        ("e8", Phase::Solved, Some(Grade::Solved)),
        ("j8", Phase::Solved, Some(Grade::Solved)),
        ("e2", Phase::Refuted(Miss::Delays), None),
        ("k8", Phase::Refuted(Miss::Loses), Some(Grade::Missed)),
    ] {
        let mut attempt = threatened();
        play(&mut attempt, name);
        assert_eq!((attempt.phase(), attempt.grade()), (phase, grade), "{name}");
    }
}

#[test]
fn a_lesson_stops_a_win_that_wanders_and_a_puzzle_lets_it_go_on() {
    // After h8 and its block, any of Black's fours on the second row keeps the win in hand.
    let start = || {
        let position = stones(Rule::Freestyle, "f8 g8 h9 h10 b2 c2 d2", "a2");
        let mut attempt = attempt(position, Goal::Win, "h8 i8 h7 h6 h11");
        play(&mut attempt, "h8");
        attempt
    };
    let mut puzzle = start();
    play(&mut puzzle, "e2");
    assert_eq!(puzzle.phase(), Phase::Asking);

    let mut lesson = start();
    lesson.teach(Vec::new());
    play(&mut lesson, "e2");
    assert_eq!((lesson.phase(), lesson.grade()), (Phase::Refuted(Miss::Wanders), None));
    send(&mut lesson, DrillCommand::Retry);
    play(&mut lesson, "h11");
    assert_eq!(lesson.phase(), Phase::Asking, "the other open four is as quick");
}

#[test]
fn the_lesson_on_two_open_threes_does_not_go_on_after_a_stray_move() {
    let lesson = lessons::Lesson::with_id("double-three").unwrap();
    let mut run = lessons::LessonRun::at(Progress::default(), lesson);
    for name in ["f5", "c3"] {
        settle(&mut |command| run.apply(command), DrillCommand::Play(point(name)));
    }
    assert_eq!(run.attempt().phase(), Phase::Refuted(Miss::Wanders));
}

#[test]
fn no_move_in_the_first_three_lessons_is_told_in_terms_that_come_later() {
    for (lesson, untaught) in lessons::Lesson::all().iter().zip(["four", "open", "three"]) {
        let mut run = lessons::LessonRun::at(Progress::default(), lesson);
        for _ in &lesson.steps {
            for point in run.attempt().position().clone().legal_points() {
                let mut attempt = Attempt::new(run.step().exercise.clone(), None);
                attempt.taught = run.attempt().taught.clone();
                send(&mut attempt, DrillCommand::Play(point));
                let words: String = attempt.remarks().iter().map(ToString::to_string).collect();
                assert!(
                    !words.is_empty() && !words.contains("three") && !words.contains(untaught),
                    "{words}"
                );
            }
            solve(&mut run);
            run.advance();
        }
    }
}
