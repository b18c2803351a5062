//! The page on which lessons are taken.

use std::rc::Rc;

use gettextrs::gettext;
use wuzi_core::{
    message,
    message::Message,
    practice::{
        Drill, Phase,
        lessons::{Lesson, LessonRun},
    },
};

use super::{
    Practice,
    view::{self, Subject},
};
use crate::app::{
    controller::drill::DrillRunner,
    pages::page::Page,
    panels::practice::{Notes, Sequel},
};

pub fn page(practice: &Rc<Practice>, lesson: &Lesson) -> Page {
    let controller = DrillRunner::start(practice.store(), |it| LessonRun::at(it, lesson));
    view::new(practice, &controller)
}

impl Subject for LessonRun {
    fn titles(&self) -> [Message; 2] {
        let (lesson, (_, step)) = (self.lesson(), self.place());
        let place = message!("Step {step} of {steps}", step = step + 1, steps = lesson.steps.len());
        [lesson.title.clone(), place]
    }

    fn notes(&self) -> Notes {
        let next_label = match (self.is_last_step(), self.is_last_lesson()) {
            (false, _) => gettext("Next Step"),
            (true, false) => gettext("Next Lesson"),
            (true, true) => gettext("Finish"),
        };
        let is_main = self.attempt().phase() == Phase::Asking && self.remarks().is_empty();
        let sequel = self.lesson().theme.filter(|_| self.is_last_step()).map(Sequel::Puzzles);
        Notes {
            lines: vec![self.step().text.clone()],
            is_main,
            next_label,
            sequel,
            ..Notes::default()
        }
    }

    fn is_last(&self) -> bool {
        self.is_last_step() && self.is_last_lesson()
    }
}
