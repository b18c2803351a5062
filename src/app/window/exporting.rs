//! Asking in which format a game is to be exported, and where to. The document does the writing.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;

use wuzi_core::{
    coach::review::write_with_review,
    formats::{Format, Written},
    game::Game,
    message,
    message::Message,
    session::Session,
};

use super::{
    Window, chooser,
    questions::{Question, as_lines},
};
use crate::app::{
    board::{paint::diagram::Diagram, picture},
    controller::Request,
    dialogs::{alert::Look, diagram, file_chooser::Purpose},
    platform::language::translate,
    settings::Settings,
    widgets::{page_window, rows},
};

#[derive(Clone, Copy)]
enum Export {
    Record(Format),
    Diagram,
    /// With its extension.
    Picture(&'static str, fn(&Diagram, &Settings) -> anyhow::Result<Vec<u8>>),
}

fn exports() -> [(String, String, Export); 7] {
    use Export::{Picture, Record};
    [
        ("SGF".into(), gettext("For other programs. It holds the most."), Record(Format::Sgf)),
        ("RenLib".into(), gettext("A library of variations and comments"), Record(Format::RenLib)),
        ("PSQ".into(), gettext("For Piskvork and the Gomocup tools"), Record(Format::Psq)),
        (gettext("Move Text"), gettext("Only the moves, for a message"), Record(Format::MoveText)),
        ("PNG".into(), gettext("A picture of the board, to share"), Picture("png", picture::png)),
        ("SVG".into(), gettext("A picture that prints sharply"), Picture("svg", picture::svg)),
        (gettext("Diagram"), gettext("Black and white, cropped and captioned"), Export::Diagram),
    ]
}

pub fn export_shown(window: &Window) {
    let session = window.controller().session();
    export(window, shown_diagram(&session), session.game().clone());
}

pub fn make_diagram(window: &Window) {
    let session = window.controller().session();
    ask_for_diagram(window, shown_diagram(&session), chooser::name_for(session.game(), ""));
}

fn shown_diagram(session: &Session) -> Diagram {
    Diagram {
        view: session.view(),
        labels: session.labels(),
        ..Diagram::of(session.shown_position().clone())
    }
}

/// The name lacks only its extension.
fn ask_for_diagram(window: &Window, whole: Diagram, name: String) {
    let export = clone!(
        #[weak]
        window,
        move |bytes, extension: &str| export_bytes(&window, bytes, &format!("{name}{extension}"))
    );
    window.present_over_game(&diagram::new(window, whole, export));
}

/// A review goes into the comments of a format that has them.
pub fn write(game: &Game, format: Format) -> Result<Written, Message> {
    write_with_review(game, format, translate)
}

pub fn export_bytes(window: &Window, bytes: anyhow::Result<Vec<u8>>, name: &str) {
    match bytes {
        Ok(bytes) => choose_file_for(window, bytes, name),
        Err(error) => could_not_export(window, &Message::verbatim(error)),
    }
}

/// Offers the game in other programs' formats, and the position as a picture.
pub fn export(window: &Window, shown: Diagram, game: Game) {
    let (group, subject) = (adw::PreferencesGroup::new(), Rc::new((shown, game)));
    let dialog = page_window::new(window, &gettext("Export As"), std::slice::from_ref(&group));
    dialog.set_default_size(dialog.default_width().min(420), 520);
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

fn perform(window: &Window, export: Export, shown: &Diagram, game: &Game) {
    match export {
        Export::Record(format) => {
            let name = chooser::name_for(game, format.extension());
            unless_too_much_is_lost(window, write(game, format), move |window, bytes| {
                choose_file_for(window, bytes, &name);
            });
        }
        Export::Picture(extension, draw) => export_bytes(
            window,
            draw(shown, window.settings()),
            &chooser::name_for(game, extension),
        ),
        Export::Diagram => ask_for_diagram(window, shown.clone(), chooser::name_for(game, "")),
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
        Ok(Written { bytes, warnings }) if warnings.is_empty() => go_on(window, bytes),
        Ok(Written { bytes, warnings }) => {
            let heading = gettext("This Format Cannot Hold Everything");
            let export = move |window: &Window| go_on(window, bytes.clone());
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
        window.send(Request::Export { path, bytes, is_whole: false })
    });
}
