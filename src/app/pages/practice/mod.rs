//! The window for puzzles and lessons.

mod layout;
mod lessons;
mod puzzles;
mod stage;
mod table;

use std::path::PathBuf;

use adw::prelude::*;
use gettextrs::gettext;

use wuzi_core::players::Profile;

use crate::app::{
    controller::json_store::JsonStore,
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
    profile: Option<&Profile>,
    progress_file: PathBuf,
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
    window.add_controller(shortcuts(&[("Escape|<Control>w", "window.close")]));
    if let Some(profile) = profile {
        let whose = avatar::new(&profile.avatar, 16);
        whose.set_tooltip_text(Some(profile.name()));
        header.pack_end(&whose);
    }

    let (file, progress, damage) = JsonStore::open(progress_file);
    let frame = Frame { window: &window, header: &header, title: &title, settings };
    let page = match kind {
        Kind::Puzzles => puzzles::page(&frame, progress, file),
        Kind::Lessons => lessons::page(&frame, progress, file),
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
