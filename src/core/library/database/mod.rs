//! A database of games in SQLite: imported collections, and an index of the player's own files.
//!
//! Every change is one transaction, so a kill or a full disk leaves it as it was. Its log is
//! written ahead, so others can read while one writes.

mod collections;
mod dossier;
mod entry;
mod explore;
mod filter;
mod import;
mod list;
mod opening;
mod own;

use std::path::PathBuf;

pub use collections::Holding;
pub use dossier::{Dossier, Results};
pub use explore::{Continuation, Exploration, Outcomes, turn_to_match};
use filter::days_of;
pub use filter::{Fate, Filter, Scope, Who, fold, typed_days};
pub use import::{ImportProgress, Imported, collection_name};
pub use list::{Listed, Sorting};
pub use opening::{Location, OWN_GAMES};
use rusqlite::{Connection, ErrorCode};

use crate::{formats::explain, message, message::Message};

pub struct Database {
    connection: Connection,
    /// The folder of the player's own games.
    own_folder: Option<PathBuf>,
}

#[derive(Debug)]
pub enum Error {
    Damaged,
    Cancelled,
    Other(Message),
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use std::io::ErrorKind::{PermissionDenied, StorageFull};
        Self::Other(match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => return Self::Damaged,
            Some(ErrorCode::OperationInterrupted) => return Self::Cancelled,
            Some(ErrorCode::DiskFull) => explain(StorageFull.into()),
            Some(ErrorCode::ReadOnly) => explain(PermissionDenied.into()),
            Some(ErrorCode::DatabaseBusy) => message!("Another program is writing to the database"),
            _ => message!("The database reports: {cause}", cause = error),
        })
    }
}

impl From<Message> for Error {
    fn from(cause: Message) -> Self {
        Self::Other(cause)
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        match error {
            Error::Damaged => message!("The database is damaged"),
            Error::Cancelled => message!("The import was cancelled, and nothing was added"),
            Error::Other(cause) => cause,
        }
    }
}

#[cfg(test)]
mod failure_tests;
#[cfg(test)]
mod random_tests;
#[cfg(test)]
mod tests;
