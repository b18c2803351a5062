use adw::prelude::*;
use gettextrs::gettext;

use crate::app::config::{APP_ID, VERSION};

pub fn new(parent: &impl IsA<gtk::Window>) -> adw::AboutWindow {
    adw::AboutWindow::builder()
        .transient_for(parent)
        .application_name(gettext("Wuzi"))
        .application_icon(APP_ID)
        .version(VERSION)
        .comments(gettext(
            "Line up five stones before your opponent does, in Gomoku, Renju or Caro.",
        ))
        .license_type(gtk::License::MitX11)
        .build()
}
