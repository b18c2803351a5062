//! The window for puzzles and lessons.

use std::path::PathBuf;

use adw::prelude::*;

use super::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Puzzles,
    Lessons,
}

pub fn open(parent: &gtk::Window, _: &Settings, _: Kind, _progress_file: PathBuf) -> adw::Window {
    let window = adw::Window::builder().transient_for(parent).modal(true).build();
    window.set_content(Some(&adw::HeaderBar::new()));
    window
}
