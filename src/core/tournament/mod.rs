//! All play all: who meets whom, what came of it, and the table.

mod entry;
mod export;
mod fixture;
mod schedule;
mod standings;

use std::{collections::BTreeMap, ops::Not, time::Duration};

pub use entry::{Entry, Score};
pub use fixture::Fixture;
pub use schedule::{Pairing, Schedule};
use serde::{Deserialize, Serialize};
pub use standings::Standing;

use crate::{
    engine::Level,
    formats::Stored,
    game::{Game, Player},
    message,
    message::Message,
    players::Roster,
    rules::{Position, Rule, Size},
};

pub const MOST_ENTRANTS: usize = 64;
pub const MOST_GAMES_PER_PAIR: usize = 100_000;

/// Its games are known by their numbers in the [`Schedule`], and its entrants by their indices.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tournament {
    /// The name of its file, where it has one of Wuzi's own.
    #[serde(skip)]
    pub id: String,
    #[serde(default)]
    pub name: String,
    #[serde(rename = "players")]
    entrants: Vec<Player>,
    games_per_pair: usize,
    move_ms: u64,
    #[serde(with = "entry::as_record")]
    terms: Game,
    /// Whether the games between computers wait.
    #[serde(default, rename = "paused", skip_serializing_if = "Not::not")]
    pub is_paused: bool,
    #[serde(default)]
    results: BTreeMap<usize, Entry>,
}

/// With no entrants, and so no games.
impl Default for Tournament {
    fn default() -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            entrants: Vec::new(),
            games_per_pair: 1,
            move_ms: 0,
            terms: Game::new(Position::new(Rule::default(), Size::default())),
            is_paused: false,
            results: BTreeMap::new(),
        }
    }
}

impl Stored for Tournament {
    const FORMAT: &str = "wuzi-tournament";
    const VERSION: u64 = 1;

    fn flaw(&self) -> Option<&'static str> {
        let mut levels = self.entrants.iter().filter_map(Player::level);
        if check_entrants(self.entrants.len()).is_err()
            || levels.any(|id| id.parse::<Level>().is_err())
        {
            Some("players")
        } else if !(1..=MOST_GAMES_PER_PAIR).contains(&self.games_per_pair) {
            Some("games_per_pair")
        } else if self.terms.has_begun() || self.terms.is_study() || self.terms.step().is_none() {
            Some("terms")
        } else if self.results.keys().any(|&number| number >= self.schedule().game_count()) {
            Some("results")
        } else {
            None
        }
    }
}

pub fn check_entrants(count: usize) -> Result<(), Message> {
    (2..=MOST_ENTRANTS).contains(&count).then_some(()).ok_or_else(|| {
        message!("A tournament takes from 2 to {most} players", most = MOST_ENTRANTS)
    })
}

impl Tournament {
    /// `terms` is a game before its first stone, which gives the rule, size, opening, clock and
    /// date. Between computers each move takes at most `move_time`, and no clock runs.
    pub fn new(
        name: &str,
        entrants: Vec<Player>,
        games_per_pair: usize,
        terms: Game,
        move_time: Duration,
    ) -> Result<Self, Message> {
        check_entrants(entrants.len())?;
        let (name, move_ms) = (name.to_owned(), move_time.as_millis() as u64);
        let games_per_pair = games_per_pair.clamp(1, MOST_GAMES_PER_PAIR);
        Ok(Self { name, entrants, games_per_pair, move_ms, terms, ..Self::default() })
    }

    pub fn entrants(&self) -> &[Player] {
        &self.entrants
    }

    pub fn terms(&self) -> &Game {
        &self.terms
    }

    pub fn move_time(&self) -> Duration {
        Duration::from_millis(self.move_ms)
    }

    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.entrants.len(), self.games_per_pair)
    }

    /// Whether the two differ in nothing but their results.
    pub fn is_same_event(&self, other: &Self) -> bool {
        (&self.name, &self.entrants, &self.terms) == (&other.name, &other.entrants, &other.terms)
            && (self.games_per_pair, self.move_ms) == (other.games_per_pair, other.move_ms)
    }

    /// Gives the entrants the names that their profiles have now.
    pub fn rename(&mut self, roster: &Roster) {
        self.entrants.iter_mut().for_each(|entrant| roster.update_name(entrant));
    }

    /// Those of a game, by seat.
    pub fn players(&self, number: usize) -> [&Player; 2] {
        self.schedule().pairing(number).seats.map(|entrant| &self.entrants[entrant])
    }

    pub fn is_between_computers(&self, number: usize) -> bool {
        !self.players(number).into_iter().any(Player::is_person)
    }

    pub fn result(&self, number: usize) -> Option<&Entry> {
        self.results.get(&number)
    }

    pub fn result_count(&self) -> usize {
        self.results.len()
    }

    /// The games that have no result, in order.
    pub fn pending(&self) -> impl Iterator<Item = usize> {
        (0..self.schedule().game_count()).filter(|number| !self.results.contains_key(number))
    }

    pub fn next_between_computers(&self) -> Option<usize> {
        self.pending().find(|&number| self.is_between_computers(number))
    }

    /// Only a game's first result counts, so entering one again does no harm.
    pub fn enter(&mut self, number: usize, entry: Entry) {
        if number < self.schedule().game_count() {
            self.results.entry(number).or_insert(entry);
        }
    }

    /// Takes the place of any other result, and so of a played game's moves.
    pub fn type_in(&mut self, number: usize, score: Option<Score>) {
        if self.result(number).map(|entry| entry.score) != score {
            self.results.remove(&number);
            score.inspect(|&score| self.enter(number, Entry::typed(score)));
        }
    }

    pub fn new_game(&self, number: usize, date: Option<String>) -> Game {
        let mut game = self.terms.clone();
        game.date = date;
        game.time_control.take_if(|_| self.is_between_computers(number));
        game.is_rated = game.shows_strength() && !self.is_between_computers(number);
        self.label(&mut game, number);
        game
    }

    /// Gives a game the players, event and round of the one with this number.
    pub fn label(&self, game: &mut Game, number: usize) {
        game.seats.players = self.players(number).map(Player::clone);
        game.event = Some(self.name.clone()).filter(|name| !name.is_empty());
        game.round = Some((self.schedule().pairing(number).round + 1).to_string());
        if !self.id.is_empty() {
            Fixture { tournament: self.id.clone(), number }.mark(game);
        }
    }

    /// `None` unless it was played here.
    pub fn played_game(&self, number: usize) -> Option<Result<Game, Message>> {
        let game = self.result(number)?.game()?;
        Some(game.map(|mut game| {
            self.label(&mut game, number);
            // Whatever is then done with it on the board, it has had its result.
            game.is_counted = true;
            game
        }))
    }
}

#[cfg(test)]
mod tests;
