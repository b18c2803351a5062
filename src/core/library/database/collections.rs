//! The imported collections, each as a whole.

use std::{
    io::{BufWriter, Write},
    path::Path,
};

use rusqlite::{Connection, OptionalExtension};

use super::{Database, Filter, Result, Scope, list::stored_game};
use crate::{
    formats::{self, Format, explain},
    message,
    message::excerpt,
};

/// A position with this many imported games has a tally. Fewer are counted in a millisecond or two.
pub const TALLIED: usize = if cfg!(test) { 8 } else { 500 };

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holding {
    pub name: String,
    pub games: usize,
}

impl Database {
    /// By name.
    pub fn collections(&self) -> Result<Vec<Holding>> {
        let mut query = self.connection.prepare(
            "SELECT name, games FROM collections JOIN
             (SELECT collection AS id, count(*) AS games FROM members GROUP BY collection) USING (id)
             ORDER BY name COLLATE nocase",
        )?;
        let rows =
            query.query_map([], |row| Ok(Holding { name: row.get(0)?, games: row.get(1)? }))?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    /// Those of its games that another collection has too stay.
    pub fn remove(&mut self, collection: &str) -> Result<()> {
        let transaction = self.begin_writing(&|| false)?;
        let id = id_of(&transaction, collection)?;
        transaction.execute("DELETE FROM members WHERE collection = ?", [id])?;
        transaction.execute("DELETE FROM collections WHERE id = ?", [id])?;
        for (table, game) in [("positions", "game"), ("records", "game"), ("games", "id")] {
            let unheld = format!("+{game} > 0 AND {game} NOT IN (SELECT game FROM members)");
            transaction.execute(&format!("DELETE FROM {table} WHERE {unheld}"), [])?;
        }
        retally(&transaction)?;
        Ok(transaction.commit()?)
    }

    /// Refuses a filter that names a collection which is not there.
    pub fn check(&self, filter: &Filter) -> Result<()> {
        let Scope::Collection(name) = &filter.scope else { return Ok(()) };
        id_of(&self.connection, name).map(drop)
    }

    /// Writes one SGF collection, in the order in which the games came in.
    pub fn export(&self, collection: &str, path: &Path) -> Result<()> {
        let mut query = self.connection.prepare(
            "SELECT text, guess FROM members JOIN records USING (game) WHERE collection = ? ORDER BY game",
        )?;
        let mut rows = query.query([id_of(&self.connection, collection)?])?;
        Ok(formats::save_with(path, |file| {
            let mut file = BufWriter::new(file);
            let mut next = || -> Result<Option<(String, Option<String>)>> {
                Ok(rows.next()?.map(TryInto::try_into).transpose()?)
            };
            while let Some((text, guess)) = next()? {
                let sgf = match text.starts_with('(') {
                    true => text.into_bytes(),
                    false => Format::Sgf.write(&stored_game(text.as_bytes(), guess)?)?.bytes,
                };
                file.write_all(&sgf).map_err(explain)?;
            }
            file.flush().map_err(explain)
        })?)
    }
}

fn id_of(connection: &Connection, name: &str) -> Result<i64> {
    let query = "SELECT id FROM collections WHERE name = ?";
    let id = connection.query_row(query, [name], |row| row.get(0)).optional()?;
    Ok(id.ok_or_else(|| message!("There is no collection “{name}”", name = excerpt(name)))?)
}

/// Follows any change of the imported games. A study may have become a copy of one, or ceased to be.
pub fn retally(connection: &Connection) -> Result<()> {
    Ok(connection.execute_batch(&format!(
        "UPDATE own_files SET stamp = '' WHERE is_study;
         DELETE FROM tallies;
         INSERT INTO tallies SELECT key, next, day / 10000, result, count(*)
         FROM (SELECT key FROM positions WHERE +game > 0 GROUP BY key HAVING count(*) >= {TALLIED})
         CROSS JOIN positions USING (key) CROSS JOIN games ON id = game
         WHERE game > 0 GROUP BY 1, 2, 3, 4"
    ))?)
}
