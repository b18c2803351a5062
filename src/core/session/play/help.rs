//! Help in a game: who may have it, and what it does to the ratings.

use std::mem;

use super::Play;
use crate::{
    message,
    message::Message,
    session::{Effect, Preferences},
};

/// What makes a game unrated as it goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    Undo,
    Hint,
    Coach,
    Variation,
    Hurry,
    /// It was opened, and so can be played on from any number of times.
    Record,
}

impl Play {
    /// Why the game is not rated, if help is the cause.
    pub fn why_unrated(&self) -> Option<Message> {
        (!self.game.is_rated).then(|| match self.first_help {
            Some(Help::Undo) => message!("Unrated: a move was taken back"),
            Some(Help::Hint) => message!("Unrated: a hint was used"),
            Some(Help::Coach) => message!("Unrated: the coach helped"),
            Some(Help::Variation) => message!("Unrated: other moves were tried out"),
            Some(Help::Hurry) => message!("Unrated: the computer was hurried"),
            Some(Help::Record) => message!("Unrated: the game was reopened"),
            None => message!("Unrated: it was played with help"),
        })
    }

    /// Whether the coach is there for whoever has to act. `None` unless the game keeps it for one
    /// player.
    pub fn has_own_coach(&self) -> Option<bool> {
        let is_kept = self.game.seats.players.iter().any(|player| player.odds.is_coached);
        let side = self.game.side_to_act().filter(|_| is_kept)?;
        Some(self.game.seats.player(side).odds.is_coached)
    }

    /// The preferences as they hold on this turn.
    pub(in crate::session) fn coaching(&self) -> Preferences {
        let own = |is_on| Preferences { show_threats: is_on, warn: is_on, ..self.preferences };
        let is_barred = (!self.permits().help).then_some(false);
        is_barred.or(self.has_own_coach()).map_or(self.preferences, own)
    }

    /// Follows help that is only help while the game goes on.
    pub(in crate::session) fn note_help(&mut self, help: Help) {
        if self.game.outcome().is_none() {
            self.unrate(help);
        }
    }

    pub(super) fn unrate(&mut self, help: Help) {
        if mem::take(&mut self.game.is_rated) {
            self.first_help = Some(help);
            self.effects.push(Effect::Changed);
        }
    }
}
