//! Passing commands to the session, and doing what it asks in return.

use std::time::{Duration, Instant};

use adw::{prelude::*, subclass::prelude::*};
use glib::clone;
use wuzi_core::{
    message,
    session::{Command, Effect, Mode, Ticket},
};

use super::Window;
use crate::app::{
    application::main_window,
    controller::thinker::Report,
    panels::{coach, status_bar},
    platform::sound::Cue,
};

impl Window {
    pub(super) fn apply(&self, command: Command) {
        if let Some(comment) = self.imp().study_panel.take_typed_comment() {
            self.apply(comment);
        }
        let is_comment = matches!(command, Command::Comment(_));
        let is_tick = matches!(command, Command::Tick);
        let was_asked = self.awaits_answer();
        // The borrow ends here: an effect can set off a signal that comes back to this function.
        let effects = self.parts().session.borrow_mut().apply(command, Instant::now());
        let only_clocks_changed = is_tick && effects.is_empty();
        if !only_clocks_changed {
            self.refresh();
            self.lead_focus(was_asked);
        }
        if !is_comment
            && effects.iter().any(|effect| {
                matches!(
                    effect,
                    Effect::Changed
                        | Effect::Hinted
                        | Effect::Looked
                        | Effect::Coached
                        | Effect::Offered
                )
            })
        {
            let session = self.session();
            let news = coach::in_words(&session).unwrap_or_else(|| status_bar::in_words(&session));
            self.imp().announcer.say(self, &news);
        }
        for effect in effects {
            self.carry_out(effect);
        }
        for card in &self.parts().cards {
            card.refresh(&self.session(), &self.parts().profiles.roster());
        }
        self.schedule_tick();
    }

    fn awaits_answer(&self) -> bool {
        self.session().can_choose() || self.session().can_answer_draw()
    }

    /// To the choice of colour when one is due, and back to the board after any answer.
    fn lead_focus(&self, was_asked: bool) {
        let imp = self.imp();
        if !was_asked && self.session().can_choose() {
            imp.status_bar.first_choice().inspect(|button| _ = button.grab_focus());
        } else if was_asked && !self.awaits_answer() {
            imp.board.grab_focus();
        }
    }

    fn carry_out(&self, effect: Effect) {
        let (imp, sound) = (self.imp(), &self.parts().sound);
        match effect {
            Effect::Think(thought) => self.think(thought),
            Effect::Count(game) => self.count(&game),
            Effect::CancelThinking => imp.thinker.set(None),
            Effect::Changed => self.autosave(),
            Effect::Archive { game, serial } => {
                let archived = self.parts().storage.borrow_mut().archive(&game, serial);
                match archived {
                    Ok(()) if game.outcome().is_none() => {
                        self.toast(&message!("The last game is kept in My Games"))
                    }
                    Ok(()) => {}
                    Err(cause) => {
                        self.show_error(&message!("Could Not Keep the Game"), &cause, |_| {})
                    }
                }
            }
            Effect::Moved { in_view } => {
                if in_view {
                    imp.board.animate_landing();
                }
                sound.play(Cue::Stone);
            }
            Effect::Ended(outcome) => {
                imp.visitors.borrow_mut().dismiss();
                imp.board.animate_win();
                let winner = outcome.winner();
                let person_lost = matches!(self.session().mode(), Mode::Computer { person, .. } if winner == Some(person.other()));
                sound.play(if person_lost || winner.is_none() { Cue::Loss } else { Cue::Win });
            }
            Effect::TimeRunsLow => {
                sound.play(Cue::LowTime);
                self.announce(&message!("Time is running out"));
            }
            Effect::Consult(job) => self.consult(job),
            Effect::Hinted | Effect::Looked | Effect::Coached | Effect::Offered => {}
            Effect::Refused(reason) => self.refuse(&reason),
        }
    }

    pub(super) fn autosave(&self) {
        let saved = {
            let session = self.session();
            self.parts().storage.borrow_mut().autosave(
                session.game(),
                session.serial(),
                session.is_unarchived(),
            )
        };
        let was_at_risk = self.imp().at_risk.replace(saved.is_err());
        if let (Err(cause), false) = (saved, was_at_risk) {
            let warning =
                message!("The game is not being saved: {cause}").with_message("cause", cause);
            self.toast(&warning);
        }
    }

    /// Wakes the window when the running clock next shows another second, and never otherwise.
    fn schedule_tick(&self) {
        if let Some(tick) = self.imp().next_tick.take() {
            tick.remove();
        }
        let Some(left) = self.session().running_clock() else { return };
        let delay = Duration::from_millis(u64::from(left.subsec_millis()) + 1);
        let tick = clone!(
            #[weak(rename_to = window)]
            self,
            move || {
                window.imp().next_tick.take();
                window.apply(Command::Tick);
            }
        );
        self.imp().next_tick.replace(Some(glib::timeout_add_local_once(delay, tick)));
    }
}

/// Runs as an idle task on the main loop.
pub(super) fn deliver(ticket: Ticket, report: Report) {
    let Some(window) = main_window() else { return };
    match report {
        Report::Done(answer) => window.apply(Command::Reply { ticket, answer }),
        Report::Progress(progress)
            if window.session().awaited() == Some(ticket)
                && !window.session().is_looking_away() =>
        {
            window.imp().status_bar.show_progress(progress);
        }
        Report::Progress(_) => {}
    }
}
