//! What the explorer asks the database, and what comes back.

use wuzi_core::{
    game::Game,
    library::database::{Database, Exploration, Filter, Result},
    message,
    message::{printable, shorten},
    players::Roster,
    rules::Position,
};

use crate::app::{
    controller::database::with_present_names, platform::language::translate,
    widgets::names::pairing,
};

const LISTED_GAMES: usize = 20;

#[derive(Clone, PartialEq)]
pub struct Inquiry {
    pub shown: Position,
    /// The end of the game's main line.
    pub end: Position,
    pub filter: Filter,
}

pub struct Findings {
    pub exploration: Exploration,
    /// The id of each, and two lines about it.
    pub games: Vec<(i64, [String; 2])>,
    /// How many of the game's moves others have played too.
    pub known_moves: Option<usize>,
}

impl Inquiry {
    /// Finding where the game leaves known paths is the slow part, so it is taken from `known` if
    /// that is given.
    pub fn answer(
        &self,
        database: &Database,
        known: Option<usize>,
        roster: &Roster,
    ) -> Result<Findings> {
        let mut games = Vec::new();
        for id in database.games_at(&self.shown, &self.filter, LISTED_GAMES)? {
            let game = with_present_names(database.outline(id)?, roster).game;
            games.extend(game.map(|game| (id, lines(&game))));
        }
        Ok(Findings {
            exploration: database.explore(&self.shown, &self.filter)?,
            games,
            known_moves: match known {
                None => database.known_moves(&self.end, &self.filter)?,
                known => known,
            },
        })
    }
}

fn lines(game: &Game) -> [String; 2] {
    let result = game.outcome().map_or(message!("No result"), |it| it.headline());
    let details = [game.day(), game.event.as_deref()].into_iter().flatten();
    let details =
        [translate(&result)].into_iter().chain(details.map(|it| printable(&shorten(it, 40))));
    [translate(&pairing(game)), details.collect::<Vec<_>>().join(" · ")]
}
