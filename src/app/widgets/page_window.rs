//! A window with one scrolling page of groups.
//!
//! It stands in for `adw::PreferencesWindow`, which in libadwaita 1.2 never frees its groups.

use adw::prelude::*;

use crate::app::dialogs::shortcuts;

const NARROWEST: i32 = 360;
const LOWEST: i32 = 200;

/// It is modal, and Escape closes it.
pub fn new(
    parent: &impl IsA<gtk::Window>,
    title: &str,
    groups: &[adw::PreferencesGroup],
) -> adw::Window {
    let page = adw::PreferencesPage::builder().vexpand(true).build();
    groups.iter().for_each(|group| page.add(group));
    let header = adw::HeaderBar::new();
    follow_header_style(&header);
    let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
    column.append(&header);
    column.append(&page);
    let toasts = adw::ToastOverlay::new();
    toasts.set_child(Some(&column));
    let window = adw::Window::builder().title(title).content(&toasts).build();
    place_over(&window, parent);
    window.add_controller(shortcuts(&[("Escape", "window.close")]));
    window
}

/// Makes a window modal, and no wider than its parent.
pub fn place_over(window: &impl IsA<gtk::Window>, parent: &impl IsA<gtk::Window>) {
    window.set_transient_for(Some(parent));
    window.set_modal(true);
    window.as_ref().set_size_request(NARROWEST, LOWEST);
    window.set_default_size(parent.as_ref().width().clamp(NARROWEST, 520), 640);
}

/// Since libadwaita 1.4, a header bar above such a page has the page's colour.
pub fn follow_header_style(header: &adw::HeaderBar) {
    if adw::minor_version() >= 4 {
        header.add_css_class("flat");
    }
}
