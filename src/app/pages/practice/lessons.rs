//! The list of lessons, and the page on which one is taken.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use gtk::accessible::Property;
use wuzi_core::{
    message,
    message::Message,
    practice::{
        Drill, DrillEffect, Phase, Progress,
        lessons::{Course, Lesson},
    },
};

use super::{
    Frame,
    table::{Subject, Table},
};
use crate::app::{
    board::picture, controller::json_store::JsonStore, dialogs::shortcuts, panels::practice::Notes,
    platform::language::translate, settings::Settings, widgets::rows,
};

const THUMBNAIL_SIDE: i32 = 68;

impl Subject for Course {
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
}

/// The two pages, and what changes in the header bar between them.
#[derive(Clone)]
struct Pages {
    stack: gtk::Stack,
    list: gtk::ListBox,
    ticks: Vec<gtk::Image>,
    back: gtk::Button,
    title: adw::WindowTitle,
}

pub fn page(frame: &Frame, progress: Progress, file: JsonStore) -> gtk::Widget {
    let pages = Pages::new(frame);
    let on_end = clone!(
        #[strong]
        pages,
        move |table: &Rc<Table<Course>>| pages.leave(table)
    );
    let table = Table::new(frame, Course::new(progress), file, on_end);
    pages.stack.add_named(&table.widget, Some("lesson"));
    table.change(|_| vec![DrillEffect::Changed]);
    pages.connect(frame, &table);
    pages.show_list(&table.subject());
    pages.stack.upcast()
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

    fn connect(&self, frame: &Frame, table: &Rc<Table<Course>>) {
        let (pages, leave) = (self.clone(), gio::SimpleAction::new("list", None));
        leave.connect_activate(clone!(
            #[weak]
            table,
            move |_, _| pages.leave(&table)
        ));
        // While the list is shown, Escape passes on to closing the window.
        self.back.bind_property("visible", &leave, "enabled").build();
        let actions = gio::SimpleActionGroup::new();
        actions.add_action(&leave);
        frame.window.insert_action_group("lessons", Some(&actions));
        frame.window.add_controller(shortcuts(&[("Escape", "lessons.list")]));

        let (stack, back) = (&self.stack, &self.back);
        self.list.connect_row_activated(clone!(
            #[weak]
            table,
            #[weak]
            stack,
            #[weak]
            back,
            move |_, row| {
                stack.set_visible_child_name("lesson");
                back.set_visible(true);
                table.change(|course| course.open(row.index() as usize));
            }
        ));
        frame.window.connect_map(clone!(
            #[weak]
            table,
            #[weak(rename_to = list)]
            self.list,
            move |_| {
                focus_lesson(&list, &table.subject());
            }
        ));
    }

    fn leave(&self, table: &Rc<Table<Course>>) {
        // Starting the lesson afresh stops whatever it was playing out.
        table.change(|course| course.open(course.place().0));
        self.show_list(&table.subject());
        focus_lesson(&self.list, &table.subject());
    }

    fn show_list(&self, course: &Course) {
        let is_taken = |lesson: &Lesson| course.progress().lessons.contains(lesson.id);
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

fn focus_lesson(list: &gtk::ListBox, course: &Course) {
    list.row_at_index(course.place().0 as i32).inspect(|row| _ = row.grab_focus());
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
