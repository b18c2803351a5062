//! A modal window with a header bar, which Escape closes.

use adw::prelude::*;

use crate::app::{dialogs::shortcuts, platform::screen_reader::name_widgets};

const NARROWEST: i32 = 360;
const LOWEST: i32 = 200;

/// With one scrolling page of groups. It stands in for `adw::PreferencesWindow`, which in
/// libadwaita 1.2 never frees them.
pub fn new(
    parent: &impl IsA<gtk::Window>,
    title: &str,
    groups: &[adw::PreferencesGroup],
) -> adw::Window {
    let page = adw::PreferencesPage::builder().vexpand(true).build();
    groups.iter().for_each(|group| page.add(group));
    with_content(parent, title, &page)
}

/// It is no wider than its parent.
pub fn with_content(
    parent: &impl IsA<gtk::Window>,
    title: &str,
    content: &impl IsA<gtk::Widget>,
) -> adw::Window {
    let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
    column.append(&adw::HeaderBar::builder().css_classes(["flat"]).build());
    column.append(content);
    name_widgets(column.upcast_ref());
    let toasts = gtk::Overlay::new();
    toasts.set_child(Some(&column));
    let window = adw::Window::builder()
        .title(title)
        .content(&toasts)
        .transient_for(parent)
        .modal(true)
        .width_request(NARROWEST)
        .height_request(LOWEST)
        .default_width(parent.as_ref().width().clamp(NARROWEST, 520))
        .default_height(640)
        .build();
    window.add_controller(shortcuts(&[("Escape|<Control>w", "window.close")]));
    window
}
