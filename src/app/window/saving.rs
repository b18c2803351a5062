//! Asking where and how a game is to be saved or exported. The document does the writing.

use std::{path::PathBuf, rc::Rc};

use adw::{ResponseAppearance, prelude::*};
use gettextrs::gettext;
use gtk::FileChooserAction;
use wuzi_core::{
    formats::{self, Format, Written},
    game::Game,
    message,
    message::Message,
    rules::Position,
};

use super::{
    Window, chooser,
    questions::{Question, as_lines},
};
use crate::app::{
    board::picture,
    controller::{Next, Request, display_name},
    platform::language::translate,
};

pub fn save(window: &Window) {
    match own_name(window) {
        Some(_) => window.send(Request::Save),
        None => save_as(window, None),
    }
}

/// `next` follows only if the whole game was saved. A name with another format's extension exports.
pub fn save_as(window: &Window, next: Option<Next>) {
    let chooser = chooser::new(window, &gettext("Save Game"), FileChooserAction::Save);
    chooser.add_filter(&chooser::filter(&gettext("Wuzi Games"), &[formats::OWN_EXTENSION, "json"]));
    chooser.set_current_name(
        &own_name(window).unwrap_or_else(|| suggested_name(formats::OWN_EXTENSION)),
    );
    choose_path(window, chooser, |window, path| match Format::named_by(&path) {
        None | Some(Format::Json) => window.send(Request::SaveAs { path, next }),
        Some(format) => {
            let written = format.write(window.controller().session().game());
            unless_too_much_is_lost(window, written, move |window, bytes| {
                window.send(Request::Export { path: path.clone(), bytes });
            });
        }
    });
}

pub fn copy(window: &Window) {
    match Format::MoveText.write(window.controller().session().game()) {
        Ok(Written { text, .. }) => {
            window.clipboard().set_text(text.trim_end());
            window.toast(&message!("Moves copied"));
        }
        Err(cause) => window.page().refuse(&cause),
    }
}

pub fn export_shown(window: &Window) {
    let session = window.controller().session();
    export(window, session.shown_position().clone(), session.game().clone());
}

/// Offers the game in other programs' formats, and the position as a picture.
pub fn export(window: &Window, position: Position, game: Game) {
    let body = gettext("SGF holds the most. A picture shows the position with its move numbers.");
    let (mut question, game) = (Question::new(window, &gettext("Export As"), &body), Rc::new(game));
    for (format, label) in [
        (Format::MoveText, gettext("Move Text")),
        (Format::Psq, "PSQ".into()),
        (Format::Sgf, "SGF".into()),
    ] {
        let game = game.clone();
        question = question.answer(&label, ResponseAppearance::Default, move |window| {
            unless_too_much_is_lost(window, format.write(&game), move |window, bytes| {
                choose_file_for(window, bytes, format.extension());
            });
        });
    }
    for (extension, draw) in [("svg", picture::svg as fn(&_, &_) -> _), ("png", picture::png)] {
        let (position, label) = (position.clone(), extension.to_uppercase());
        question = question.answer(&label, ResponseAppearance::Default, move |window| {
            match draw(&position, window.settings()) {
                Ok(bytes) => choose_file_for(window, bytes, extension),
                Err(error) => could_not_export(window, &Message::verbatim(error)),
            }
        });
    }
    question.ask();
}

/// Says what the format cannot hold before dropping it.
fn unless_too_much_is_lost(
    window: &Window,
    written: Result<Written, Message>,
    go_on: impl Fn(&Window, Vec<u8>) + 'static,
) {
    match written {
        Err(cause) => could_not_export(window, &cause),
        Ok(Written { text, warnings }) if warnings.is_empty() => go_on(window, text.into_bytes()),
        Ok(Written { text, warnings }) => {
            let heading = gettext("This Format Cannot Hold Everything");
            let export = move |window: &Window| go_on(window, text.clone().into_bytes());
            Question::new(window, &heading, &translate(&as_lines(&warnings)))
                .answer(&gettext("Export"), ResponseAppearance::Suggested, export)
                .ask();
        }
    }
}

fn could_not_export(window: &Window, cause: &Message) {
    window.show_error(&message!("Could Not Export"), cause);
}

fn choose_file_for(window: &Window, bytes: Vec<u8>, extension: &str) {
    let chooser = chooser::new(window, &gettext("Export"), FileChooserAction::Save);
    chooser.set_current_name(&suggested_name(extension));
    choose_path(window, chooser, |window, path| window.send(Request::Export { path, bytes }));
}

fn choose_path(
    window: &Window,
    chooser: gtk::FileChooserNative,
    then: impl FnOnce(&Window, PathBuf) + 'static,
) {
    chooser::run(window, chooser, |window, file| match chooser::local_path(&file) {
        Ok(path) => then(window, path),
        Err(cause) => {
            let heading = message!("Could Not Save “{name}”", name = chooser::name_of(&file));
            window.show_error(&heading, &cause);
        }
    });
}

fn own_name(window: &Window) -> Option<String> {
    window.controller().workspace().document().file().map(|file| display_name(&file.path))
}

fn suggested_name(extension: &str) -> String {
    let today = glib::DateTime::now_local().and_then(|now| now.format("%F")).unwrap_or_default();
    format!("{} {today}.{extension}", gettext("Game"))
}
