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

use super::{
    Frame,
    view::{self, Subject},
};
use crate::app::{
    board::picture,
    controller::{
        drill::{DrillController, DrillRequest, DrillRunner},
        json_store::JsonStore,
    },
    dialogs::shortcuts,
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
        (self.is_last_step() && self.is_last_lesson()).then_some("lessons.list")
    }
}

/// The two pages, and what changes in the header bar between them.
struct Pages {
    stack: gtk::Stack,
    list: gtk::ListBox,
    ticks: Vec<gtk::Image>,
    back: gtk::Button,
    title: adw::WindowTitle,
}

pub fn page(frame: &Frame, progress: JsonStore<Progress>) -> gtk::Widget {
    let (pages, controller) = (Pages::new(frame), DrillRunner::start(progress, LessonRun::new));
    let stack = pages.stack.clone();
    stack.add_named(&view::new(frame, &controller), Some("lesson"));
    pages.show_list(controller.state().drill());
    pages.connect(frame, &controller);
    stack.upcast()
}

impl Pages {
    fn new(frame: &Frame) -> Self {
        let list = gtk::ListBox::builder()
            .selection_mode(gtk::SelectionMode::None)
            .valign(gtk::Align::Start)
            .css_classes(["boxed-list", "lessons"])
            .build();
        let ticks =
            Lesson::all().iter().map(|lesson| add_row(&list, lesson, frame.settings)).collect();
        let clamp = adw::Clamp::builder().child(&list).build();
        let viewport = gtk::Viewport::builder().child(&clamp).scroll_to_focus(true).build();
        let scrolled = gtk::ScrolledWindow::builder().hscrollbar_policy(gtk::PolicyType::Never);
        let stack =
            gtk::Stack::builder().transition_type(gtk::StackTransitionType::Crossfade).build();
        stack.add_named(&scrolled.child(&viewport).build(), Some("list"));
        let back = gtk::Button::builder()
            .icon_name("go-previous-symbolic")
            .tooltip_text(gettext("All Lessons"))
            .action_name("lessons.list")
            .build();
        frame.header.pack_start(&back);
        Self { stack, list, ticks, back, title: frame.title.clone() }
    }

    fn connect(self, frame: &Frame, controller: &DrillController<LessonRun>) {
        let (stack, back, sender) = (&self.stack, &self.back, controller.sender());
        self.list.connect_row_activated(clone!(
            #[weak]
            stack,
            #[weak]
            back,
            move |_, row| {
                stack.set_visible_child_name("lesson");
                back.set_visible(true);
                let lesson = row.index() as usize;
                sender.send(DrillRequest::new(move |run: &mut LessonRun| run.open(lesson)));
            }
        ));
        frame.window.connect_map(clone!(
            #[weak]
            controller,
            #[weak(rename_to = list)]
            self.list,
            move |_| {
                focus_lesson(&list, controller.state().drill());
            }
        ));

        let (leave, actions) =
            (gio::SimpleAction::new("list", None), gio::SimpleActionGroup::new());
        // While the list is shown, Escape passes on to closing the window.
        back.bind_property("visible", &leave, "enabled").sync_create().build();
        leave.connect_activate(clone!(
            #[weak]
            controller,
            move |_, _| {
                // Starting the lesson afresh stops whatever it was playing out.
                controller.send(DrillRequest::new(|run: &mut LessonRun| {
                    run.open(run.place().0);
                    Vec::new()
                }));
                self.show_list(controller.state().drill());
                focus_lesson(&self.list, controller.state().drill());
            }
        ));
        actions.add_action(&leave);
        frame.window.insert_action_group("lessons", Some(&actions));
        frame.window.add_controller(shortcuts(&[("Escape", "lessons.list")]));
    }

    fn show_list(&self, run: &LessonRun) {
        let is_taken = |lesson: &Lesson| run.progress().lessons.contains(lesson.id);
        for (tick, lesson) in self.ticks.iter().zip(Lesson::all()) {
            tick.set_visible(is_taken(lesson));
        }
        let taken = Lesson::all().iter().filter(|lesson| is_taken(lesson)).count();
        let tally = message!("{count} of {all} done", count = taken, all = Lesson::all().len());
        self.title.set_title(&gettext("Learn"));
        self.title.set_subtitle(&translate(&tally));
        self.back.set_visible(false);
        self.stack.set_visible_child_name("list");
    }
}

fn focus_lesson(list: &gtk::ListBox, run: &LessonRun) {
    list.row_at_index(run.place().0 as i32).inspect(|row| _ = row.grab_focus());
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
