//! The coach's place in the window, and its worker.

use adw::{prelude::*, subclass::prelude::*};
use glib::clone;
use wuzi_core::{
    rules::Point,
    session::{
        Command, Ticket,
        coaching::{Ask, Finding, Job},
    },
};

use super::Window;
use crate::app::{application::main_window, controller::worker::Worker, panels::coach::CoachPanel};

impl Window {
    pub(super) fn attach_coach(&self) {
        self.add_action(&self.settings().create_action("show-threats"));
        self.imp().board.connect_aim(clone!(
            #[weak(rename_to = window)]
            self,
            move |point| window.point_at(point)
        ));
    }

    pub(super) fn toggle_analysis(&self) {
        let is_on = self.session().analysing().is_some();
        self.apply(Command::Coach(if is_on { Ask::Close } else { Ask::Analyse }));
    }

    pub(super) fn consult(&self, job: Option<(Ticket, Job)>) {
        self.imp().coach_worker.set(job.map(|(ticket, job)| {
            let deliver = move |finding| {
                main_window()
                    .inspect(|window| window.apply(Command::Coach(Ask::Found { ticket, finding })));
            };
            Worker::start(move |stop, report| job.run(stop, report), Finding::Nothing, deliver)
        }));
    }

    pub(super) fn refresh_coach(&self) {
        let (imp, session) = (self.imp(), self.session());
        // The review has its own buttons and words for all that the bar would say.
        imp.status_bar.set_visible(session.review().is_none());
        // Most games never call the coach, and the window should not wait for its widgets.
        if imp.coach.get().is_none() && !CoachPanel::is_wanted(&session) {
            return;
        }
        let panel = imp.coach.get_or_init(|| self.new_coach_panel());
        panel.refresh(&session);
        // A button that had the focus may have gone, and the keyboard must still reach the board.
        if GtkWindowExt::focus(self)
            .is_none_or(|focus| !focus.is_visible() || !focus.is_sensitive())
        {
            imp.board.grab_focus();
        }
    }

    fn new_coach_panel(&self) -> CoachPanel {
        let panel = CoachPanel::new(clone!(
            #[weak(rename_to = window)]
            self,
            move |command| window.apply(command)
        ));
        self.imp().table.append(&panel);
        panel
    }

    fn point_at(&self, point: Option<Point>) {
        if self.session().analysing().is_some() {
            self.apply(Command::Coach(Ask::PointAt(point)));
        }
    }
}
