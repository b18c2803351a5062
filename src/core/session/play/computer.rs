//! Asking the computer for its turn, a hint or its word on a draw, and taking its reply.

use std::time::Duration;

use rand::Rng;

use super::{DrawOffer, Help, Play};
use crate::{
    engine::{Answer, Level, Request, Task},
    game::{Action, Seat, Step},
    message,
    message::Message,
    opponents::Failure,
    rules::{Move, Side},
    session::{Effect, Mode, Thought},
};

/// An instant reply would land together with the person's own stone and be easy to miss.
const REPLY_PAUSE: Duration = Duration::from_millis(450);
const DEALING_PAUSE: Duration = Duration::from_millis(200);

impl Play {
    pub(in crate::session) fn ask_for_move(&mut self) {
        let Some(task) = Task::of(&self.game).filter(|_| self.awaited.is_none()) else { return };
        let least_time = match self.mode() {
            _ if self.paused => Duration::ZERO,
            Mode::Watch => self.preferences.pace,
            _ if matches!(self.game.step(), Some(Step::Offer { .. })) => DEALING_PAUSE,
            _ => REPLY_PAUSE,
        };
        match self.game.side_to_act() {
            None => self.think(task, Level::STAND_IN, None, DEALING_PAUSE),
            Some(side) if self.is_person(side) => {}
            Some(side) => self.ask_player(side, task, least_time),
        }
    }

    pub(in crate::session) fn ask_for_hint(&mut self) {
        if let Some(task) = Task::of(&self.game) {
            self.think(task, Level::HINT, None, Duration::ZERO);
        }
    }

    pub(in crate::session) fn hurry(&mut self) {
        self.effects.push(Effect::Hurry);
        self.note_help(Help::Hurry);
    }

    /// `None` stands for a search that failed.
    pub(in crate::session) fn receive(&mut self, answer: Option<Result<Answer, Failure>>) {
        self.awaited = None;
        if matches!(self.draw_offer, Some(DrawOffer::Open(side)) if !self.is_person(side.other())) {
            return self.answer(answer == Some(Ok(Answer::Draw { accepted: true })));
        }
        let given = answer.as_ref().and_then(|answer| answer.as_ref().ok()).copied();
        let action = given.and_then(Answer::action).filter(|&action| self.is_sound(action));
        match (action, answer) {
            (Some(action), _) if self.is_others_turn() => {
                self.act(self.game.seat_to_act(), action);
            }
            (Some(_), _) => {
                self.hint = given;
                self.effects.push(Effect::Hinted);
                self.note_help(Help::Hint);
            }
            _ if !self.is_others_turn() => {
                self.effects.push(Effect::Refused(message!("The computer failed to find a hint")));
            }
            (_, Some(Err(Failure::Forfeit(reason)))) => {
                self.game.forfeit(reason);
                self.advanced();
            }
            (_, Some(Err(Failure::CannotStart(cause)))) => self.give_up(cause),
            _ => self.give_up(message!(
                "The computer failed to find a move. Resume to let it try again."
            )),
        }
    }

    pub(super) fn ask_about_draw(&mut self, side: Side) {
        self.ask_player(side, Task::WeighDraw(side), REPLY_PAUSE);
    }

    pub(super) fn stop_thinking(&mut self) {
        (self.hint, self.draw_offer) = (None, None);
        if self.awaited.take().is_some() {
            self.effects.push(Effect::CancelThinking);
        }
    }

    fn ask_player(&mut self, side: Side, task: Task, least_time: Duration) {
        let seat = self.game.seats.seat(side);
        let player = &self.game.seats[seat];
        let level = player.level().and_then(|id| id.parse().ok());
        let engine = player.engine().map(|name| (seat, name.to_owned()));
        self.think(task, level.unwrap_or(Level::STAND_IN), engine, least_time);
    }

    fn think(
        &mut self,
        task: Task,
        level: Level,
        engine: Option<(Seat, String)>,
        least_time: Duration,
    ) {
        let time_left = self.game.side_to_act().and_then(|side| self.game.time_left(side));
        let allowance =
            self.game.time_control.zip(time_left).map(|(control, left)| control.allowance(left));
        // All the offers are one turn.
        let allowance = match self.game.step() {
            Some(Step::Offer { left }) => allowance.map(|time| time / left.into()),
            _ => allowance,
        };
        let clock = self.game.side_to_act().and_then(|side| self.game.match_clock(side));
        let least_time = allowance.map_or(least_time, |limit| least_time.min(limit / 2));
        let time_limit = allowance.or(engine.as_ref().map(|_| self.preferences.engine_time));
        let (position, opening) = (self.game.position().clone(), self.game.course().rule());
        let request = Request { position, level, seed: self.rng.random(), time_limit };
        let ticket = *self.awaited.insert(self.last_ticket.renew());
        let thought = Thought { ticket, task, request, opening, clock, engine, least_time };
        self.effects.push(Effect::Think(thought));
    }

    /// The rules allow a foul, but from the computer it can only be a fault.
    fn is_sound(&self, action: Action) -> bool {
        let is_foul = |point| self.game.position().foul_at(point).is_some();
        self.game.check(self.game.seat_to_act(), action).is_ok()
            && !matches!(action, Action::Move(Move::Place(point)) if is_foul(point))
    }

    /// Asking again at once could fail for ever.
    fn give_up(&mut self, reason: Message) {
        self.pause();
        self.effects.push(Effect::Refused(reason));
    }
}
