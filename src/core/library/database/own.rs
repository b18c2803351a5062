//! The index of the player's own games, which follows their files.

use std::{
    collections::HashMap,
    ffi::OsStr,
    fs,
    os::unix::{ffi::OsStrExt, fs::MetadataExt},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use rusqlite::{Connection, params};

use super::{
    Database, Error, Result,
    entry::{Indexed, Tables},
};
use crate::{
    formats::{self, Assumed, Format},
    game::Game,
    rules::PositionKey,
};

/// So many moves, with the players and the day, tell one game from another.
const TELLING_MOVES: usize = 20;
const BRIEF_WAIT: Duration = Duration::from_secs(1);
const TABLES: Tables = Tables { games: "games", positions: "positions" };

struct OwnFile {
    name: Vec<u8>,
    written: i64,
    /// It changes whenever the file does.
    stamp: String,
}

impl Database {
    /// Writes nothing unless a file was added, changed or removed.
    pub fn index_own_games(&mut self) -> Result<()> {
        let Some(folder) = &self.own_folder else { return Ok(()) };
        let (stale, new) = differences(&self.connection, folder)?;
        if stale.is_empty() && new.is_empty() {
            return Ok(());
        }
        // Rather than wait for an import to end, a reader makes do with the index as it is.
        let has_index =
            self.connection.query_row("SELECT own < 0 FROM last_ids", [], |row| row.get(0))?;
        let deadline = Instant::now() + BRIEF_WAIT;
        let transaction = match self.begin_writing(&|| has_index && Instant::now() > deadline) {
            Err(Error::Cancelled) => return Ok(()),
            transaction => transaction?,
        };
        // Another program may have done it meanwhile.
        let (stale, new) = differences(&transaction, folder)?;
        for id in stale {
            transaction.execute("DELETE FROM positions WHERE game = ? AND game < 0", [id])?;
            transaction.execute("DELETE FROM games WHERE id = ?", [id])?;
            transaction.execute("DELETE FROM own_files WHERE game = ?", [id])?;
        }
        let reserve = "UPDATE last_ids SET own = own - ?1 RETURNING own + ?1";
        let least: i64 = transaction.query_row(reserve, [new.len()], |row| row.get(0))?;
        for (file, id) in new.iter().zip((1..).map(|count| least - count)) {
            transaction.execute(
                "INSERT INTO own_files (game, name, stamp) VALUES (?, ?, ?)",
                params![id, file.name, file.stamp],
            )?;
            match formats::load(&path_of(folder, &file.name), Assumed::default()) {
                Ok(opened) => {
                    let (aliases, filed) = (&Default::default(), Some(file.written));
                    Indexed { id, game: &opened.game, aliases, filed }
                        .write(&transaction, &TABLES)?;
                    if opened.game.is_study() {
                        set_apart_if_copy(&transaction, id, &opened.game)?;
                    }
                }
                // It is still listed, so that it can be seen and deleted.
                Err(_) => {
                    let bare = "INSERT INTO games (id, filed, black_words, white_words, event_words, day, result, length)
                                VALUES (?, ?, '', '', '', 0, 0, 0)";
                    transaction.execute(bare, [id, file.written])?;
                }
            }
        }
        Ok(transaction.commit()?)
    }
}

/// A study of an imported game stays in the list, but must not count as that game a second time.
fn set_apart_if_copy(connection: &Connection, id: i64, study: &Game) -> Result<()> {
    connection.execute("UPDATE own_files SET is_study = 1 WHERE game = ?", [id])?;
    let node = study.main_line().take(TELLING_MOVES).last().unwrap_or(study.head());
    let original =
        "SELECT 1 FROM games AS own, positions CROSS JOIN games AS other ON other.id = game
                    WHERE own.id = ? AND key = ? AND game > 0 AND other.day = own.day
                    AND other.black IS own.black AND other.white IS own.white";
    let key = PositionKey::of(&study.position_at(node)).0.signed();
    if connection.prepare_cached(original)?.exists([id, key])? {
        connection.execute("DELETE FROM positions WHERE game = ? AND game < 0", [id])?;
        connection.execute("UPDATE games SET black = NULL, white = NULL WHERE id = ?", [id])?;
    }
    Ok(())
}

pub fn path_of(folder: &Path, name: &[u8]) -> PathBuf {
    folder.join(OsStr::from_bytes(name))
}

/// The ids whose files have changed or gone, and the files that the index lacks, oldest first.
fn differences(connection: &Connection, folder: &Path) -> Result<(Vec<i64>, Vec<OwnFile>)> {
    let mut query = connection.prepare("SELECT name, stamp, game FROM own_files")?;
    let rows = query.query_map([], |row| Ok(((row.get(0)?, row.get(1)?), row.get(2)?)))?;
    let mut known: HashMap<(Vec<u8>, String), i64> = rows.collect::<rusqlite::Result<_>>()?;
    let mut new: Vec<_> = files(folder).collect();
    new.retain(|file| known.remove(&(file.name.clone(), file.stamp.clone())).is_none());
    new.sort_by(|one, other| (one.written, &one.name).cmp(&(other.written, &other.name)));
    Ok((known.into_values().collect(), new))
}

fn files(folder: &Path) -> impl Iterator<Item = OwnFile> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    paths.filter(|path| Format::named_by(path).is_some()).filter_map(|path| {
        let it = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        let written = it.mtime().saturating_mul(1_000_000_000).saturating_add(it.mtime_nsec());
        let stamp = format!("{} {} {}.{}", it.ino(), it.size(), it.ctime(), it.ctime_nsec());
        // Imported games have 0, and come after all of these.
        Some(OwnFile { name: path.file_name()?.as_bytes().into(), written: written.max(1), stamp })
    })
}
