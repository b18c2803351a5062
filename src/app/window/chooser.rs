//! Asking for a file.

use std::path::PathBuf;

use adw::prelude::*;
use wuzi_core::{game::Game, message, message::Message};

use super::Window;
use crate::app::{
    controller::display_name, platform::language::translate, widgets::names::pairing,
};

const CHOOSER_GRACE_SECONDS: u32 = 5;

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
        // GTK’s own chooser goes on reading its folder, and warns if it has been freed by then.
        glib::timeout_future_seconds(CHOOSER_GRACE_SECONDS).await;
        drop(chooser);
    });
}

pub fn run_to_save(
    window: &Window,
    chooser: gtk::FileChooserNative,
    then: impl FnOnce(&Window, PathBuf) + 'static,
) {
    run(window, chooser, |window, file| match local_path(&file) {
        Ok(path) => then(window, path),
        Err(cause) => {
            window.show_error(&message!("Could Not Save “{name}”", name = name_of(&file)), &cause);
        }
    });
}

/// Today's date and the players, whose names may hold anything.
pub fn name_for(game: &Game, extension: &str) -> String {
    /// A file's name has at most 255 bytes.
    const MOST_BYTES: usize = 200;
    let today = glib::DateTime::now_local().and_then(|now| now.format("%F")).unwrap_or_default();
    let players = translate(&pairing(game)).replace('/', "-");
    format!("{today} {}.{extension}", &players[..players.floor_char_boundary(MOST_BYTES)])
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
    display_name(&file.basename().unwrap_or_default())
}
