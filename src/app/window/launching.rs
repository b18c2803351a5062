//! How a game comes into the window: at launch, from the start dialog, or as a new game.

use adw::{prelude::*, subclass::prelude::*};
use glib::clone;
use wuzi_core::{
    message,
    session::{Command, Terms},
};

use super::Window;
use crate::app::{
    launch::Launch,
    start_dialog::{Answer, StartDialog},
};

impl Window {
    /// Serves a command line: this process's own, or that of a later launch.
    pub fn launch(&self, launch: Launch) {
        let is_first = !self.is_visible();
        let recovered =
            if is_first { self.parts().storage.borrow_mut().recover() } else { Ok(None) };
        let damaged = match recovered {
            Ok(recovery) => {
                recovery.into_iter().for_each(|command| self.apply(command));
                None
            }
            Err(damaged) => Some(damaged),
        };
        self.present();
        match launch {
            Launch::Start(terms) => self.start(terms),
            Launch::Open(file, assumed) => self.open(&file, assumed),
            Launch::Ask if damaged.is_none() => self.ask_for_mode_unless_playing(),
            Launch::Ask => {}
        }
        if let Some(damaged) = damaged {
            let body =
                message!("{cause}\n\nThe file is kept as {path}", path = damaged.path.display())
                    .with_message("cause", damaged.cause);
            self.show_error(
                &message!("Could Not Continue the Last Game"),
                &body,
                Self::ask_for_mode_unless_playing,
            );
        }
    }

    pub(super) fn ask_for_mode_unless_playing(&self) {
        if !self.imp().has_game.get() {
            self.ask_for_mode();
        }
    }

    pub(super) fn ask_for_mode(&self) {
        let imp = self.imp();
        let dialog =
            imp.start_dialog.upgrade().filter(WidgetExt::is_visible).unwrap_or_else(|| {
                let on_answer = clone!(
                    #[weak(rename_to = window)]
                    self,
                    move |answer| window.take_answer(answer)
                );
                StartDialog::new(self.upcast_ref(), self.settings(), on_answer)
            });
        if !imp.has_game.get() && self.session().is_paused() {
            dialog.offer_to_continue(self.session().game());
        }
        imp.start_dialog.set(Some(&dialog));
        self.present_over_game(&dialog);
    }

    fn take_answer(&self, answer: Answer) {
        match answer {
            Answer::Start(terms) => self.start(terms),
            Answer::Continue => self.take_up(Command::Resume, None),
            Answer::Train(kind) => self.train(kind),
            Answer::Closed if !self.imp().has_game.get() => self.quit(),
            Answer::Closed => {}
        }
    }

    pub(super) fn start(&self, terms: Terms) {
        self.unless_game_would_be_lost(move |window| {
            window.take_up(Command::Start { terms, date: now() }, None);
        });
    }

    /// Applies a command that brings in a game, which Save is to write to `file`.
    pub(super) fn take_up(&self, command: Command, file: Option<std::path::PathBuf>) {
        let imp = self.imp();
        imp.has_game.set(true);
        imp.file.replace(file);
        // Another launch can bring a game while a question about the last one is open.
        let dialogs = gtk::Window::list_toplevels()
            .into_iter()
            .filter_map(|window| window.downcast::<gtk::Window>().ok());
        dialogs
            .filter(|dialog| {
                dialog.is_visible()
                    && (dialog.is::<adw::MessageDialog>() || dialog.is::<StartDialog>())
            })
            .for_each(|dialog| dialog.close());
        self.apply(command);
        imp.flap.set_reveal_flap(false);
        imp.board.begin_game();
    }
}

/// The date of a game that begins now.
pub fn now() -> Option<String> {
    glib::DateTime::now_local().and_then(|now| now.format("%FT%T%:z")).ok().map(String::from)
}
