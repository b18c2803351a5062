//! Importing games. They are first read into temporary tables, which takes most of the time and
//! locks nobody out, and then written in one transaction, in the order of the index.

use std::{
    collections::HashSet,
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use rusqlite::{Connection, params};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use super::{
    Database, Error, Result,
    collections::retally,
    entry::{Indexed, Tables, move_code, result_code},
};
use crate::{
    formats::{self, Assumed, Format, Opened, Streamed, explain},
    game::{Game, NodeId},
    message,
    message::Message,
    rules::{PositionKey, Side},
};

const MOST_WARNINGS: usize = 1000;
const STAGED: Tables = Tables { games: "staged_games", positions: "staged_positions" };
/// In KiB, which SQLite takes as a negative number. It also bounds what a sort holds.
const CACHE: i32 = -48_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImportProgress {
    /// With the games so far, and the share of the input that they took.
    Reading(usize, f64),
    Indexing,
}

#[derive(Debug, Default)]
pub struct Imported {
    pub added: usize,
    /// Those that the database had already.
    pub held: usize,
    pub unreadable: usize,
    /// Each names its place. The last counts any beyond the first thousand.
    pub warnings: Vec<Message>,
}

/// That of the one file or folder, or else of the folder that they are in.
pub fn collection_name(paths: &[PathBuf]) -> String {
    let first = paths.first().and_then(|path| std::path::absolute(path).ok()).unwrap_or_default();
    let named = if paths.len() == 1 { &first } else { first.parent().unwrap_or(&first) };
    let name = named.file_name().unwrap_or(named.as_os_str()).to_string_lossy();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    let stem = name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty() && !named.is_dir());
    stem.map_or(name, |(stem, _)| stem).to_owned()
}

impl Database {
    /// Adds the games of these files and folders to the collection of that name. Setting `stop`
    /// cancels it.
    pub fn import(
        &mut self,
        (paths, name): (&[PathBuf], &str),
        assumed: Assumed,
        stop: &Arc<AtomicBool>,
        report: &mut dyn FnMut(ImportProgress),
    ) -> Result<Imported> {
        let mut found = Staging::default();
        let files = files(paths, &mut found)?;
        let stopped = stop.clone();
        self.connection.progress_handler(10_000, Some(move || stopped.load(Relaxed)))?;
        self.connection.pragma_update(None, "cache_size", CACHE)?;
        let staging = self.connection.transaction()?;
        staging.execute_batch(
            "DROP TABLE IF EXISTS staged_games;
             DROP TABLE IF EXISTS staged_records;
             DROP TABLE IF EXISTS staged_positions;
             DROP TABLE IF EXISTS numbered;
             CREATE TEMP TABLE staged_games AS SELECT * FROM games LIMIT 0;
             CREATE TEMP TABLE staged_records (game INTEGER PRIMARY KEY, digest, guess, text, file);
             CREATE TEMP TABLE staged_positions (key, game, next);",
        )?;
        let whole: f64 = files.iter().map(|(_, size)| size).sum();
        let mut done = 0.0;
        for (path, size) in &files {
            let report = &mut |games, share: f64| {
                report(ImportProgress::Reading(games, (done + share * size) / whole))
            };
            found.stage_file(&staging, path, assumed, stop, report)?;
            done += size;
        }
        staging.commit()?;

        report(ImportProgress::Indexing);
        let added = if found.staged > 0 { self.take_staged(name, stop)? } else { 0 };
        self.connection.progress_handler(0, None::<fn() -> bool>)?;
        let Staging { staged, unreadable, mut warnings, unlisted } = found;
        warnings.extend(
            (unlisted > 0).then(|| message!("Further warnings: {count}", count = unlisted)),
        );
        Ok(Imported { added, held: staged - added, unreadable, warnings })
    }

    fn take_staged(&self, name: &str, stop: &AtomicBool) -> Result<usize> {
        // The nth of a file's identical games is new unless an nth is held.
        self.connection.execute_batch(
            "CREATE TEMP TABLE numbered (game INTEGER PRIMARY KEY, digest, nth);
             INSERT INTO numbered SELECT game, digest,
             row_number() OVER (PARTITION BY digest, file ORDER BY game) FROM staged_records",
        )?;
        let transaction = self.begin_writing(&|| stop.load(Relaxed))?;
        let last: i64 =
            transaction.query_row("SELECT imported FROM last_ids", [], |row| row.get(0))?;
        let added = transaction.execute(
            "INSERT OR IGNORE INTO records SELECT game + ?, numbered.digest, nth, guess, text
             FROM numbered JOIN staged_records USING (game) ORDER BY game",
            [last],
        )?;
        transaction.execute("INSERT OR IGNORE INTO collections (name) VALUES (?)", [name])?;
        transaction.execute(
            "INSERT OR IGNORE INTO members SELECT (SELECT id FROM collections WHERE name = ?), records.game
             FROM numbered CROSS JOIN records USING (digest, nth)",
            [name],
        )?;
        if added > 0 {
            for statement in [
                "UPDATE last_ids SET imported = max(?, (SELECT max(game) FROM records))",
                "UPDATE staged_games SET id = id + ?",
                "INSERT INTO games SELECT staged_games.* FROM staged_games
                 CROSS JOIN records ON game = id WHERE id > ?",
                "INSERT OR IGNORE INTO positions SELECT key, id, next
                 FROM staged_positions CROSS JOIN games ON id = game + ? ORDER BY key, id",
            ] {
                transaction.execute(statement, [last])?;
            }
            retally(&transaction)?;
        }
        transaction.commit()?;
        Ok(added)
    }
}

#[derive(Default)]
struct Staging {
    staged: usize,
    unreadable: usize,
    warnings: Vec<Message>,
    unlisted: usize,
}

impl Staging {
    fn stage_file(
        &mut self,
        connection: &Connection,
        path: &Path,
        assumed: Assumed,
        stop: &AtomicBool,
        report: &mut dyn FnMut(usize, f64),
    ) -> Result<()> {
        let (mut number, mut staged, before) = (0, Ok(()), self.staged);
        let read = formats::read_each(path, assumed, &mut |record, share| {
            number += 1;
            staged = match stop.load(Relaxed) {
                true => Err(Error::Cancelled),
                false => self.stage(connection, record, (path, number)),
            };
            report(self.staged, share);
            if staged.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if let Err(cause) = read {
            self.unreadable += 1;
            self.warn(path, (number > 0).then_some(number + 1), cause);
        }
        // Files of one game each count as one file between them, as a site's archive has them.
        if staged.is_ok() && self.staged > before + 1 {
            connection.execute("UPDATE staged_records SET file = ?1 WHERE game > ?1", [before])?;
        }
        staged
    }

    fn stage(
        &mut self,
        connection: &Connection,
        record: Streamed,
        (path, number): (&Path, usize),
    ) -> Result<()> {
        let Streamed { opened, aliases } = record;
        let (Opened { game, warnings, .. }, text) =
            match opened.and_then(|it| Ok((text_of(&it.game)?, it))) {
                Ok((text, opened)) => (opened, text),
                Err(cause) => {
                    self.unreadable += 1;
                    self.warn(path, Some(number), cause);
                    return Ok(());
                }
            };
        warnings.into_iter().for_each(|cause| self.warn(path, Some(number), cause));
        self.staged += 1;
        let (id, guess) =
            (self.staged as i64, game.rule_is_guessed.then(|| game.start().rule().id()));
        let mut insert =
            connection.prepare_cached("INSERT INTO staged_records VALUES (?, ?, ?, ?, NULL)")?;
        insert.execute(params![id, digest(&game), guess, text])?;
        Indexed { id, game: &game, aliases: &aliases, filed: None }.write(connection, &STAGED)
    }

    fn warn(&mut self, path: &Path, number: Option<usize>, cause: Message) {
        let placed = match number {
            Some(number) => message!("{file}, game {number}: {cause}", number = number),
            None => message!("{file}: {cause}"),
        };
        match self.warnings.len() {
            MOST_WARNINGS => self.unlisted += 1,
            _ => self
                .warnings
                .push(placed.with("file", brief(path).display()).with_message("cause", cause)),
        }
    }
}

/// A warning has no room for the whole path.
fn brief(path: &Path) -> &Path {
    path.ancestors().nth(2).and_then(|outer| path.strip_prefix(outer).ok()).unwrap_or(path)
}

/// Each once, with its size. In a folder, only those that are named as games count.
fn files(paths: &[PathBuf], staging: &mut Staging) -> Result<Vec<(PathBuf, f64)>> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let named =
            |cause| message!("{file}: {cause}", file = path.display()).with_message("cause", cause);
        fs::metadata(path).map_err(explain).map_err(named)?;
        for found in WalkDir::new(path).follow_links(true).sort_by_file_name() {
            match found {
                Ok(found) if found.file_type().is_dir() => {}
                Ok(found) => {
                    let is_wanted = found.depth() == 0
                        || found.file_type().is_file() && formats::is_named_as_games(found.path());
                    let size = found.metadata().map_or(0, |it| it.len()).max(1) as f64;
                    if is_wanted
                        && seen
                            .insert(fs::canonicalize(found.path()).unwrap_or(found.path().into()))
                    {
                        files.push((found.into_path(), size));
                    }
                }
                Err(error) => {
                    let place = error.path().unwrap_or(path).to_owned();
                    staging.warn(&place, None, explain(error.into()));
                }
            }
        }
    }
    Ok(files)
}

/// SGF is a third of the size.
fn text_of(game: &Game) -> std::result::Result<String, Message> {
    let sgf = Format::Sgf.write(game)?;
    Ok(if sgf.warnings.is_empty() && game.is_study() { sgf } else { Format::Json.write(game)? }
        .text())
}

/// Stands for all that Wuzi shows of a record. The database stores it, so it must never change, as it
/// would if it were taken from a written file.
fn digest(game: &Game) -> i64 {
    let (mut hasher, tree) = (Xxh3::new(), game.tree());
    let mut add = |bytes: &[u8]| {
        hasher.update(&(bytes.len() as u64).to_le_bytes());
        hasher.update(bytes);
    };
    add(&PositionKey::of(game.start()).0.signed().to_le_bytes());
    let [black, white] = Side::BOTH.map(|side| game.seats.player(side).label());
    for text in [black, white, game.date.as_deref(), game.event.as_deref(), game.round.as_deref()] {
        add(text.unwrap_or_default().as_bytes());
    }
    add(&[result_code(game)]);
    game.course().choices().for_each(|(choice, _)| add(choice.to_string().as_bytes()));
    for (node, depth) in [(NodeId::ROOT, 0)].into_iter().chain(tree.walk()) {
        let code = if depth == 0 { 0 } else { move_code(tree.played(node)) };
        add(&((depth as i64) << 16 ^ i64::from(code)).to_le_bytes());
        tree.comment(node).inspect(|comment| add(comment.as_bytes()));
        for (point, text) in tree.labels(node).into_iter().flatten() {
            add(format!("{point} {text}").as_bytes());
        }
    }
    hasher.digest() as i64
}
