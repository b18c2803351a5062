//! How a game in play stands, and what its players can do now.

use std::time::Duration;

use super::{DrawOffer, Play};
use crate::{
    engine::{Answer, Level},
    game::{Game, Seat, Step},
    online::Matter,
    rules::{Position, Side},
    session::{Mode, Pausing, Permits},
    ticket::Ticket,
};

impl Play {
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn mode(&self) -> Mode {
        Mode::of(&self.game.seats)
    }

    pub fn permits(&self) -> Permits {
        Permits::of(&self.game)
    }

    /// The side of the person whose turn it is.
    pub fn person_to_move(&self) -> Option<Side> {
        let goes_on = !self.paused && !self.game.is_study();
        self.game.side_to_act().filter(|&side| goes_on && self.is_person(side))
    }

    /// Whether a person plays this side.
    pub fn is_person(&self, side: Side) -> bool {
        self.game.seats.player(side).is_person()
    }

    /// Whether the game waits for the computer or a friend, or for the stones of a balanced start.
    pub fn is_others_turn(&self) -> bool {
        self.game.to_move().is_some()
            && !self.game.side_to_act().is_some_and(|side| self.is_person(side))
    }

    /// The seat of the person whom the opening rule asks for a choice.
    pub fn choosing_seat(&self) -> Option<Seat> {
        let is_asked = self.game.step().is_some_and(Step::is_question);
        self.person_to_move().filter(|_| is_asked).map(|side| self.game.seats.seat(side))
    }

    /// The request that the computer is working on.
    pub fn awaited(&self) -> Option<Ticket> {
        self.awaited
    }

    /// The position that Sage can think about, while a person does and has asked for no hint.
    pub(in crate::session) fn to_ponder(&self) -> Option<&Position> {
        let opponent = self.game.seats.player(self.person_to_move()?.other());
        let is_idle = self.awaited.is_none() && self.game.step() == Some(Step::Move);
        (is_idle && opponent.level() == Some(Level::Sage.id())).then(|| self.game.position())
    }

    pub fn hint(&self) -> Option<Answer> {
        self.hint
    }

    pub fn draw_offer(&self) -> Option<DrawOffer> {
        self.draw_offer
    }

    /// Whether an offer waits for a person's answer.
    pub fn can_answer(&self) -> bool {
        matches!(self.draw_offer, Some(DrawOffer::Open(side)) if self.is_person(side.other()))
            || self.friends_question().is_some()
    }

    /// A rematch is taken up by asking for one too, and declined by leaving.
    pub fn friends_question(&self) -> Option<Matter> {
        self.footing()?.question.filter(|&matter| matter != Matter::Rematch)
    }

    pub fn is_paused(&self) -> bool {
        self.paused && self.game.to_move().is_some()
    }

    pub fn is_board_hidden(&self) -> bool {
        use Pausing::{HidesBoard, UntilInTouch};
        self.is_paused()
            && matches!(self.permits().pause, HidesBoard | UntilInTouch { hides_board: true })
    }

    pub fn can_pause(&self) -> bool {
        matches!(self.permits().pause, Pausing::HidesBoard | Pausing::InView) && self.goes_on()
    }

    /// A game with a friend is resumed by going online.
    pub fn can_resume(&self) -> bool {
        self.link().map_or(self.is_paused(), |link| !link.is_online())
    }

    pub(super) fn goes_on(&self) -> bool {
        !self.paused && self.game.to_move().is_some()
    }

    pub fn can_step(&self) -> bool {
        self.is_paused() && self.permits().pause == Pausing::InView
    }

    /// Another engine cannot be asked to stop and still move.
    pub fn can_hurry(&self) -> bool {
        let is_level = |side| self.game.seats.player(side).level().is_some();
        self.awaited.is_some() && self.game.side_to_act().is_some_and(is_level)
    }

    pub fn can_redo(&self) -> bool {
        let is_free = self.link.is_none() && !self.is_board_hidden() && !self.game.is_study();
        is_free && self.game.can_redo()
    }

    /// The time left on the clock that is running, as of the last command.
    pub fn running_clock(&self) -> Option<Duration> {
        self.charged_until.and(self.game.time_left(self.game.side_to_act()?))
    }

    /// Whether the clock of somebody at this computer is running.
    pub fn times_person(&self) -> bool {
        self.running_clock().and(self.person_to_move()).is_some()
    }

    pub(in crate::session) fn revision(&self) -> u64 {
        self.revision
    }
}
