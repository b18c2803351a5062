//! Lists of games.

use std::{ops::Range, path::PathBuf};

use rusqlite::params_from_iter;

use super::{Database, Filter, Result, Who, filter::Condition, own::path_of};
use crate::{
    formats::{self, Assumed},
    game::Game,
    message,
    message::Message,
    rules::Side,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sorting {
    /// The player's own games first, as they were played.
    #[default]
    Newest,
    Oldest,
    Black,
    White,
    Longest,
    Shortest,
}

#[derive(Clone, Debug)]
pub struct Listed {
    pub id: i64,
    /// Only the player's own games have one.
    pub file: Option<PathBuf>,
    pub game: std::result::Result<Game, Message>,
}

impl Sorting {
    pub const ALL: [Self; 6] =
        [Self::Newest, Self::Oldest, Self::Black, Self::White, Self::Longest, Self::Shortest];

    pub fn name(self) -> Message {
        match self {
            Self::Newest => message!("Newest First"),
            Self::Oldest => message!("Oldest First"),
            Self::Black => message!("Black’s Name"),
            Self::White => message!("White’s Name"),
            Self::Longest => message!("Longest First"),
            Self::Shortest => message!("Shortest First"),
        }
    }

    fn sql(self) -> &'static str {
        match self {
            Self::Newest => "filed DESC, day DESC, id DESC",
            Self::Oldest => "day = 0, day, filed, id",
            Self::Black => "black_words = '', black_words, day DESC, id",
            Self::White => "white_words = '', white_words, day DESC, id",
            Self::Longest => "length DESC, id",
            Self::Shortest => "length, id",
        }
    }
}

impl Database {
    pub fn count(&self, filter: &Filter) -> Result<usize> {
        let Condition { sql, values } = filter.condition();
        let query = format!("SELECT count(*) FROM games WHERE {sql}");
        Ok(self.connection.query_row(&query, params_from_iter(values), |row| row.get(0))?)
    }

    /// The ids of the games at these places of the list.
    pub fn find(&self, filter: &Filter, order: Sorting, places: Range<usize>) -> Result<Vec<i64>> {
        let Condition { sql, values } = filter.condition();
        let (order, count, first) =
            (order.sql(), places.len().min(u32::MAX as usize), places.start);
        // Following the index of the order to a few matches is far slower than reading the table.
        let index = if *filter == Filter::default() { "" } else { "NOT INDEXED" };
        let query = format!(
            "SELECT id FROM games {index} WHERE {sql} ORDER BY {order} LIMIT {count} OFFSET {first}"
        );
        self.rows(&query, values, |row| row.get(0))
    }

    pub fn game(&self, id: i64) -> Result<Listed> {
        let file = self.file_of(id)?;
        let game = match &file {
            Some(file) => formats::load(file, Assumed::default()).map(|opened| opened.game),
            None => {
                let query = "SELECT CAST(text AS BLOB), guess FROM records WHERE game = ?";
                let mut found: Vec<(Vec<u8>, _)> =
                    self.rows(query, vec![id.into()], |row| row.try_into())?;
                let found = found.pop().ok_or(message!("The game is no longer in the database"));
                found.and_then(|(text, guess)| stored_game(&text, guess))
            }
        };
        Ok(Listed { id, file, game })
    }

    /// The same for a list, with no more of a library than its main line.
    pub fn outline(&self, id: i64) -> Result<Listed> {
        let query = "SELECT CAST(outline AS BLOB) FROM games WHERE id = ? AND outline NOT NULL";
        match self.rows(query, vec![id.into()], |row| row.get::<_, Vec<u8>>(0))?.pop() {
            Some(text) => {
                Ok(Listed { id, file: self.file_of(id)?, game: stored_game(&text, None) })
            }
            None => self.game(id),
        }
    }

    fn file_of(&self, id: i64) -> Result<Option<PathBuf>> {
        let query = "SELECT name FROM own_files WHERE game = ?";
        let name = self.rows(query, vec![id.into()], |row| row.get::<_, Vec<u8>>(0))?.pop();
        Ok(self.own_folder.as_ref().zip(name).map(|(folder, name)| path_of(folder, &name)))
    }

    /// The names that have the text's words in them, each with its games, the most first. The
    /// profiles and levels of own games are left out, since they have pages of their own.
    pub fn players(&self, text: &str, most: usize) -> Result<Vec<(String, usize)>> {
        let who = Who::Matching(text.into(), Vec::new());
        let [black, white] = Side::BOTH.map(|side| who.condition(side));
        let query = format!(
            "SELECT name, count(*) FROM (SELECT black AS name FROM games WHERE {} AND black_id ISNULL
             UNION ALL SELECT white FROM games WHERE {} AND white_id ISNULL)
             WHERE name NOT NULL GROUP BY name ORDER BY 2 DESC, 1 LIMIT {most}",
            black.sql, white.sql
        );
        self.rows(&query, [black.values, white.values].concat(), |row| row.try_into())
    }

    pub(super) fn rows<T>(
        &self,
        query: &str,
        values: Vec<rusqlite::types::Value>,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut query = self.connection.prepare_cached(query)?;
        Ok(query.query_map(params_from_iter(values), read)?.collect::<rusqlite::Result<_>>()?)
    }
}

pub(super) fn stored_game(
    text: &[u8],
    guess: Option<String>,
) -> std::result::Result<Game, Message> {
    let rule = guess.as_deref().map(str::parse).transpose()?;
    let assumed = Assumed { rule, size: None, encoding: Some(encoding_rs::UTF_8) };
    let mut game = formats::read(text, assumed)?.game;
    game.rule_is_guessed |= guess.is_some();
    Ok(game)
}
