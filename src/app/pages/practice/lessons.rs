//! The list of lessons, and the page on which one is taken.

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use gtk::accessible::Property;
use wuzi_core::{
    message,
    message::Message,
    practice::{
        Drill, Phase, Progress,
        lessons::{Lesson, LessonRun},
    },
};

use super::view::{self, Subject};
use crate::app::{
    board::picture,
    controller::{
        drill::{DrillRequest, DrillRunner},
        json_store::JsonStore,
    },
    pages::page::Page,
    panels::practice::Notes,
    platform::language::translate,
    settings::Settings,
    widgets::rows,
};

const THUMBNAIL_SIDE: i32 = 68;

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
        let attempt = self.attempt();
        let is_main = attempt.phase() == Phase::Asking && attempt.remarks().is_empty();
        Notes { lines: vec![self.step().text.clone()], is_main, gain: 0, next_label }
    }

    fn way_out(&self) -> Option<&'static str> {
        (self.is_last_step() && self.is_last_lesson()).then_some("win.go-back")
    }
}

pub fn page(settings: &Settings, progress: JsonStore<Progress>) -> Page {
    let (page, lesson_page) = (Page::new(&gettext("Learn")), Page::new(""));
    let controller = DrillRunner::start(progress, LessonRun::new);
    lesson_page.add_css_class("practice");
    view::new(&lesson_page, settings, &controller);
    let list = rows::boxed_list();
    list.set_valign(gtk::Align::Start);
    list.add_css_class("lessons");
    let ticks: Vec<_> = Lesson::all().iter().map(|it| add_row(&list, it, settings)).collect();
    let clamp = adw::Clamp::builder().child(&list).build();
    let viewport = gtk::Viewport::builder().child(&clamp).scroll_to_focus(true).build();
    let scrolled = gtk::ScrolledWindow::builder().hscrollbar_policy(gtk::PolicyType::Never);
    page.set_content(&scrolled.child(&viewport).build());

    let sender = controller.sender();
    list.connect_row_activated(clone!(
        #[weak]
        page,
        move |_, row| {
            page.navigator().inspect(|navigator| navigator.push(&lesson_page));
            let lesson = row.index() as usize;
            sender.send(DrillRequest::new(move |run: &mut LessonRun| run.open(lesson)));
        }
    ));
    page.connect_map(move |page| {
        let state = controller.state();
        let run = state.drill();
        let is_taken = |lesson: &Lesson| run.progress().lessons.contains(lesson.id);
        ticks.iter().zip(Lesson::all()).for_each(|(tick, it)| tick.set_visible(is_taken(it)));
        let taken = Lesson::all().iter().filter(|lesson| is_taken(lesson)).count();
        let tally = message!("{count} of {all} done", count = taken, all = Lesson::all().len());
        page.title().set_subtitle(&translate(&tally));
        list.row_at_index(run.place().0 as i32).inspect(|row| page.set_first_focus(row));
    });
    page
}

/// Returns the tick that shows when the lesson has been taken.
fn add_row(list: &gtk::ListBox, lesson: &Lesson, settings: &Settings) -> gtk::Image {
    let row = rows::plain(&translate(&lesson.title), &translate(&lesson.summary));
    row.set_activatable(true);
    let exercise = &lesson.steps[0].exercise;
    row.add_prefix(&picture::widget(exercise.position.clone(), THUMBNAIL_SIDE, settings));
    let tick = gtk::Image::builder().icon_name("object-select-symbolic").valign(gtk::Align::Center);
    let tick = tick.css_classes(["sign", "right"]).build();
    tick.update_property(&[Property::Label(&gettext("Done"))]);
    row.add_suffix(&tick);
    row.add_suffix(&gtk::Image::from_icon_name("go-next-symbolic"));
    list.append(&row);
    tick
}
