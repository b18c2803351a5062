//! One of the best lines. Pointing at it shows it on the board, and pressing it plays its move.

use std::cell::RefCell;

use gettextrs::{gettext, ngettext};
use glib::clone;
use gtk::{accessible::Property, prelude::*, subclass::prelude::*};
use wuzi_core::{
    coach::analysis::{Suggestion, Worth},
    rules::{Move, Point},
    session::{Command, Tool, coaching::Ask},
};

use super::send;
use crate::app::platform::screen_reader::set_name;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "line_row.ui")]
    pub struct LineRow {
        #[template_child]
        pub(super) button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) words: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) adder: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) motion: TemplateChild<gtk::EventControllerMotion>,
        pub(super) points: RefCell<Vec<Point>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for LineRow {
        const NAME: &str = "WuziLineRow";
        type Type = super::LineRow;
        type ParentType = gtk::Box;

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
    impl BoxImpl for LineRow {}
}

glib::wrapper! {
    pub struct LineRow(ObjectSubclass<imp::LineRow>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl Default for LineRow {
    fn default() -> Self {
        glib::Object::new()
    }
}

#[gtk::template_callbacks]
impl LineRow {
    /// An empty row keeps its place and the focus.
    pub fn show_line(&self, line: Option<&Suggestion>, pointed_at: Option<Point>) {
        let imp = self.imp();
        let is_same_move = self.first() == line.map(Suggestion::first);
        let is_at_hand = imp.button.has_focus() || imp.motion.contains_pointer();
        // The board must go on showing the line that a press would play.
        if !is_same_move && is_at_hand && pointed_at.is_some() && pointed_at == self.first() {
            self.aim(true);
        }
        imp.points.replace(line.map(|line| line.points.clone()).unwrap_or_default());
        let [first, worth, rest] = line.map_or(Default::default(), |line| {
            let rest: Vec<_> = line.points[1..].iter().map(Point::to_string).collect();
            [line.first().to_string(), worth(line), rest.join(" ")]
        });
        let shown_worth = glib::markup_escape_text(&worth);
        imp.words
            .set_markup(&format!("<b>{first}</b>  {shown_worth}  <span alpha='60%'>{rest}</span>"));
        set_name(&*imp.button, &line.map(line_in_words).unwrap_or_default());
        // A screen reader would start on the whole line again at each change.
        if !(is_same_move && imp.button.has_focus()) {
            imp.button.update_property(&[Property::Description(&rest)]);
        }
        set_name(&*imp.adder, &gettext("Add as a Variation"));
        imp.adder.update_property(&[Property::Description(&first)]);
        imp.adder.set_opacity(line.is_some().into());
    }

    fn first(&self) -> Option<Point> {
        self.imp().points.borrow().first().copied()
    }

    #[template_callback]
    fn play(&self) {
        if let Some(point) = self.first() {
            send(self, Command::Use(Tool::Stone));
            send(self, Command::Place(point));
        }
    }

    #[template_callback]
    fn insert(&self) {
        send(
            self,
            Command::Insert(self.imp().points.borrow().iter().copied().map(Move::Place).collect()),
        );
    }

    #[template_callback]
    fn follow_focus(&self) {
        self.aim(self.imp().button.has_focus());
    }

    #[template_callback]
    fn follow_pointer(&self) {
        self.aim(self.imp().motion.contains_pointer());
    }

    /// It waits, since the pointer and the focus also move while the panel is being refreshed.
    fn aim(&self, is_on: bool) {
        glib::idle_add_local_once(clone!(
            #[weak(rename_to = row)]
            self,
            move || {
                let point = row.first().filter(|_| is_on);
                send(&row, Command::Coach(Ask::PointAt(point)));
            }
        ));
    }
}

/// Its first move, and what that is worth.
pub fn line_in_words(line: &Suggestion) -> String {
    format!("{} {}", line.first(), worth(line)).trim().to_owned()
}

fn worth(line: &Suggestion) -> String {
    let (text, count) = match line.worth() {
        Some(Worth::WonIn(count)) => {
            (ngettext("Wins in {count} move", "Wins in {count} moves", count), count)
        }
        Some(Worth::LostIn(count)) => {
            (ngettext("Loses in {count} move", "Loses in {count} moves", count), count)
        }
        Some(Worth::Percent(percent)) => return format!("{percent}%"),
        None => return String::new(),
    };
    text.replace("{count}", &count.to_string())
}
