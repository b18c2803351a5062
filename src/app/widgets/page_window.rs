//! A modal window with a header bar, which Escape closes.

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;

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
    with_content(parent, title, &page_of(groups))
}

/// The same with Cancel and one more button, which Enter presses. That closes it and then acts.
pub fn form(
    parent: &impl IsA<gtk::Window>,
    (title, verb): (&str, &str),
    groups: &[adw::PreferencesGroup],
    act: impl Fn() + 'static,
) -> adw::Window {
    let header = adw::HeaderBar::builder()
        .show_start_title_buttons(false)
        .show_end_title_buttons(false)
        .build();
    let [cancel, accept] = [&gettext("_Cancel"), verb].map(gtk::Button::with_mnemonic);
    cancel.set_action_name(Some("window.close"));
    accept.add_css_class("suggested-action");
    header.pack_start(&cancel);
    header.pack_end(&accept);
    let window = with_header(parent, title, &header, &page_of(groups));
    window.set_default_widget(Some(&accept));
    accept.connect_clicked(clone!(
        #[weak]
        window,
        move |_| if window.is_visible() {
            window.close();
            act();
        }
    ));
    window
}

fn page_of(groups: &[adw::PreferencesGroup]) -> adw::PreferencesPage {
    let page = adw::PreferencesPage::builder().vexpand(true).build();
    groups.iter().for_each(|group| page.add(group));
    page
}

/// It is no wider than its parent.
pub fn with_content(
    parent: &impl IsA<gtk::Window>,
    title: &str,
    content: &impl IsA<gtk::Widget>,
) -> adw::Window {
    with_header(parent, title, &adw::HeaderBar::new(), content)
}

fn with_header(
    parent: &impl IsA<gtk::Window>,
    title: &str,
    header: &adw::HeaderBar,
    content: &impl IsA<gtk::Widget>,
) -> adw::Window {
    let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
    header.add_css_class("flat");
    column.append(header);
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
