//! Asking for a game's file, while the game waits.

use std::path::PathBuf;

use adw::prelude::*;
use wuzi_core::{game::Game, message, message::Message};

use super::Window;
use crate::app::{
    controller::display_name,
    dialogs::file_chooser::{self, Purpose},
    platform::language::translate,
    widgets::names::pairing,
};

/// `then` is dropped if another launch has brought in another game meanwhile.
pub fn ask(
    window: &Window,
    purpose: Purpose,
    name: Option<String>,
    then: impl FnOnce(&Window, gio::File) + 'static,
) {
    let serial = |window: &Window| window.controller().workspace().serial();
    let (window, asked_for, hold) =
        (window.clone(), serial(window), window.controller().hold_clock());
    let source = window.controller().workspace().document().origin().source.clone();
    let folder = source.and_then(|file| file.path.parent().map(gio::File::for_path));
    glib::spawn_future_local(async move {
        let chosen = file_chooser::ask(&window.foremost(), purpose, folder, name).await;
        if let Some(file) = chosen.filter(|_| serial(&window) == asked_for) {
            then(&window, file);
        }
        drop(hold);
    });
}

pub fn ask_where(
    window: &Window,
    purpose: Purpose,
    name: String,
    then: impl FnOnce(&Window, PathBuf) + 'static,
) {
    ask(window, purpose, Some(name), |window, file| match local_path(&file) {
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

pub fn local_path(file: &gio::File) -> Result<PathBuf, Message> {
    file.path().ok_or_else(|| message!("The file is not on this computer"))
}

pub fn name_of(file: &gio::File) -> String {
    display_name(&file.basename().unwrap_or_default())
}
