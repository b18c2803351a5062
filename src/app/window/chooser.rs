//! Asking for a file.

use std::path::PathBuf;

use adw::prelude::*;
use wuzi_core::{message, message::Message};

use super::Window;

pub fn new(window: &Window, title: &str, action: gtk::FileChooserAction) -> gtk::FileChooserNative {
    let chooser =
        gtk::FileChooserNative::new(Some(title), Some(&window.foremost()), action, None, None);
    chooser.set_modal(true);
    let workspace = window.controller().workspace();
    if let Some(folder) = workspace.document().file().and_then(|file| file.path.parent()) {
        // If the folder has gone, the chooser starts where it always does.
        chooser.set_current_folder(Some(&gio::File::for_path(folder))).ok();
    }
    chooser
}

/// `then` is dropped if another launch has brought in another game meanwhile.
pub fn run(
    window: &Window,
    chooser: gtk::FileChooserNative,
    then: impl FnOnce(&Window, gio::File) + 'static,
) {
    let serial = |window: &Window| window.controller().workspace().serial();
    let (window, asked_for, hold) =
        (window.clone(), serial(window), window.controller().hold_clock());
    glib::spawn_future_local(async move {
        let is_accepted = chooser.run_future().await == gtk::ResponseType::Accept;
        if let Some(file) = chooser.file().filter(|_| is_accepted && serial(&window) == asked_for) {
            then(&window, file);
        }
        drop(hold);
    });
}

pub fn filter(name: &str, suffixes: &[&str]) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(name));
    suffixes.iter().for_each(|suffix| filter.add_suffix(suffix));
    filter
}

pub fn local_path(file: &gio::File) -> Result<PathBuf, Message> {
    file.path().ok_or_else(|| message!("The file is not on this computer"))
}

pub fn name_of(file: &gio::File) -> String {
    crate::app::controller::display_name(&file.basename().unwrap_or_default())
}
