//! Opening the database: making it, bringing it up to date, and setting a damaged one aside.

use std::{
    fs::{self, File},
    io::{self, Read},
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

use super::{Database, Error, Result};
use crate::{formats::explain, message, message::Message};

/// The folder of My Games, in the data folder.
pub const OWN_GAMES: &str = "games";
/// Each leads to the next version. One that was released is never changed.
pub(super) const MIGRATIONS: &[&str] = &[include_str!("1.sql")];
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Wuzi");
/// For the moments in which another program makes the file or folds its log into it.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone, Debug)]
pub struct Location {
    pub file: PathBuf,
    /// The folder of the player's own games, if it indexes them.
    pub own_folder: Option<PathBuf>,
}

impl Location {
    /// The player's own.
    pub fn in_data_folder(folder: &Path) -> Self {
        Self { file: folder.join("games.db"), own_folder: Some(folder.join(OWN_GAMES)) }
    }

    /// Does some work on the database. If that turns out to be damaged, it is set aside, `tell`
    /// hears of it, and the work is done again on a new one.
    pub fn with<T>(
        &self,
        tell: &mut dyn FnMut(Message),
        mut work: impl FnMut(&mut Database) -> Result<T>,
    ) -> std::result::Result<T, Message> {
        let (mut attempt, tried) = (|| work(&mut self.open()?), self.inode());
        match attempt() {
            Err(Error::Damaged) => {
                self.may_be_set_aside().then_some(()).ok_or_else(foreign)?;
                // Another program may have put a sound one in its place meanwhile.
                let lock = self.lock(File::lock).map_err(explain)?;
                if tried.is_some() && self.inode() == tried {
                    tell(self.set_aside()?);
                }
                drop(lock);
                Ok(attempt()?)
            }
            done => Ok(done?),
        }
    }

    /// The same for work that only reads, and sees the player's own games as they are now. Those
    /// still show if the file is of no use.
    pub fn read<T>(
        &self,
        tell: &mut dyn FnMut(Message),
        mut work: impl FnMut(&Database) -> Result<T>,
    ) -> std::result::Result<T, Message> {
        let mut refreshed = |database: &mut Database| {
            database.index_own_games()?;
            database.in_one_state(&mut work)
        };
        self.with(tell, &mut refreshed).or_else(|cause| {
            let own_folder = Some(self.own_folder.clone().ok_or(cause.clone())?);
            tell(message!("Only your own games are shown. {cause}").with_message("cause", cause));
            let in_memory = Self { file: ":memory:".into(), own_folder };
            Ok(refreshed(&mut in_memory.open()?)?)
        })
    }

    /// The same, but with the player's own games as they were last indexed, which saves a look at
    /// each of their files.
    pub fn glance<T>(
        &self,
        tell: &mut dyn FnMut(Message),
        mut work: impl FnMut(&Database) -> Result<T>,
    ) -> std::result::Result<T, Message> {
        self.open()
            .and_then(|database| database.in_one_state(&mut work))
            .or_else(|_| self.read(tell, work))
    }

    pub fn open(&self) -> Result<Database> {
        self.open_at(MIGRATIONS)
    }

    pub(super) fn open_at(&self, migrations: &[&str]) -> Result<Database> {
        self.file.parent().map(fs::create_dir_all).transpose().map_err(explain)?;
        // SQLite finds a log by its name, so a file that is set aside while it is being opened
        // would take its successor's. A folder that cannot be written has no such danger.
        let _in_place = self.may_be_set_aside().then(|| self.lock(File::lock_shared));
        let mut connection = Connection::open(&self.file)?;
        connection.busy_timeout(PATIENCE)?;
        if version(&connection, migrations)? < migrations.len() {
            migrate(&mut connection, migrations)?;
        }
        connection.pragma_update(None, "synchronous", "normal")?;
        connection.pragma_update(None, "journal_size_limit", 1 << 22)?;
        Ok(Database { connection, own_folder: self.own_folder.clone() })
    }

    fn lock(&self, take: fn(&File) -> io::Result<()>) -> io::Result<File> {
        let lock = File::create(suffixed(&self.file, ".lock"))?;
        take(&lock).map(|()| lock)
    }

    fn inode(&self) -> Option<u64> {
        fs::metadata(&self.file).ok().map(|file| file.ino())
    }

    /// A slip on the command line must not move some other file.
    fn may_be_set_aside(&self) -> bool {
        let (ending, mut start) = (self.file.extension().unwrap_or_default(), [0; 6]);
        // The name comes first: closing the file drops the locks of this process's connections.
        ["db", "sqlite", "sqlite3"].iter().any(|known| ending == *known) || {
            _ = File::open(&self.file).and_then(|mut file| file.read_exact(&mut start));
            start == *b"SQLite"
        }
    }

    fn set_aside(&self) -> std::result::Result<Message, Message> {
        let mut names = (1..).map(|number| suffixed(&self.file, &format!(".damaged-{number}")));
        let aside = names.find(|name| !name.exists()).expect("some name is free");
        for part in ["-wal", "-shm"] {
            _ = fs::rename(suffixed(&self.file, part), suffixed(&aside, part));
        }
        fs::rename(&self.file, &aside).map_err(explain)?;
        Ok(message!(
            "The database was damaged, and is set aside as “{name}”. Collections have to be imported again.",
            name = aside.file_name().unwrap_or_default().display()
        ))
    }
}

impl Database {
    /// Waits for any other writer, until `gives_up`, which cancels it.
    pub(super) fn begin_writing(&self, gives_up: &dyn Fn() -> bool) -> Result<Transaction<'_>> {
        self.connection.busy_timeout(Duration::from_millis(50))?;
        let begun = loop {
            match Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate) {
                Err(error) if is_busy(&error) && gives_up() => break Err(Error::Cancelled),
                Err(error) if is_busy(&error) => {}
                begun => break begun.map_err(Error::from),
            }
        };
        self.connection.busy_timeout(PATIENCE)?;
        begun
    }

    /// What others write meanwhile does not show in the work's later queries.
    fn in_one_state<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let _snapshot = self.connection.unchecked_transaction()?;
        work(self)
    }
}

fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

fn foreign() -> Message {
    message!("This file is not one of Wuzi’s databases")
}

fn version(connection: &Connection, migrations: &[&str]) -> Result<usize> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    match connection.query_row(query, [], |row| row.try_into())? {
        (0, 0, 0) => Ok(0),
        (APPLICATION_ID, version, _) if version <= migrations.len() => Ok(version),
        (APPLICATION_ID, _, _) => {
            Err(message!("The database is from a newer Wuzi, and is left as it is").into())
        }
        (_, _, 0_u32..) => Err(foreign().into()),
    }
}

fn migrate(connection: &mut Connection, migrations: &[&str]) -> Result<()> {
    // SQLite does not wait for these, should another program be making the same file.
    while let Err(error) =
        connection.execute_batch("PRAGMA auto_vacuum = full; PRAGMA journal_mode = wal")
    {
        if !is_busy(&error) {
            return Err(error.into());
        }
        thread::sleep(Duration::from_millis(10));
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for step in &migrations[version(&transaction, migrations)?..] {
        transaction.execute_batch(step)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", migrations.len())?;
    Ok(transaction.commit()?)
}
