//! The dialogs that ask before something is given up, and those that report an error.

use adw::{ResponseAppearance, prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    message::{Message, printable},
    rules::Side,
    session::Command,
};

use super::Window;
use crate::app::{dialogs, platform::language::translate};

const CANCEL: &str = "cancel";

impl Window {
    pub(super) fn ask_for_new_game(&self) {
        let terms = self.session().terms();
        if !self.session().game().is_under_way() || self.would_lose_game() {
            return self.start(terms);
        }
        let dialog = self.question(
            &gettext("Start a New Game?"),
            &gettext("This game is not finished. It will be kept in My Games."),
        );
        self.offer(
            &dialog,
            "start",
            &gettext("_New Game"),
            ResponseAppearance::Suggested,
            move |window| {
                window.start(terms.clone());
            },
        );
        dialog.set_default_response(Some("start"));
        dialog.present();
    }

    pub(super) fn ask_to_resign(&self) {
        let body = match self.session().resigning_side() {
            Some(_) if !self.session().game().has_settled_colours() => {
                gettext("The other player wins the game.")
            }
            Some(Side::Black) => gettext("Black gives up, and White wins the game."),
            Some(Side::White) => gettext("White gives up, and Black wins the game."),
            None => return,
        };
        let dialog = self.question(&gettext("Resign?"), &body);
        self.offer(
            &dialog,
            "resign",
            &gettext("_Resign"),
            ResponseAppearance::Destructive,
            |window| {
                window.apply(Command::Resign);
            },
        );
        dialog.present();
    }

    pub(super) fn ask_to_quit(&self) {
        // Pausing saves the time used on this turn, and any comment that is being typed.
        self.apply(Command::Pause);
        self.unless_game_would_be_lost(Self::quit);
    }

    /// Goes on at once if the game is safe on disk, as it normally is.
    pub(super) fn unless_game_would_be_lost(&self, go_on: impl Fn(&Self) + Clone + 'static) {
        if !self.would_lose_game() {
            return go_on(self);
        }
        let dialog = self.question(
            &gettext("Save This Game?"),
            &gettext("It could not be saved automatically, and will be lost unless you save it."),
        );
        self.offer(
            &dialog,
            "discard",
            &gettext("_Discard"),
            ResponseAppearance::Destructive,
            go_on.clone(),
        );
        self.offer(
            &dialog,
            "save",
            &gettext("Save _As…"),
            ResponseAppearance::Suggested,
            move |window| {
                window.save_as(go_on.clone());
            },
        );
        dialog.set_default_response(Some("save"));
        dialog.present();
    }

    fn would_lose_game(&self) -> bool {
        if self.imp().at_risk.get() {
            self.autosave();
        }
        self.imp().at_risk.get() && !self.session().game().is_blank()
    }

    pub(super) fn show_error(
        &self,
        heading: &Message,
        body: &Message,
        then: impl Fn(&Self) + 'static,
    ) {
        let dialog = dialogs::error(self, &translate(heading), body);
        let window = self.downgrade();
        dialog.connect_response(None, move |_, _| _ = window.upgrade().inspect(&then));
        self.present_over_game(&dialog);
    }

    /// Pauses a running clock, and returns what resumes it. No time should run out behind a dialog.
    pub(super) fn hold_clock(&self) -> impl Fn() + use<> {
        let (is_running, serial) =
            (self.session().running_clock().is_some(), self.session().serial());
        if is_running {
            self.apply(Command::Pause);
        }
        clone!(
            #[weak(rename_to = window)]
            self,
            move || {
                if is_running && window.session().serial() == serial {
                    window.apply(Command::Resume);
                }
            }
        )
    }

    pub(super) fn present_over_game(&self, dialog: &impl IsA<gtk::Window>) {
        self.hold_clock_behind(dialog.as_ref());
        dialog.present();
    }

    fn hold_clock_behind(&self, dialog: &gtk::Window) {
        let release = self.hold_clock();
        dialog.connect_unmap(move |_| release());
    }

    pub(super) fn question(&self, heading: &str, body: &str) -> adw::MessageDialog {
        let dialog = adw::MessageDialog::new(Some(self), Some(heading), Some(body));
        self.hold_clock_behind(dialog.upcast_ref());
        dialog.add_response(CANCEL, &gettext("_Cancel"));
        dialog.set_close_response(CANCEL);
        dialog.set_default_response(Some(CANCEL));
        dialog
    }

    pub(super) fn offer(
        &self,
        dialog: &adw::MessageDialog,
        response: &str,
        label: &str,
        appearance: ResponseAppearance,
        act: impl Fn(&Self) + 'static,
    ) {
        dialog.add_response(response, label);
        dialog.set_response_appearance(response, appearance);
        dialog.connect_response(
            Some(response),
            clone!(
                #[weak(rename_to = window)]
                self,
                move |_, _| act(&window)
            ),
        );
    }
}

pub fn as_lines(messages: &[Message]) -> Message {
    Message::verbatim(
        messages
            .iter()
            .map(|message| printable(&translate(message)))
            .collect::<Vec<_>>()
            .join("\n"),
    )
}
