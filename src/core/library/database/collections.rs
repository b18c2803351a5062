//! The imported collections, each as a whole.

use std::{
    io::{BufWriter, Write},
    path::Path,
};

use rusqlite::{Connection, OptionalExtension, TransactionBehavior};

use super::{Database, Result, list::stored_game};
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
             (SELECT collection AS id, count(*) AS games FROM games GROUP BY collection) USING (id)
             ORDER BY name COLLATE nocase",
        )?;
        let rows =
            query.query_map([], |row| Ok(Holding { name: row.get(0)?, games: row.get(1)? }))?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    pub fn remove(&mut self, collection: &str) -> Result<()> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let id = id_of(&transaction, collection)?;
        for statement in [
            "DELETE FROM positions WHERE game IN (SELECT id FROM games WHERE collection = ?)",
            "DELETE FROM records WHERE game IN (SELECT id FROM games WHERE collection = ?)",
            "DELETE FROM games WHERE collection = ?",
            "DELETE FROM collections WHERE id = ?",
        ] {
            transaction.execute(statement, [id])?;
        }
        retally(&transaction)?;
        Ok(transaction.commit()?)
    }

    /// Writes one SGF collection, in the order in which the games came in.
    pub fn export(&self, collection: &str, path: &Path) -> Result<()> {
        let mut query = self.connection.prepare(
            "SELECT text, guess FROM games JOIN records ON game = id WHERE collection = ? ORDER BY id",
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
                    false => Format::Sgf.write(&stored_game(&text, guess)?)?.bytes,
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

pub fn retally(connection: &Connection) -> Result<()> {
    Ok(connection.execute_batch(&format!(
        "DELETE FROM tallies;
         INSERT INTO tallies SELECT key, next, day / 10000, result, count(*)
         FROM (SELECT key FROM positions WHERE +game > 0 GROUP BY key HAVING count(*) >= {TALLIED})
         CROSS JOIN positions USING (key) CROSS JOIN games ON id = game
         WHERE game > 0 GROUP BY 1, 2, 3, 4"
    ))?)
}
