//! Asking for a game's file, while the game waits.

use std::path::PathBuf;

use adw::prelude::*;
use wuzi_core::{game::Game, message, message::Message};

use super::Window;
use crate::app::{
    controller::{Workspace, display_name},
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
    let folder = folder_of(&window.controller().workspace());
    glib::spawn_future_local(async move {
        let chosen = file_chooser::ask(&window.foremost(), purpose, folder, name).await;
        if let Some(file) = chosen.filter(|_| serial(&window) == asked_for) {
            then(&window, file);
        }
        drop(hold);
    });
}

/// Never that of My Games, where any record would be listed as the player's own.
fn folder_of(workspace: &Workspace) -> Option<gio::File> {
    let document = workspace.document();
    let path = &document.origin().source.as_ref()?.path;
    path.parent().filter(|_| document.archive().name_of(path).is_none()).map(gio::File::for_path)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::controller::testing::Rig;

    #[test]
    fn a_chooser_starts_beside_the_open_file_unless_that_is_in_my_games() {
        let mut rig = Rig::started();
        for (file, folder) in [("club/a.sgf", Some("club")), ("data/games/b.sgf", None)] {
            rig.write(file, "(;B[hh])");
            rig.open(&rig.path(file));
            let start = folder_of(rig.workspace()).and_then(|it| it.path());
            assert_eq!(start, folder.map(|it| rig.path(it)));
        }
    }
}
