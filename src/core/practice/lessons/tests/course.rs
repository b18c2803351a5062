//! A player's way through the lessons.

use std::collections::HashSet;

use crate::{
    practice::{
        Advance, Drill, DrillCommand, DrillEffect, Miss, Phase, Progress,
        lessons::{Chapter, Lesson, LessonRun},
        testing::{settle, solve},
    },
    testing::point,
};

fn opened(id: &str) -> LessonRun {
    let mut course = LessonRun::new(Progress::default());
    course.open(Lesson::all().iter().position(|lesson| lesson.id == id).unwrap());
    course
}

fn play(course: &mut LessonRun, name: &str) -> Phase {
    settle(&mut |command| course.apply(command), DrillCommand::Play(point(name)));
    course.attempt().phase()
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
    assert_eq!(play(&mut course, "a1"), Phase::Refuted(Miss::NotAsked));
    assert_eq!(opened("forcing-a-foul").forbidden(), [point("f5")]);
}

#[test]
fn the_chapters_hold_every_lesson_in_order() {
    let by_chapter = Chapter::ALL.into_iter().flat_map(Chapter::lessons);
    assert!(by_chapter.map(|lesson| lesson.id).eq(Lesson::all().iter().map(|lesson| lesson.id)));
    assert!(Chapter::ALL.into_iter().all(|chapter| chapter.lessons().next().is_some()));
}

#[test]
fn a_wrong_choice_is_told_why_and_any_right_one_is_taken() {
    for (name, reason) in [("h6", "only a closed three"), ("a1", "touches both of your stones")] {
        let mut course = opened("open-twos");
        assert_eq!(play(&mut course, name), Phase::Refuted(Miss::NotAsked));
        let remarks = course.attempt().remarks();
        assert!(remarks.iter().any(|remark| remark.to_string().contains(reason)), "{remarks:?}");
    }
    assert_eq!(play(&mut opened("open-twos"), "f7"), Phase::Solved);
}

#[test]
fn a_defence_may_take_two_moves() {
    for (name, expected) in [("e5", Phase::Solved), ("i5", Phase::Refuted(Miss::Loses))] {
        let mut course = opened("counter-fours");
        assert_eq!(play(&mut course, "f8"), Phase::Asking);
        assert_eq!(play(&mut course, name), expected);
    }
}
