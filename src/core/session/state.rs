//! The questions that the window asks in order to draw a session.

use std::time::Duration;

use super::{Mode, Session, Ticket};
use crate::{
    engine::Answer,
    game::{Choice, Game, Step},
    rules::{Point, Side},
};

impl Session {
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Tells this game from the others that the session has held.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    pub fn is_unarchived(&self) -> bool {
        self.unarchived
    }

    pub fn mode(&self) -> Mode {
        Mode::of(&self.game.seats)
    }

    /// The colour of the stone that a click would place.
    pub fn placing_side(&self) -> Option<Side> {
        let to_move = if self.is_exploring() {
            self.shown_position().to_move()
        } else {
            self.person_to_move().and(self.game.to_move())
        };
        self.setting_up.or(to_move)
    }

    /// The side of the person whose turn it is in the game.
    pub fn person_to_move(&self) -> Option<Side> {
        self.game.side_to_act().filter(|&side| !self.paused && self.is_person(side))
    }

    /// Whether a person plays this side.
    pub fn is_person(&self, side: Side) -> bool {
        self.game.seats.player(side).is_person()
    }

    /// It is also the computer's turn while it lays a balanced start.
    pub fn is_computers_turn(&self) -> bool {
        self.game.to_move().is_some()
            && !self.game.side_to_act().is_some_and(|it| self.is_person(it))
    }

    /// Whether the opening rule waits for a person's choice.
    pub fn can_choose(&self) -> bool {
        self.person_to_move().is_some() && matches!(self.game.step(), Some(Step::Choose { .. }))
    }

    /// The points that the opening rule keeps the next stone from.
    pub fn barred(&self) -> impl Iterator<Item = Point> {
        let (step, position) =
            (self.game.step().filter(|_| self.view.is_none()), self.game.position());
        let is_barred =
            move |&point: &Point| step.is_some_and(|it| it.bars(point, position.size()));
        position.size().points().filter(is_barred)
    }

    /// Whether playing at this point would place a stone.
    pub fn accepts(&self, point: Point) -> bool {
        self.placing_side().is_some() && self.check(point).is_ok()
    }

    /// The request that the computer is working on.
    pub fn awaited(&self) -> Option<Ticket> {
        self.awaited
    }

    pub fn hint(&self) -> Option<Point> {
        match self.hint.filter(|_| self.view.is_none())? {
            Answer::Move(played) => played.point(),
            _ => None,
        }
    }

    pub fn hinted_choice(&self) -> Option<Choice> {
        match self.hint? {
            Answer::Choice(choice) => Some(choice),
            _ => None,
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused && self.game.to_move().is_some()
    }

    /// Nobody may study the position while their clock stands still.
    pub fn is_board_hidden(&self) -> bool {
        self.is_paused() && self.game.time_control.is_some() && !self.mode().is_watch()
    }

    /// The time left on the clock that is running, as of the last command.
    pub fn running_clock(&self) -> Option<Duration> {
        self.charged_until.and(self.game.time_left(self.game.side_to_act()?))
    }

    /// Against the computer the person may resign at any time; between two people, whoever is to move.
    pub fn resigning_side(&self) -> Option<Side> {
        let is_on = self.setting_up.is_none() && self.game.has_begun();
        let to_move = self.game.side_to_act().filter(|_| is_on)?;
        match self.mode() {
            Mode::TwoPlayers => Some(to_move),
            Mode::Computer { person } => Some(person),
            Mode::Watch => None,
        }
    }

    pub fn can_undo(&self) -> bool {
        (self.game.can_undo() || self.can_undo_edit()) && !self.is_board_hidden()
    }

    pub fn can_redo(&self) -> bool {
        self.game.can_redo() && !self.is_board_hidden()
    }

    /// Only clocks and watched games go on by themselves.
    pub fn can_pause(&self) -> bool {
        let goes_on = self.game.time_control.is_some() || self.mode().is_watch();
        goes_on && !self.paused && self.game.to_move().is_some()
    }

    pub fn can_step(&self) -> bool {
        self.mode().is_watch() && self.is_paused()
    }

    pub fn can_hint(&self) -> bool {
        let is_at_play = self.view.is_none() && self.setting_up.is_none();
        is_at_play && self.person_to_move().is_some() && self.awaited.is_none()
    }
}
