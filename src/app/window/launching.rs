//! How a game comes into the window: at launch, from the start dialog, or as a new game.

use adw::{prelude::*, subclass::prelude::*};
use glib::clone;
use wuzi_core::{
    message,
    message::Message,
    session::{Command, Terms},
};

use super::Window;
use crate::app::{
    controller::storage::Damaged,
    dialogs::start::{Answer, StartDialog},
    launch::Launch,
};

impl Window {
    /// Serves a command line: this process's own, or that of a later launch.
    pub fn launch(&self, launch: Launch) {
        let is_first = !self.is_visible();
        let recovered =
            if is_first { self.parts().storage.borrow_mut().recover() } else { Ok(None) };
        let mut troubles = Vec::new();
        match recovered {
            Ok(recovery) => recovery.into_iter().for_each(|command| self.apply(command)),
            Err(Damaged { cause, path }) => troubles.push((
                message!("Could Not Continue the Last Game"),
                message!("{cause}\n\nThe file is kept as {path}", path = path.display())
                    .with_message("cause", cause),
            )),
        }
        let damage = self.imp().roster_damage.take();
        troubles.extend(damage.map(|damage| (message!("Could Not Read the Players"), damage)));
        self.present();
        match launch {
            Launch::Start(terms) => self.start(*terms),
            Launch::Open(file, assumed) => self.open(&file, assumed),
            Launch::Ask if troubles.is_empty() => self.ask_for_mode_unless_playing(),
            Launch::Ask => {}
        }
        self.report_in_turn(troubles);
    }

    fn report_in_turn(&self, mut troubles: Vec<(Message, Message)>) {
        let Some((heading, body)) = troubles.pop() else { return };
        self.show_error(&heading, &body, move |window| match troubles.is_empty() {
            true => window.ask_for_mode_unless_playing(),
            false => window.report_in_turn(troubles.clone()),
        });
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
                let roster = self.parts().profiles.roster().clone();
                let dialog =
                    StartDialog::new(self.upcast_ref(), self.settings(), &roster, on_answer);
                let window = self.downgrade();
                dialog.connect_players(move || _ = window.upgrade().inspect(Self::show_players));
                dialog
            });
        if !imp.has_game.get() && self.session().is_paused() {
            dialog.offer_to_continue(self.session().game());
        }
        imp.start_dialog.set(Some(&dialog));
        self.present_over_game(&dialog);
    }

    /// The parent for a window that the start dialog can lead to.
    pub(super) fn foremost(&self) -> gtk::Window {
        let start_dialog = self.imp().start_dialog.upgrade().filter(WidgetExt::is_visible);
        start_dialog.map_or(self.clone().upcast(), Cast::upcast)
    }

    fn take_answer(&self, answer: Answer) {
        match answer {
            Answer::Start(terms) => self.start(*terms),
            Answer::Continue => self.take_up(Command::Resume, None),
            Answer::Train(kind) => self.train(kind),
            Answer::Closed if !self.imp().has_game.get() => self.quit(),
            Answer::Closed => {}
        }
    }

    pub(super) fn start(&self, mut terms: Terms) {
        self.parts().profiles.roster().prepare(&mut terms.seats.players, &mut rand::rng());
        self.unless_game_would_be_lost(move |window| {
            window.take_up(Command::Start { terms: terms.clone(), date: now() }, None);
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
        self.dismiss_visitors();
        imp.rating_news.take();
        self.apply(command);
        self.update_names();
        imp.flap.set_reveal_flap(false);
        imp.board.begin_game();
    }
}

/// The date of a game that begins now.
pub fn now() -> Option<String> {
    glib::DateTime::now_local().and_then(|now| now.format("%FT%T%:z")).ok().map(String::from)
}
