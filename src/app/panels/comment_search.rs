//! The bar that leads from one comment with some words to the next.

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    library::commented,
    session::{Command, Walk},
};

use crate::app::{
    controller::Controller,
    platform::screen_reader::set_name,
    widgets::{rows, set_class},
};

/// Hidden until it is asked for. The entry takes the focus then.
pub fn new(controller: &Controller) -> (gtk::SearchBar, gtk::SearchEntry) {
    let entry = gtk::SearchEntry::builder()
        .placeholder_text(gettext("Find in Comments"))
        .hexpand(true)
        .build();
    entry.set_width_chars(4);
    set_name(&entry, &gettext("Find in Comments"));
    let count = gtk::Label::builder().css_classes(["dim-label", "numeric"]).margin_start(6).build();
    let (row, bar) = (gtk::Box::new(gtk::Orientation::Horizontal, 2), gtk::SearchBar::new());
    row.append(&entry);
    row.append(&count);
    let find = clone!(
        #[weak]
        entry,
        #[weak]
        count,
        #[strong]
        controller,
        move |steps: isize| {
            let (session, query) = (controller.session(), entry.text());
            let found = if query.trim().is_empty() {
                Vec::new()
            } else {
                commented(session.game().tree(), &query)
            };
            let next = match found.binary_search(&session.shown_node()) {
                Ok(index) => index as isize + steps,
                Err(index) => index as isize + steps.min(0),
            };
            let next = next.checked_rem_euclid(found.len() as isize).map(|index| index as usize);
            next.inspect(|&index| controller.send(Command::Look(Walk::To(found[index]))));
            count.set_text(
                &next.map_or(String::new(), |index| format!("{}/{}", index + 1, found.len())),
            );
            set_class(&entry, "error", next.is_none() && !query.is_empty());
        }
    );
    entry.connect_search_changed(clone!(
        #[strong]
        find,
        move |_| find(0)
    ));
    entry.connect_activate(clone!(
        #[strong]
        find,
        move |_| find(1)
    ));
    for (icon, name, steps) in [
        ("go-up-symbolic", gettext("Previous Comment"), -1),
        ("go-down-symbolic", gettext("Next Comment"), 1),
    ] {
        let button = rows::icon_button(icon, &name);
        button.set_focus_on_click(false);
        button.connect_clicked(clone!(
            #[strong]
            find,
            move |_| find(steps)
        ));
        row.append(&button);
    }
    bar.set_child(Some(&row));
    bar.connect_entry(&entry);
    bar.add_css_class("inline");
    (bar, entry)
}
