//! The panel with what other engines say as they think.

use std::cell::RefCell;

use gtk::{prelude::*, subclass::prelude::*};
use wuzi_core::message::Message;

use crate::app::{
    platform::language::translate,
    widgets::{names::in_brief, text_scrollbar},
};

const MOST_LINES: usize = 300;
/// The name of a mark that stays at the end of the text.
const END: &str = "end";

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "engine_log.ui")]
    pub struct EngineLog {
        #[template_child]
        pub(super) view: TemplateChild<gtk::TextView>,
        #[template_child]
        pub(super) frame: TemplateChild<gtk::Overlay>,
        /// Whose lines came last.
        pub(super) speaker: RefCell<String>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for EngineLog {
        const NAME: &str = "WuziEngineLog";
        type Type = super::EngineLog;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for EngineLog {}
    impl WidgetImpl for EngineLog {}
    impl BoxImpl for EngineLog {}
}

glib::wrapper! {
    pub struct EngineLog(ObjectSubclass<imp::EngineLog>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl EngineLog {
    pub fn new() -> Self {
        let log: Self = glib::Object::new();
        let buffer = log.imp().view.buffer();
        buffer.create_tag(Some("speaker"), &[("weight", &700), ("pixels-above-lines", &6)]);
        buffer.create_mark(Some(END), &buffer.end_iter(), false);
        text_scrollbar::add_to(&log.imp().frame);
        log
    }

    pub fn add(&self, engine: &str, messages: &[Message]) {
        let buffer = self.imp().view.buffer();
        if self.imp().speaker.replace(engine.to_owned()) != engine {
            let heading = in_brief(engine) + "\n";
            buffer.insert_with_tags_by_name(&mut buffer.end_iter(), &heading, &["speaker"]);
        }
        let latest = &messages[messages.len().saturating_sub(MOST_LINES)..];
        let lines: String = latest.iter().map(|message| translate(message) + "\n").collect();
        buffer.insert(&mut buffer.end_iter(), &lines);
        let surplus = (buffer.line_count() - MOST_LINES as i32).max(0);
        if let Some(mut first_kept) = buffer.iter_at_line(surplus) {
            buffer.delete(&mut buffer.start_iter(), &mut first_kept);
        }
        buffer.mark(END).inspect(|end| self.imp().view.scroll_mark_onscreen(end));
    }

    pub fn is_empty(&self) -> bool {
        self.imp().view.buffer().char_count() == 0
    }

    pub fn clear(&self) {
        self.imp().speaker.take();
        self.imp().view.buffer().set_text("");
    }
}
