//! The choices that make a new game, and those of the game that follows this one.

use super::Session;
use crate::{
    game::{OpeningRule, Seats, Series, TimeControl},
    rules::{Rule, Side, Size},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// The first seat has Black, or opens a game that has a choice of colour.
    pub seats: Seats,
    pub rule: Rule,
    pub size: Size,
    pub opening: OpeningRule,
    pub time_control: Option<TimeControl>,
}

impl Session {
    /// The terms of another game like this one, with a fresh score.
    pub fn terms(&self) -> Terms {
        self.terms_with(Series::default())
    }

    /// Somebody else's record has a result too, but it was not played here.
    pub fn can_rematch(&self) -> bool {
        self.game.is_counted && self.game.outcome().is_some()
    }

    /// The same players in each other's places, with the score so far.
    pub fn rematch(&self) -> Terms {
        let mut terms = self.terms_with(self.game.series());
        terms.seats.exchange();
        terms
    }

    fn terms_with(&self, series: Series) -> Terms {
        let (position, opening) = (self.game.position(), self.game.opening().rule());
        let mut seats = Seats { series, first_seat_side: Side::Black, ..self.game.seats.clone() };
        if self.game.seats.first_seat_side == Side::White && !opening.has_choice() {
            seats.exchange();
        }
        for stranger in seats.players.iter_mut().filter(|player| player.profile.is_none()) {
            stranger.name = None;
        }
        let time_control = self.game.time_control;
        Terms { seats, rule: position.rule(), size: position.size(), opening, time_control }
    }
}
