//! The dialogs that ask before something is given up, and those that report an error.

use adw::{ResponseAppearance, prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{message::Message, rules::Side, session::Command};

use super::Window;
use crate::app::i18n::translate;

const CANCEL: &str = "cancel";

impl Window {
    pub(super) fn ask_for_new_game(&self) {
        let terms = self.session().terms();
        if !self.session().game().is_under_way() || self.would_lose_game() {
            return self.start(terms);
        }
        let dialog = self.question(
            &gettext("Start a New Game?"),
            &gettext("This game is not finished. It will be kept with your earlier games."),
        );
        self.offer(
            &dialog,
            "start",
            &gettext("_New Game"),
            ResponseAppearance::Suggested,
            move |window| {
                window.start(terms);
            },
        );
        dialog.set_default_response(Some("start"));
        dialog.present();
    }

    pub(super) fn ask_to_resign(&self) {
        let body = match self.session().resigning_side() {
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
        if self.session().running_clock().is_some() {
            // Pausing saves the time used on this turn.
            self.apply(Command::Pause);
        }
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
        self.imp().at_risk.get() && self.session().game().tree().move_count() > 0
    }

    pub(super) fn show_error(
        &self,
        heading: &Message,
        body: &Message,
        then: impl Fn(&Self) + 'static,
    ) {
        let dialog =
            adw::MessageDialog::new(Some(self), Some(&translate(heading)), Some(&translate(body)));
        self.offer(&dialog, "close", &gettext("_Close"), ResponseAppearance::Default, then);
        dialog.set_default_response(Some("close"));
        dialog.present();
    }

    fn question(&self, heading: &str, body: &str) -> adw::MessageDialog {
        let dialog = adw::MessageDialog::new(Some(self), Some(heading), Some(body));
        dialog.add_response(CANCEL, &gettext("_Cancel"));
        dialog.set_close_response(CANCEL);
        dialog.set_default_response(Some(CANCEL));
        dialog
    }

    fn offer(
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
