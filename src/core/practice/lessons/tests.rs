use std::collections::HashSet;

use super::*;
use crate::{
    coach::{
        Markup,
        threats::{Tactic, tactic},
    },
    engine::Threats,
    practice::{
        Advance, Drill, DrillCommand, DrillEffect, Exercise, Goal, Miss, Phase, Progress, Prover,
        Ruling, after,
        puzzles::{Theme, threats_in},
        testing::{AMPLE_NODES, settle, solve, wins_by_force},
    },
    rules::{Foul, Move, Position, Side},
    testing::point,
};

fn exercise(id: &str, step: usize) -> &'static Exercise {
    &Lesson::with_id(id).unwrap().steps[step].exercise
}

fn ruling(exercise: &Exercise, name: &str) -> Ruling {
    exercise.rule_on(point(name)).unwrap_or_else(|question| question.answer())
}

fn passed(position: &Position) -> Position {
    let mut position = position.clone();
    position.play(Move::Pass).unwrap();
    position
}

fn opened(id: &str) -> LessonRun {
    let mut course = LessonRun::new(Progress::default());
    course.open(Lesson::all().iter().position(|lesson| lesson.id == id).unwrap());
    course
}

#[test]
fn every_solution_does_what_its_step_asks() {
    let prover = &mut Prover::default();
    for step in Lesson::all().iter().flat_map(|lesson| &lesson.steps) {
        let Exercise { position, goal, solution } = &step.exercise;
        let made = tactic(position, solution[0], step.exercise.player());
        let mut is_attacked = |position: &Position, nodes| {
            prover.engine.solve(position, Threats::ThreesAndFours, nodes).is_some()
        };
        let holds = match *goal {
            Goal::Make(wanted) => made == Some(wanted),
            Goal::FindFoul => position.forbidden().map(|(at, _)| at).eq(solution.iter().copied()),
            Goal::Block => crate::practice::blocks(position, solution[0]),
            Goal::Defend => {
                is_attacked(&passed(position), AMPLE_NODES)
                    && !is_attacked(&after(position, solution), 200_000)
            }
            Goal::WinBy(wanted) => {
                made == Some(wanted) && wins_by_force(prover, position, solution)
            }
            Goal::Choose(choice) => choice.right.contains(&solution[0]),
            Goal::Win => wins_by_force(prover, position, solution),
        };
        assert!(holds, "{}", step.text);
    }
}

#[test]
fn no_board_has_a_threat_that_it_is_not_meant_to() {
    let mut found = Vec::new();
    for lesson in Lesson::all() {
        for (number, step) in (1..).zip(&lesson.steps) {
            let threats = Markup::of_threats(&step.exercise.position).threats;
            found.extend(threats.iter().map(|threat| {
                format!("{} {number}: {:?} {:?}", lesson.id, threat.side, threat.kind)
            }));
        }
    }
    assert_eq!(
        found,
        [
            "five 1: Black Four",
            "five 2: Black Four",
            "fours 1: White Four",
            "fours 2: White Four",
            "fours 3: Black Four",
            "fours 3: White Four",
            "open-fours 1: Black OpenThree",
            "open-fours 2: Black OpenThree",
            "open-threes 2: White OpenThree",
            "open-threes 3: White OpenThree",
            "four-three 2: White OpenThree",
            "continuous-fours 1: White OpenThree",
            "continuous-fours 2: White OpenThree",
            "defence 1: White OpenThree",
            "exactly-five 1: Black Four",
            "exactly-five 2: Black Four",
            "forcing-a-foul 2: Black OpenThree"
        ]
    );
}

#[test]
fn the_fouls_and_chains_are_the_ones_that_the_texts_name() {
    let foul = |step| exercise("fouls", step).position.forbidden().map(|(_, foul)| foul).next();
    let expected = [Foul::DoubleThree, Foul::DoubleFour, Foul::Overline, Foul::DoubleThree];
    assert_eq!([0, 1, 2, 3].map(foul), expected.map(Some));

    let chain = |id, step| {
        let Exercise { position, solution, .. } = exercise(id, step);
        threats_in(position, &solution[..solution.len() - 1]).unwrap()
    };
    let theme =
        |id, step| Theme::of_win(&exercise(id, step).position, &exercise(id, step).solution);
    assert_eq!(chain("continuous-fours", 0), [Tactic::Four, Tactic::FourThree, Tactic::OpenFour]);
    assert_eq!(theme("continuous-fours", 1), Some(Theme::ContinuousFours));
    assert_eq!(chain("threes-and-fours", 0)[..2], [Tactic::OpenThree, Tactic::FourThree]);
    assert_eq!(chain("threes-and-fours", 1)[0], Tactic::OpenThree);
    assert_eq!(theme("threes-and-fours", 1), Some(Theme::ThreesAndFours));

    assert_eq!([0, 1].map(|step| theme("forcing-a-foul", step)), [Some(Theme::Foul); 2]);
    let is_ready = |step| {
        let Exercise { position, solution, .. } = exercise("forcing-a-foul", step);
        passed(position).foul_at(*solution.last().unwrap()).is_some()
    };
    assert_eq!([0, 1].map(is_ready), [true, false]);

    let danger = |id, step| {
        let Exercise { position, solution, .. } = exercise(id, step);
        tactic(position, solution[0], Side::White)
    };
    assert_eq!(danger("double-three", 1), Some(Tactic::DoubleThree));
    assert_eq!(danger("defence", 1), Some(Tactic::FourThree));
}

#[test]
fn the_other_answers_that_a_text_allows_are_right_and_its_traps_are_wrong() {
    for (id, step, name) in [
        ("open-fours", 0, "d6"),
        ("open-threes", 0, "i6"),
        ("open-threes", 1, "d4"),
        ("open-threes", 2, "c6"),
        ("open-threes", 2, "h6"),
    ] {
        assert!(matches!(ruling(exercise(id, step), name), Ruling::Right(_)), "{id} {name}");
    }
    for (id, step, name, expected) in [
        ("fours", 0, "h8", Miss::Loses),
        ("fours", 2, "h8", Miss::NotAsked),
        ("open-fours", 1, "g7", Miss::NotAsked),
        ("defence", 0, "d6", Miss::Loses),
        ("exactly-five", 0, "f8", Miss::NotAsked),
        ("exactly-five", 1, "f8", Miss::NotAsked),
    ] {
        let ruling = ruling(exercise(id, step), name);
        assert!(matches!(ruling, Ruling::Wrong(fault, _) if fault == expected), "{id} {name}");
    }
}

#[test]
fn the_course_goes_through_every_lesson_and_resumes_at_the_first_new_one() {
    let mut course = LessonRun::new(Progress::default());
    assert_eq!(course.advance(), []);
    for (index, lesson) in Lesson::all().iter().enumerate() {
        assert_eq!(LessonRun::new(course.progress().clone()).place(), (index, 0));
        for step in 0..lesson.steps.len() {
            assert_eq!(course.place(), (index, step));
            let learned = DrillEffect::Save(Advance::Learned(course.lesson().id));
            assert_eq!(solve(&mut course).contains(&learned), course.is_last_step());
            course.advance();
        }
    }
    let ids: HashSet<_> = Lesson::all().iter().map(|lesson| lesson.id).collect();
    assert_eq!([ids.len(), course.progress().lessons.len()], [Lesson::all().len(); 2]);
}

#[test]
fn a_foul_that_is_to_be_found_is_not_crossed_out_but_one_to_aim_at_is() {
    let mut course = opened("fouls");
    assert_eq!(course.forbidden(), []);
    settle(&mut |command| course.apply(command), DrillCommand::Play(point("a1")));
    assert_eq!(course.attempt().phase(), Phase::Refuted(Miss::NotAsked));
    assert_eq!(opened("forcing-a-foul").forbidden(), [point("f5")]);
}
