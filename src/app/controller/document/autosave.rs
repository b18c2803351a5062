//! The autosave: the game in the window, with a note of what is still to be done for it.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use wuzi_core::{
    formats::{self, Assumed},
    game::Game,
    message::Message,
    players::Finish,
    session::Playable,
};

use super::Entry;
use crate::app::controller::{
    disk::{self, Disk},
    source::SourceFile,
    tournaments::Report,
};

const FILE: &str = "current.json";
const NOTE_KEY: &str = "autosave";
/// An autosave with no note is only a copy of a game kept elsewhere if this lies beside it.
const COPY_MARKER: &str = "current.is-copy";
/// Begins the name of the folder that a program uses when it cannot have the main autosave.
const SPARE: &str = "spare-";

/// It is in the game's own file, so the two are never out of step.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<Entry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceFile>,
    pub unfiled: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub uncounted: Vec<Finish>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unreported: Vec<Report>,
}

pub struct Autosave {
    disk: Disk,
    folder: PathBuf,
    /// On the folder, until the program ends.
    _lock: Option<File>,
}

/// An autosave that could not be read, with what to tell the player.
pub enum Unread {
    SetAside(Message),
    /// It must not be written: a newer Wuzi made it, or it could not be moved.
    InTheWay(Message),
}

impl Autosave {
    /// `None` if another Wuzi, on another session bus, has it. A folder that cannot be made is
    /// reported when the first write fails.
    pub fn claim(disk: &Disk, folder: PathBuf) -> Option<Self> {
        let lock = fs::create_dir_all(&folder).and_then(|()| File::open(&folder)).ok();
        let is_taken = |lock: &File| matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        let is_free = !lock.as_ref().is_some_and(is_taken);
        is_free.then(|| Self { disk: disk.clone(), folder, _lock: lock })
    }

    pub fn claim_spare(disk: &Disk, data_folder: &Path) -> Self {
        let folders = (1..).map(|number| data_folder.join(format!("{SPARE}{number}")));
        let mut unused = folders.filter(|folder| !folder.exists());
        unused.find_map(|folder| Self::claim(disk, folder)).expect("some number is free")
    }

    /// Those of programs that are running, and of any that were killed.
    pub fn spare_folders(data_folder: &Path) -> Vec<PathBuf> {
        let files = fs::read_dir(data_folder).into_iter().flatten().flatten();
        let spares = files.filter(|file| file.file_name().to_string_lossy().starts_with(SPARE));
        spares.map(|file| file.path()).collect()
    }

    pub fn read(&self) -> Result<Option<(Playable, Note)>, Unread> {
        let path = self.folder.join(FILE);
        let in_the_way = |cause| Unread::InTheWay(disk::kept_as(&path, cause));
        let Some(bytes) = disk::read(&path).map_err(in_the_way)? else { return Ok(None) };
        match self.parse(&bytes) {
            Ok(found) => Ok(Some(found)),
            Err(cause) if formats::is_newer_game(&bytes) => Err(in_the_way(cause)),
            Err(cause) => {
                let names = disk::timed_names("damaged-").map(|name| self.folder.join(name));
                let moved = self.disk.set_aside(&path, names, cause);
                Err(moved.map_or_else(Unread::InTheWay, Unread::SetAside))
            }
        }
    }

    pub fn write(&self, game: &Game, note: &Note) -> Result<(), Message> {
        let text = formats::write_with_key(game, NOTE_KEY, note)?;
        self.disk.write_own(&self.folder.join(FILE), text.as_bytes())?;
        let marker = self.folder.join(COPY_MARKER);
        if marker.exists() {
            self.disk.remove(&marker).ok();
        }
        Ok(())
    }

    /// Removes a spare with its folder.
    pub fn remove(&self) {
        self.disk.remove(&self.folder).ok();
    }

    fn parse(&self, bytes: &[u8]) -> Result<(Playable, Note), Message> {
        let mut game = formats::read(bytes, Assumed::default())?.game;
        let note = game.unknown_keys.take(NOTE_KEY).and_then(|it| serde_json::from_value(it).ok());
        let note = note.unwrap_or_else(|| {
            let unfiled = game.outcome().is_none() && !self.folder.join(COPY_MARKER).exists();
            Note { unfiled, ..Note::default() }
        });
        Ok((game.try_into()?, note))
    }
}
