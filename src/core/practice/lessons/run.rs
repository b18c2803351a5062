//! A player's way through the lessons.

use super::{Lesson, LessonStep};
use crate::{
    coach::Markup,
    practice::{Advance, Attempt, Drill, DrillCommand, DrillEffect, Phase, Progress},
    rules::{Point, Side},
};

pub struct LessonRun {
    progress: Progress,
    lesson: usize,
    step: usize,
    attempt: Attempt,
}

impl LessonRun {
    /// It starts where the player left off.
    pub fn new(progress: Progress) -> Self {
        let first = progress.next_lesson().unwrap_or(&Lesson::all()[0]);
        Self::at(progress, first)
    }

    pub fn at(progress: Progress, first: &Lesson) -> Self {
        let attempt = Attempt::new(first.steps[0].exercise.clone(), None);
        let mut run = Self { progress, lesson: 0, step: 0, attempt };
        run.open(Lesson::all().iter().position(|lesson| lesson.id == first.id).unwrap_or_default());
        run
    }

    /// The indexes of the lesson and of its step.
    pub fn place(&self) -> (usize, usize) {
        (self.lesson, self.step)
    }

    pub fn lesson(&self) -> &'static Lesson {
        &Lesson::all()[self.lesson]
    }

    pub fn step(&self) -> &'static LessonStep {
        &self.lesson().steps[self.step]
    }

    pub fn is_last_step(&self) -> bool {
        self.step + 1 == self.lesson().steps.len()
    }

    pub fn is_last_lesson(&self) -> bool {
        self.lesson + 1 == Lesson::all().len()
    }

    pub fn open(&mut self, lesson: usize) -> Vec<DrillEffect> {
        self.go_to(lesson, 0)
    }

    fn go_to(&mut self, lesson: usize, step: usize) -> Vec<DrillEffect> {
        (self.lesson, self.step) = (lesson, step);
        self.attempt.begin(self.step().exercise.clone(), None);
        let (so_far, later) = Lesson::all().split_at(lesson + 1);
        let known = so_far.iter().chain(later.iter().filter(|it| self.progress.has_taken(it)));
        self.attempt.teach(known.flat_map(|it| it.teaches).copied().collect());
        vec![DrillEffect::Began]
    }
}

impl Drill for LessonRun {
    fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    fn progress(&self) -> &Progress {
        &self.progress
    }

    fn apply(&mut self, command: DrillCommand) -> Vec<DrillEffect> {
        let mut effects = self.attempt.apply(command);
        let is_taken = self.is_last_step() && self.attempt.is_over();
        if is_taken && self.progress.lessons.insert(self.lesson().id.to_owned()) {
            effects.push(DrillEffect::Save(Advance::Learned(self.lesson().id)));
        }
        effects
    }

    fn advance(&mut self) -> Vec<DrillEffect> {
        match (self.attempt.is_over(), self.is_last_step()) {
            (true, false) => self.go_to(self.lesson, self.step + 1),
            (true, true) if !self.is_last_lesson() => self.open(self.lesson + 1),
            _ => Vec::new(),
        }
    }

    fn markup(&self) -> Markup {
        let (mut markup, position) = (self.attempt.markup(), self.attempt.position());
        if self.step().is_marked && *position == self.step().exercise.position {
            markup.threats = Markup::of_threats(position).threats;
        }
        markup
    }

    fn forbidden(&self) -> Vec<Point> {
        if !self.step().is_marked || self.attempt.phase() != Phase::Asking {
            return self.attempt.forbidden();
        }
        let position = self.attempt.position();
        let mut board = position.board().clone();
        let is_foul =
            |&point: &Point| position.rule().foul(&mut board, point, Side::Black).is_some();
        position.board().free_points().filter(is_foul).collect()
    }
}
