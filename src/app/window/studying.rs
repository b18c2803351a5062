//! The study panel's place in the window, and the commands that go with it.

use adw::{ResponseAppearance, prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{engine::Level, game::Seats, message, rules::Side, session::Command};

use super::{Window, launching::now};
use crate::app::{platform::language::translate, widgets::names::given_name};

impl Window {
    pub(super) fn attach_study_panel(&self) {
        let imp = self.imp();
        imp.study_panel.attach(clone!(
            #[weak(rename_to = window)]
            self,
            move |command| window.apply(command)
        ));
        self.add_action(&gio::PropertyAction::new("study", &*imp.flap, "reveal-flap"));
        imp.flap.connect_reveal_flap_notify(clone!(
            #[weak(rename_to = window)]
            self,
            move |flap| {
                window.apply(Command::Study(flap.reveals_flap()));
                if !flap.reveals_flap() {
                    window.imp().board.grab_focus();
                }
            }
        ));
        // In a narrow window the panel would cover the board.
        imp.flap.connect_folded_notify(|flap| {
            if flap.is_folded() {
                glib::idle_add_local_once(clone!(
                    #[weak]
                    flap,
                    move || flap.set_reveal_flap(false)
                ));
            }
        });

        let colour = gio::ActionEntry::builder("set-up-colour")
            .parameter_type(Some(glib::VariantTy::STRING))
            .state("black".to_variant())
            .change_state(|window: &Self, action, name| {
                let Some(name) = name else { return };
                action.set_state(name);
                window.apply(Command::SetUp(if name.str() == Some("white") {
                    Side::White
                } else {
                    Side::Black
                }));
            });
        self.add_action_entries([colour.build()]);
    }

    pub(super) fn refresh_study_panel(&self) {
        let (imp, session) = (self.imp(), self.session());
        // The moves would give away the hidden board.
        imp.study_panel.set_visible(!session.is_board_hidden() && session.setting_up().is_none());
        if imp.flap.reveals_flap() {
            imp.study_panel.refresh(&session);
        }
        if let Some(toast) = imp.edit_toast.upgrade().filter(|_| !session.can_undo_edit()) {
            imp.edit_toast.set(None);
            toast.dismiss();
        }
    }

    pub(super) fn edit_tree(&self, command: Command, done: &str) {
        self.apply(command);
        let toast = adw::Toast::builder()
            .title(done)
            .button_label(gettext("Restore"))
            .action_name("win.undo")
            .timeout(10)
            .build();
        self.imp().edit_toast.upgrade().inspect(adw::Toast::dismiss);
        self.imp().edit_toast.set(Some(&toast));
        self.imp().toasts.add_toast(toast);
    }

    pub(super) fn begin_setting_up(&self) {
        self.unless_game_would_be_lost(|window| {
            window.take_up(Command::SetUp(Side::Black), None);
            ActionGroupExt::change_action_state(window, "set-up-colour", &"black".to_variant());
        });
    }

    pub(super) fn play_from_here(&self) {
        let mut players = [self.settings().person("player"), self.settings().computer("level")];
        self.parts().profiles.roster().prepare(&mut players, &mut rand::rng());
        let opponent = given_name(&players[1]);
        let play_as = |to_move| {
            let mut seats = Seats::new(players[0].clone(), players[1].clone());
            if to_move == Side::White {
                seats.exchange();
            }
            let command =
                move || Command::PlayFromHere { seats: seats.clone(), to_move, date: now() };
            move |window: &Self| {
                let command = command.clone();
                window.unless_game_would_be_lost(move |window| window.take_up(command(), None));
            }
        };
        let (is_set_up, to_move) =
            (self.session().setting_up().is_some(), self.session().shown_position().to_move());
        if let (false, Some(side)) = (is_set_up, to_move) {
            return play_as(side)(self);
        }
        let body = message!("You play that side against {level}.")
            .with_message("level", opponent.unwrap_or(Level::default().name()));
        let dialog = self.question(&gettext("Who Moves First?"), &translate(&body));
        for (response, side) in [("black", Side::Black), ("white", Side::White)] {
            self.offer(
                &dialog,
                response,
                &translate(&side.name()),
                ResponseAppearance::Default,
                play_as(side),
            );
        }
        dialog.present();
    }
}
