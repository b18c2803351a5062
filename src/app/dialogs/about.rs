//! It stands in for `adw::AboutWindow`, in which hasty clicks crash libadwaita 1.2 and make 1.9 warn.

use adw::prelude::*;
use gettextrs::gettext;

use crate::app::{
    config::{APP_ID, VERSION},
    widgets::page_window,
};

pub fn new(parent: &impl IsA<gtk::Window>) -> adw::Window {
    let column = gtk::Box::builder().orientation(gtk::Orientation::Vertical).spacing(12);
    let column = column.margin_start(24).margin_end(24).margin_bottom(30).build();
    let icon =
        gtk::Image::builder().icon_name(APP_ID).pixel_size(128).css_classes(["icon-dropshadow"]);
    column.append(&icon.accessible_role(gtk::AccessibleRole::Presentation).build());
    let lines = [
        (gettext("Wuzi"), "title-1"),
        (VERSION.to_owned(), "accent"),
        (
            gettext("Line up five stones before your opponent does, in Gomoku, Renju or Caro."),
            "body",
        ),
        (
            gettext("Wuzi is free software under the MIT licence, and comes with no warranty."),
            "dim-label",
        ),
    ];
    for (text, class) in lines {
        let label = gtk::Label::builder().label(text).wrap(true).max_width_chars(1);
        column.append(&label.justify(gtk::Justification::Center).css_classes([class]).build());
    }
    let window = page_window::with_content(parent, &gettext("About"), &column);
    window.set_default_size(window.width_request(), -1);
    window.set_resizable(false);
    window
}
