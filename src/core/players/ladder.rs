//! The levels as a ladder to climb.

use super::Roster;
use crate::{
    engine::Level,
    game::{Game, PlayerKind},
    rules::Side,
};

impl Roster {
    /// Whom to play after a game against a level: the next one up after a win, and after a loss the
    /// one below, unless that has been beaten already. Auto picks for itself.
    pub fn next_opponent(&self, game: &Game) -> Option<Level> {
        let winner = game.outcome().filter(|_| game.is_counted)?.winner()?;
        let person = Side::BOTH.into_iter().find(|&side| game.seats.player(side).is_person())?;
        let PlayerKind::Level { id, is_auto: false } = &game.seats.player(person.other()).kind
        else {
            return None;
        };
        let rung = id.parse::<Level>().ok()?.number();
        let (below, above) = (Level::ALL[..rung - 1].last(), Level::ALL.get(rung));
        let results = self.results(game.seats.player(person).profile());
        if winner == person { above } else { below.filter(|&&it| !results.has_beaten(it)) }.copied()
    }
}
