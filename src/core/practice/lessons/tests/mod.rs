mod choices;
mod course;
mod proofs;
mod terms;

use super::Lesson;
use crate::{
    practice::{Exercise, Ruling},
    rules::{Move, Position},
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
