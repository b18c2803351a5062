//! Asking the computer for its turn, a hint or its word on a draw, and taking its reply.

use std::time::Duration;

use rand::Rng;

use super::{DrawOffer, Effect, Session, Thought};
use crate::{
    engine::{Answer, Level, Request, Task},
    game::{Seat, Step},
    message,
    message::Message,
    opponents::Failure,
    rules::{Move, Side},
};

/// An instant reply would land together with the person's own stone and be easy to miss.
pub(super) const REPLY_PAUSE: Duration = Duration::from_millis(450);
const DEALING_PAUSE: Duration = Duration::from_millis(200);

impl Session {
    pub(super) fn stop_thinking(&mut self) {
        (self.hint, self.draw_offer) = (None, None);
        if self.awaited.take().is_some() {
            self.effects.push(Effect::CancelThinking);
        }
    }

    pub(super) fn ask_for_move(&mut self) {
        let Some(step) = self.game.step().filter(|_| self.awaited.is_none()) else { return };
        let least_time = match (self.paused, self.mode().is_watch()) {
            (true, _) => Duration::ZERO,
            (false, true) => self.preferences.pace,
            (false, false) => REPLY_PAUSE,
        };
        match self.game.side_to_act() {
            None => self.think(Task::Take(step), Level::STAND_IN, None, DEALING_PAUSE),
            Some(side) if self.is_person(side) => {}
            Some(side) => self.ask_player(side, Task::Take(step), least_time),
        }
    }

    pub(super) fn ask_for_hint(&mut self) {
        if let Some(step) = self.game.step() {
            self.think(Task::Take(step), Level::HINT, None, Duration::ZERO);
        }
    }

    pub(super) fn ask_player(&mut self, side: Side, task: Task, least_time: Duration) {
        let player = self.game.seats.player(side);
        let level = player.level.as_deref().and_then(|id| id.parse().ok());
        let engine = player.engine.clone().map(|name| (self.game.seats.seat(side), name));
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
        let least_time = allowance.map_or(least_time, |limit| least_time.min(limit / 2));
        let time_limit = allowance.or(engine.as_ref().map(|_| self.preferences.engine_time));
        let position = self.game.position().clone();
        let request = Request { position, level, seed: self.rng.random(), time_limit };
        let ticket = *self.awaited.insert(self.last_ticket.renew());
        self.effects.push(Effect::Think(Thought { ticket, task, request, engine, least_time }));
    }

    pub(super) fn receive(&mut self, answer: Option<Result<Answer, Failure>>) {
        self.awaited = None;
        if self.is_computer_weighing_draw() {
            return self.answer_draw(answer == Some(Ok(Answer::Draw { accepted: true })));
        }
        let answer = answer.filter(|answer| answer.as_ref().ok().is_none_or(|&it| self.fits(it)));
        match (answer, self.is_computers_turn()) {
            (Some(Ok(answer)), false) => {
                self.hint = Some(answer);
                self.effects.push(Effect::Hinted);
                self.unrate();
            }
            (_, false) => {
                self.effects.push(Effect::Refused(message!("The computer failed to find a hint")));
            }
            (Some(Ok(Answer::Move(played))), true) => self.play(played),
            (Some(Ok(Answer::Choice(choice))), true) => self.choose(choice),
            (Some(Err(Failure::Forfeit(reason))), true) => {
                self.game.forfeit(reason);
                self.advanced();
            }
            (Some(Err(Failure::CannotStart(cause))), true) => self.give_up(cause),
            (_, true) => self.give_up(message!(
                "The computer failed to find a move. Resume to let it try again."
            )),
        }
    }

    fn is_computer_weighing_draw(&self) -> bool {
        matches!(self.draw_offer, Some(DrawOffer::Open(side)) if !self.is_person(side.other()))
    }

    fn fits(&self, answer: Answer) -> bool {
        let position = self.game.position();
        match (answer, self.game.step()) {
            (Answer::Choice(choice), Some(Step::Choose { options, .. })) => {
                options.contains(&choice)
            }
            (Answer::Move(Move::Place(point)), Some(step)) => {
                step.objection(point, position.size()).is_none()
                    && position.legal_points().any(|legal| legal == point)
            }
            _ => false,
        }
    }

    /// Asking again at once could fail for ever.
    fn give_up(&mut self, reason: Message) {
        self.pause();
        self.effects.push(Effect::Refused(reason));
    }
}
