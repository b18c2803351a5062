//! Asking the computer for a move or a hint, and taking its reply.

use std::time::Duration;

use rand::Rng;

use super::{Effect, Session, Thought, Ticket};
use crate::{
    engine::{Level, Request},
    message,
    rules::{Move, Point},
};

/// An instant reply would land together with the person's own stone and be easy to miss.
const REPLY_PAUSE: Duration = Duration::from_millis(450);

impl Session {
    pub(super) fn stop_thinking(&mut self) {
        self.hint = None;
        if self.awaited.take().is_some() {
            self.effects.push(Effect::CancelThinking);
        }
    }

    pub(super) fn ask_for_move(&mut self) {
        if let Some(level) = self.level_to_move().filter(|_| self.awaited.is_none()) {
            let least_time = match (self.paused, self.mode.is_watch()) {
                (true, _) => Duration::ZERO,
                (false, true) => self.preferences.pace,
                (false, false) => REPLY_PAUSE,
            };
            self.think(level, least_time);
        }
    }

    pub(super) fn think(&mut self, level: Level, least_time: Duration) {
        let time_left = self.game.to_move().and_then(|side| self.game.time_left(side));
        let time_limit =
            self.game.time_control.zip(time_left).map(|(control, left)| control.allowance(left));
        let position = self.game.position().clone();
        let request = Request { position, level, seed: self.rng.random(), time_limit };
        let least_time = time_limit.map_or(least_time, |limit| least_time.min(limit / 2));
        self.tickets_issued += 1;
        let ticket = *self.awaited.insert(Ticket(self.tickets_issued));
        self.effects.push(Effect::Think(Thought { ticket, request, least_time }));
    }

    pub(super) fn receive(&mut self, chosen: Option<Move>) {
        self.awaited = None;
        let position = self.game.position();
        let is_legal = |&point: &Point| position.legal_points().any(|legal| legal == point);
        let for_person = self.level_to_move().is_none();
        match chosen.and_then(Move::point).filter(is_legal) {
            Some(point) if for_person => {
                self.hint = Some(point);
                self.effects.push(Effect::Hinted);
            }
            Some(point) => self.play(Move::Place(point)),
            None if for_person => {
                self.effects.push(Effect::Refused(message!("The computer failed to find a hint")));
            }
            None => {
                // Asking again at once could fail for ever.
                self.pause();
                let reason =
                    message!("The computer failed to find a move. Resume to let it try again.");
                self.effects.push(Effect::Refused(reason));
            }
        }
    }
}
