//! Asking in which format a game is to be exported, and where to. The document does the writing.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;

use wuzi_core::{
    formats::{Format, Written},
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
    controller::Request,
    dialogs::{alert::Look, file_chooser::Purpose},
    platform::language::translate,
    settings::Settings,
    widgets::{page_window, rows},
};

#[derive(Clone, Copy)]
enum Export {
    Record(Format),
    /// With its extension.
    Picture(&'static str, fn(&Position, &Settings) -> anyhow::Result<Vec<u8>>),
}

fn exports() -> [(String, String, Export); 5] {
    use Export::{Picture, Record};
    [
        ("SGF".into(), gettext("For other programs. It holds the most."), Record(Format::Sgf)),
        ("PSQ".into(), gettext("For Piskvork and the Gomocup tools"), Record(Format::Psq)),
        (gettext("Move Text"), gettext("Only the moves, for a message"), Record(Format::MoveText)),
        ("PNG".into(), gettext("A picture of the board, to share"), Picture("png", picture::png)),
        ("SVG".into(), gettext("A picture that prints sharply"), Picture("svg", picture::svg)),
    ]
}

pub fn export_shown(window: &Window) {
    let session = window.controller().session();
    export(window, session.shown_position().clone(), session.game().clone());
}

/// Offers the game in other programs' formats, and the position as a picture.
pub fn export(window: &Window, position: Position, game: Game) {
    let (group, subject) = (adw::PreferencesGroup::new(), Rc::new((position, game)));
    let dialog = page_window::new(window, &gettext("Export As"), std::slice::from_ref(&group));
    dialog.set_default_size(dialog.default_width().min(420), 420);
    for (name, purpose, export) in exports() {
        let choose = clone!(
            #[weak]
            window,
            #[weak]
            dialog,
            #[strong]
            subject,
            move || if dialog.is_visible() {
                dialog.close();
                perform(&window, export, &subject.0, &subject.1);
            }
        );
        group.add(&rows::link(&name, &purpose, choose));
    }
    window.present_over_game(&dialog);
}

fn perform(window: &Window, export: Export, position: &Position, game: &Game) {
    match export {
        Export::Record(format) => {
            let name = chooser::name_for(game, format.extension());
            unless_too_much_is_lost(window, format.write(game), move |window, bytes| {
                choose_file_for(window, bytes, &name);
            });
        }
        Export::Picture(extension, draw) => match draw(position, window.settings()) {
            Ok(bytes) => choose_file_for(window, bytes, &chooser::name_for(game, extension)),
            Err(error) => could_not_export(window, &Message::verbatim(error)),
        },
    }
}

/// Says what the format cannot hold before dropping it.
pub fn unless_too_much_is_lost(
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
                .answer(&gettext("Export"), Look::Suggested, export)
                .ask();
        }
    }
}

fn could_not_export(window: &Window, cause: &Message) {
    window.show_error(&message!("Could Not Export"), cause);
}

fn choose_file_for(window: &Window, bytes: Vec<u8>, name: &str) {
    chooser::ask_where(window, Purpose::Export, name.to_owned(), |window, path| {
        window.send(Request::Export { path, bytes })
    });
}
