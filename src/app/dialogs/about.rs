use adw::prelude::*;
use gettextrs::gettext;

use crate::app::config::{APP_ID, VERSION};

pub fn new(parent: &impl IsA<gtk::Window>) -> adw::AboutWindow {
    adw::AboutWindow::builder()
        .transient_for(parent)
        .application_name(gettext("Wuzi"))
        .application_icon(APP_ID)
        // The button for the version shows a toast, which can crash libadwaita 1.2.
        .developer_name(VERSION)
        .comments(gettext(
            "Line up five stones before your opponent does, in Gomoku, Renju or Caro.",
        ))
        .license(gettext("Wuzi is free software under the MIT licence, and comes with no warranty."))
        .build()
}
