//! The window for puzzles and lessons.

mod lessons;
mod model;
mod puzzles;
mod view;

use adw::prelude::*;
use gettextrs::gettext;

use crate::app::{
    controller::profiles::Profiles,
    dialogs::{shortcuts, show_error},
    platform::screen_reader::name_icon_buttons,
    settings::Settings,
    widgets::avatar,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Puzzles,
    Lessons,
}

/// The parts of the window that each kind fills in.
struct Frame<'a> {
    window: &'a adw::Window,
    header: &'a adw::HeaderBar,
    title: &'a adw::WindowTitle,
    settings: &'a Settings,
}

/// The caller presents it.
pub fn open(
    parent: &gtk::Window,
    settings: &Settings,
    kind: Kind,
    profiles: &Profiles,
    profile_id: &str,
) -> adw::Window {
    let (width, height) = match parent.is_maximized() {
        true => (parent.width(), parent.height()),
        false => parent.default_size(),
    };
    let window = adw::Window::builder()
        .transient_for(parent)
        .modal(true)
        .default_width(width)
        .default_height(height)
        .build();
    window.add_css_class("practice");
    let title = adw::WindowTitle::new("", "");
    title.bind_property("title", &window, "title").build();
    let header = adw::HeaderBar::builder().title_widget(&title).css_classes(["flat"]).build();
    window.add_controller(shortcuts(&[
        ("Escape|<Control>w", "window.close"),
        ("<Control>q", "win.quit"),
    ]));
    if let Some(profile) = profiles.roster().profile(profile_id) {
        let whose = avatar::new(&profile.avatar, 16);
        whose.set_tooltip_text(Some(profile.name()));
        header.pack_end(&whose);
    }

    let (progress, damage) = profiles.open_progress(profile_id);
    let frame = Frame { window: &window, header: &header, title: &title, settings };
    let page = match kind {
        Kind::Puzzles => puzzles::page(&frame, progress),
        Kind::Lessons => lessons::page(&frame, progress),
    };
    page.set_vexpand(true);
    let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
    column.append(&header);
    column.append(&page);
    window.set_content(Some(&column));
    name_icon_buttons(column.upcast_ref());

    if let Some(damage) = damage {
        window.connect_map(move |window| {
            let (window, damage) = (window.clone(), damage.clone());
            let heading = gettext("Could Not Read Your Progress");
            glib::idle_add_local_once(move || show_error(&window, &heading, &damage));
        });
    }
    window
}
