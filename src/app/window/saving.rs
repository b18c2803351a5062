//! Games that leave the window: saved, exported or copied.

use std::rc::Rc;

use adw::{ResponseAppearance, prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use gtk::FileChooserAction;
use wuzi_core::{
    formats::{self, Format, Written},
    game::Game,
    message,
    message::Message,
    rules::Position,
    session::Command,
};

use super::{
    Window,
    chooser::{display_name, filter, local_path},
    questions::as_lines,
};
use crate::app::{board::picture, platform::language::translate};

impl Window {
    pub(super) fn file_name(&self) -> Option<String> {
        self.imp().file.borrow().as_deref().map(display_name)
    }

    pub(super) fn save(&self) {
        let file = self.imp().file.borrow().clone();
        match file {
            Some(path) => _ = self.save_to(&gio::File::for_path(path)),
            None => self.save_as(|_| {}),
        }
    }

    /// `then` runs only if the whole game was saved. A name with another format's extension exports.
    pub(super) fn save_as(&self, then: impl FnOnce(&Self) + 'static) {
        let chooser = self.chooser(&gettext("Save Game"), FileChooserAction::Save);
        chooser.add_filter(&filter(&gettext("Wuzi Games"), &[formats::OWN_EXTENSION, "json"]));
        chooser.set_current_name(
            &self.file_name().unwrap_or_else(|| suggested_name(formats::OWN_EXTENSION)),
        );
        self.with_chosen_file(chooser, |window, file| {
            match file.basename().as_deref().and_then(Format::named_by) {
                None | Some(Format::Json) if window.save_to(&file) => then(window),
                None | Some(Format::Json) => {}
                Some(format) => {
                    let written = format.write(window.session().game());
                    window.unless_too_much_is_lost(written, move |window, bytes| {
                        window.write(bytes, &file)
                    });
                }
            }
        });
    }

    pub(super) fn copy(&self) {
        let written = Format::MoveText.write(self.session().game());
        match written {
            Ok(Written { text, .. }) => {
                self.clipboard().set_text(text.trim_end());
                self.toast(&message!("Moves copied"));
            }
            Err(cause) => self.refuse(&cause),
        }
    }

    /// Offers the game in other programs' formats, and the position as a picture.
    pub(super) fn export(&self, position: Position, game: Game) {
        let dialog = self.question(
            &gettext("Export As"),
            &gettext("SGF holds the most. A picture shows the position with its move numbers."),
        );
        let game = Rc::new(game);
        for (format, label) in [
            (Format::MoveText, gettext("Move Text")),
            (Format::Psq, "PSQ".into()),
            (Format::Sgf, "SGF".into()),
        ] {
            let game = game.clone();
            self.offer(
                &dialog,
                format.extension(),
                &label,
                ResponseAppearance::Default,
                move |window| {
                    window.unless_too_much_is_lost(format.write(&game), move |window, bytes| {
                        window.choose_file_for(bytes, format.extension())
                    });
                },
            );
        }
        for (extension, draw) in [("svg", picture::svg as fn(&_, &_) -> _), ("png", picture::png)] {
            let position = position.clone();
            self.offer(
                &dialog,
                extension,
                &extension.to_uppercase(),
                ResponseAppearance::Default,
                move |window| match draw(&position, window.settings()) {
                    Ok(bytes) => window.choose_file_for(&bytes, extension),
                    Err(error) => window.show_error(
                        &message!("Could Not Export"),
                        &Message::verbatim(error),
                        |_| {},
                    ),
                },
            );
        }
        dialog.present();
    }

    /// Says what the format cannot hold before dropping it.
    fn unless_too_much_is_lost(
        &self,
        written: Result<Written, Message>,
        go_on: impl Fn(&Self, &[u8]) + 'static,
    ) {
        match written {
            Err(cause) => self.show_error(&message!("Could Not Export"), &cause, |_| {}),
            Ok(Written { text, warnings }) if warnings.is_empty() => go_on(self, text.as_bytes()),
            Ok(Written { text, warnings }) => {
                let dialog = self.question(
                    &gettext("This Format Cannot Hold Everything"),
                    &translate(&as_lines(&warnings)),
                );
                self.offer(
                    &dialog,
                    "export",
                    &gettext("Export"),
                    ResponseAppearance::Suggested,
                    move |window| go_on(window, text.as_bytes()),
                );
                dialog.set_default_response(Some("export"));
                dialog.present();
            }
        }
    }

    fn choose_file_for(&self, bytes: &[u8], extension: &str) {
        let (chooser, bytes) =
            (self.chooser(&gettext("Export"), FileChooserAction::Save), bytes.to_vec());
        chooser.set_current_name(&suggested_name(extension));
        self.with_chosen_file(chooser, move |window, file| window.write(&bytes, &file));
    }

    fn write(&self, bytes: &[u8], file: &gio::File) {
        self.report_save(file, local_path(file).and_then(|path| formats::save_bytes(bytes, &path)));
    }

    fn save_to(&self, file: &gio::File) -> bool {
        // A tick brings the clock up to this instant.
        self.apply(Command::Tick);
        let saved = local_path(file)
            .and_then(|path| formats::save(self.session().game(), &path, Format::Json));
        let is_saved = saved.is_ok();
        if is_saved {
            self.imp().file.replace(file.path());
            self.imp().at_risk.set(false);
            self.refresh();
        }
        self.report_save(file, saved.map(drop));
        is_saved
    }

    fn report_save(&self, file: &gio::File, saved: Result<(), Message>) {
        let name = display_name(&file.basename().unwrap_or_default());
        match saved {
            Ok(()) => self.toast(&message!("Saved “{name}”", name = name)),
            Err(cause) => {
                self.show_error(&message!("Could Not Save “{name}”", name = name), &cause, |_| {})
            }
        }
    }
}

fn suggested_name(extension: &str) -> String {
    let today = glib::DateTime::now_local().and_then(|now| now.format("%F")).unwrap_or_default();
    format!("{} {today}.{extension}", gettext("Game"))
}
