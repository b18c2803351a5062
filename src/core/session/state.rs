//! The questions that the window asks in order to draw a session.

use std::time::Duration;

use super::{Mode, Session, Terms, Ticket};
use crate::{
    engine::Level,
    game::Game,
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
        self.mode
    }

    /// The terms of another game like this one.
    pub fn terms(&self) -> Terms {
        let position = self.game.position();
        Terms {
            mode: self.mode,
            rule: position.rule(),
            size: position.size(),
            time_control: self.game.time_control,
        }
    }

    /// The colour of the stone that a click would place.
    pub fn placing_side(&self) -> Option<Side> {
        let to_move = if self.is_exploring() {
            self.shown_position().to_move()
        } else {
            self.person_to_move()
        };
        self.setting_up.or(to_move)
    }

    /// The side of the person whose turn it is in the game.
    pub fn person_to_move(&self) -> Option<Side> {
        self.game.to_move().filter(|&side| !self.paused && self.is_person(side))
    }

    /// Whether a person plays this side.
    pub fn is_person(&self, side: Side) -> bool {
        self.mode.level(side).is_none()
    }

    pub fn level_to_move(&self) -> Option<Level> {
        self.mode.level(self.game.to_move()?)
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
        self.hint.filter(|_| self.view.is_none())
    }

    pub fn is_paused(&self) -> bool {
        self.paused && self.game.to_move().is_some()
    }

    /// Nobody may study the position while their clock stands still.
    pub fn is_board_hidden(&self) -> bool {
        self.is_paused() && self.game.time_control.is_some() && !self.mode.is_watch()
    }

    /// The time left on the clock that is running, as of the last command.
    pub fn running_clock(&self) -> Option<Duration> {
        self.charged_until.and(self.game.time_left(self.game.to_move()?))
    }

    /// Against the computer the person may resign at any time; between two people, whoever is to move.
    pub fn resigning_side(&self) -> Option<Side> {
        let to_move = self.game.to_move().filter(|_| self.setting_up.is_none())?;
        match self.mode {
            Mode::TwoPlayers => Some(to_move),
            Mode::Computer { person, .. } => Some(person),
            Mode::Watch { .. } => None,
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
        let goes_on = self.game.time_control.is_some() || self.mode.is_watch();
        goes_on && !self.paused && self.game.to_move().is_some()
    }

    pub fn can_step(&self) -> bool {
        self.mode.is_watch() && self.is_paused()
    }

    pub fn can_hint(&self) -> bool {
        let is_at_play = self.view.is_none() && self.setting_up.is_none();
        is_at_play && self.person_to_move().is_some() && self.awaited.is_none()
    }
}
