//! The panel with what other engines say as they think.

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::message::{Message, printable};

use crate::app::platform::language::translate;

const MOST_LINES: usize = 300;
const LEAST_HEIGHT: i32 = 70;

pub struct EngineLog {
    pub widget: gtk::Box,
    view: gtk::TextView,
    end: gtk::TextMark,
    /// Whose lines came last.
    speaker: std::cell::RefCell<String>,
}

impl EngineLog {
    pub fn new() -> Self {
        let title = gettext("Engine Messages");
        let view = gtk::TextView::builder()
            .editable(false)
            .cursor_visible(false)
            .focus_on_click(false)
            .monospace(true)
            .wrap_mode(gtk::WrapMode::WordChar)
            .indent(-12)
            .right_margin(14)
            .build();
        view.update_property(&[gtk::accessible::Property::Label(&title)]);
        let buffer = view.buffer();
        buffer.create_tag(Some("speaker"), &[("weight", &700), ("pixels-above-lines", &6)]);
        let scrolled = gtk::ScrolledWindow::builder()
            .child(&view)
            .hscrollbar_policy(gtk::PolicyType::Never)
            .min_content_height(LEAST_HEIGHT)
            .vexpand(true)
            .build();
        let widget = gtk::Box::new(gtk::Orientation::Vertical, 4);
        widget.set_css_classes(&["card", "coach", "engine-log"]);
        widget.append(
            &gtk::Label::builder().label(title).xalign(0.0).css_classes(["heading"]).build(),
        );
        widget.append(&scrolled);
        let end = buffer.create_mark(None, &buffer.end_iter(), false);
        Self { widget, view, end, speaker: Default::default() }
    }

    pub fn add(&self, engine: &str, messages: &[Message]) {
        let buffer = self.view.buffer();
        if self.speaker.replace(engine.to_owned()) != engine {
            let heading = printable(engine) + "\n";
            buffer.insert_with_tags_by_name(&mut buffer.end_iter(), &heading, &["speaker"]);
        }
        let latest = &messages[messages.len().saturating_sub(MOST_LINES)..];
        let lines: String = latest.iter().map(|message| translate(message) + "\n").collect();
        buffer.insert(&mut buffer.end_iter(), &lines);
        let surplus = (buffer.line_count() - MOST_LINES as i32).max(0);
        if let Some(mut first_kept) = buffer.iter_at_line(surplus) {
            buffer.delete(&mut buffer.start_iter(), &mut first_kept);
        }
        self.view.scroll_mark_onscreen(&self.end);
    }

    pub fn has_text(&self) -> bool {
        self.view.buffer().char_count() > 0
    }

    pub fn clear(&self) {
        self.speaker.take();
        self.view.buffer().set_text("");
    }
}
