//! What a list or the explorer has been narrowed to, with a button that undoes it.

use adw::prelude::*;
use gettextrs::gettext;

use super::rows;

#[derive(Clone, glib::Downgrade)]
pub struct FilterBar {
    pub widget: gtk::Box,
    words: gtk::Label,
    pub clear: gtk::Button,
}

impl FilterBar {
    pub fn new() -> Self {
        let words = gtk::Label::builder().xalign(0.0).hexpand(true).wrap(true);
        let words = words.wrap_mode(gtk::pango::WrapMode::WordChar).build();
        let clear = rows::icon_button("edit-clear-symbolic", &gettext("Clear Filters"));
        let widget = gtk::Box::builder().css_classes(["filter-bar"]).visible(false).build();
        widget.append(&words);
        widget.append(&clear);
        Self { widget, words, clear }
    }

    pub fn show(&self, summary: &str) {
        self.words.set_text(summary);
        self.widget.set_visible(!summary.is_empty());
    }
}
