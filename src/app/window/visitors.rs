//! Other engines' place in the window.

use adw::{prelude::*, subclass::prelude::*};
use wuzi_core::{message::Message, session::Thought};

use super::{Window, effects::deliver};
use crate::app::{
    application::main_window,
    controller::thinker,
    panels::{coach::CoachPanel, engine_log::EngineLog},
};

impl Window {
    pub(super) fn think(&self, thought: Thought) {
        let (imp, settings) = (self.imp(), self.settings());
        let asker = |engine| imp.visitors.borrow_mut().asker(settings, engine, hear);
        let asker = thought.engine.clone().map(asker);
        imp.thinker.set(Some(thinker::start(thought, asker, deliver)));
    }

    /// Ends the last game's engines, before another game takes its place.
    pub(super) fn dismiss_visitors(&self) {
        self.imp().visitors.borrow_mut().dismiss();
        self.imp().engine_log.get().inspect(|log| log.clear());
    }

    /// The messages share their place with the coach, and give way to it.
    pub(super) fn refresh_engine_log(&self) {
        let (imp, session) = (self.imp(), self.session());
        let (game, log) = (session.game(), imp.engine_log.get());
        let has_engine = game.seats.players.iter().any(|player| player.engine.is_some());
        let is_live = game.outcome().is_none() || log.is_some_and(EngineLog::has_text);
        if has_engine && is_live && !session.is_board_hidden() && !CoachPanel::is_wanted(&session) {
            let log = imp.engine_log.get_or_init(|| {
                let log = EngineLog::new();
                imp.table.append(&log);
                log
            });
            log.set_visible(true);
        } else if let Some(log) = log {
            log.set_visible(false);
        }
    }
}

fn hear(engine: &str, messages: Vec<Message>) {
    main_window().inspect(|window| {
        window.imp().engine_log.get().inspect(|log| log.add(engine, &messages));
    });
}
