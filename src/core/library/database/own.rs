//! The index of the player's own games, which follows their files.

use std::{
    collections::HashMap,
    ffi::OsStr,
    fs,
    os::unix::{ffi::OsStrExt, fs::MetadataExt},
    path::{Path, PathBuf},
};

use rusqlite::{Connection, TransactionBehavior, params};

use super::{
    Database, Result,
    entry::{Entry, Tables},
};
use crate::formats::{self, Assumed, Format};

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
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another program may have done it meanwhile.
        let (stale, new) = differences(&transaction, folder)?;
        for id in stale {
            transaction.execute("DELETE FROM positions WHERE game = ? AND game < 0", [id])?;
            transaction.execute("DELETE FROM games WHERE id = ?", [id])?;
            transaction.execute("DELETE FROM own_files WHERE game = ?", [id])?;
        }
        let least = "SELECT coalesce(min(game), 0) FROM own_files";
        let least: i64 = transaction.query_row(least, [], |row| row.get(0))?;
        for (file, id) in new.iter().zip((1..).map(|count| least - count)) {
            transaction.execute(
                "INSERT INTO own_files VALUES (?, ?, ?)",
                params![id, file.name, file.stamp],
            )?;
            match formats::load(&path_of(folder, &file.name), Assumed::default()) {
                Ok(opened) => {
                    let (aliases, filed) = (&Default::default(), Some(file.written));
                    Entry { id, game: &opened.game, aliases, filed }
                        .write(&transaction, &TABLES)?;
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
