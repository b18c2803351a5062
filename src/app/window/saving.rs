//! Asking where and how a game is to be saved. The document does the writing.

use adw::prelude::*;

use wuzi_core::{
    formats::{self, Format},
    message,
};

use super::{
    Window, chooser,
    exporting::{unless_too_much_is_lost, write},
};
use crate::app::{
    controller::{Next, Request, display_name, source::Loaded},
    dialogs::file_chooser::Purpose,
};

pub fn save(window: &Window) {
    match own_name(window) {
        Some(_) => window.send(Request::Save),
        None => save_as(window, None),
    }
}

/// `next` follows only if the whole game was saved. A name with another format's extension exports.
pub fn save_as(window: &Window, next: Option<Next>) {
    let suggested =
        || chooser::name_for(window.controller().session().game(), formats::OWN_EXTENSION);
    let name = own_name(window).or_else(|| library_name(window)).unwrap_or_else(suggested);
    chooser::ask_where(window, Purpose::SaveGame, name, |window, path| {
        match Format::named_by(&path) {
            None | Some(Format::Json) => window.send(Request::SaveAs { path, next }),
            Some(format) => {
                let written = write(window.controller().session().game(), format);
                let is_whole = matches!(format, Format::Sgf | Format::RenLib);
                unless_too_much_is_lost(window, written, move |window, bytes| {
                    window.send(Request::Export { path: path.clone(), bytes, is_whole });
                });
            }
        }
    });
}

/// The moves of the position on view.
pub fn copy(window: &Window) {
    let line = Loaded::study_at(window.controller().session().shown_position());
    match Format::MoveText.write(line.game.game()) {
        Ok(written) => {
            window.clipboard().set_text(written.text().trim_end());
            window.toast(&message!("Moves copied"));
        }
        Err(cause) => window.toast(&cause),
    }
}

fn own_name(window: &Window) -> Option<String> {
    window.controller().workspace().document().file().map(|file| display_name(&file.path))
}

/// A RenLib library would be many times as large in Wuzi's own format, and RenLib could not read it.
fn library_name(window: &Window) -> Option<String> {
    let path = window.controller().workspace().document().origin().source.clone()?.path;
    (Format::named_by(&path) == Some(Format::RenLib)).then(|| display_name(&path))
}
