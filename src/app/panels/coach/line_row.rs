//! One of the best lines. Pointing at it shows it on the board, and pressing it plays its move.

use std::cell::Cell;

use gettextrs::ngettext;
use glib::clone;
use gtk::{prelude::*, subclass::prelude::*};
use wuzi_core::{
    coach::percent,
    engine::Line,
    rules::Point,
    session::{Command, coaching::Ask},
};

use super::send;
use crate::app::platform::screen_reader::set_name;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "line_row.ui")]
    pub struct LineRow {
        #[template_child]
        pub(super) first: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) worth: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) rest: TemplateChild<gtk::Label>,
        pub(super) point: Cell<Option<Point>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for LineRow {
        const NAME: &str = "WuziLineRow";
        type Type = super::LineRow;
        type ParentType = gtk::Button;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for LineRow {}
    impl WidgetImpl for LineRow {}
    impl ButtonImpl for LineRow {}
}

glib::wrapper! {
    pub struct LineRow(ObjectSubclass<imp::LineRow>)
        @extends gtk::Button, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Actionable;
}

impl Default for LineRow {
    fn default() -> Self {
        glib::Object::new()
    }
}

#[gtk::template_callbacks]
impl LineRow {
    /// An empty row keeps its place and the focus.
    pub fn show_line(&self, line: Option<&Line>) {
        let imp = self.imp();
        imp.point.set(line.map(Line::first));
        let [first, worth, rest] = line.map_or(Default::default(), |line| {
            let rest: Vec<_> = line.points()[1..].iter().map(Point::to_string).collect();
            [line.first().to_string(), worth(line), rest.join(" ")]
        });
        imp.first.set_text(&first);
        imp.worth.set_text(&worth);
        imp.rest.set_text(&rest);
        set_name(self, format!("{first} {worth}").trim());
    }

    #[template_callback]
    fn play(&self) {
        if let Some(point) = self.imp().point.get() {
            send(self, Command::Place(point));
        }
    }

    #[template_callback]
    fn follow_focus(&self) {
        self.aim(self.has_focus());
    }

    #[template_callback]
    fn follow_pointer(&self, _: glib::ParamSpec, motion: &gtk::EventControllerMotion) {
        self.aim(motion.contains_pointer());
    }

    /// It waits, since the pointer and the focus also move while the panel is being refreshed.
    fn aim(&self, is_on: bool) {
        glib::idle_add_local_once(clone!(
            #[weak(rename_to = row)]
            self,
            move || {
                let point = row.imp().point.get().filter(|_| is_on);
                send(&row, Command::Coach(Ask::PointAt(point)));
            }
        ));
    }
}

fn worth(line: &Line) -> String {
    let Some(plies) = line.win_in() else { return format!("{}%", percent(line.win_chance())) };
    let count = plies.unsigned_abs().div_ceil(2);
    let text = if plies > 0 {
        ngettext("Wins in {count} move", "Wins in {count} moves", count)
    } else {
        ngettext("Loses in {count} move", "Loses in {count} moves", count)
    };
    text.replace("{count}", &count.to_string())
}
