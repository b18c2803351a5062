//! The people who share this computer, and their files.

use std::{cell::RefCell, path::PathBuf, rc::Rc};

use wuzi_core::{
    message::Message,
    players::Roster,
    practice::{ProblemSets, Progress},
};

use super::{disk::Disk, json_store::JsonStore};

const ROSTER: &str = "players.json";

pub struct Profiles {
    disk: Disk,
    folder: PathBuf,
    store: RefCell<JsonStore<Roster>>,
}

impl Profiles {
    /// With what was wrong with the file, if it could not be read.
    pub fn open(disk: Disk, folder: PathBuf) -> (Self, Option<Message>) {
        let (store, trouble) = JsonStore::open(disk.clone(), folder.join(ROSTER));
        (Self { disk, folder, store: RefCell::new(store) }, trouble)
    }

    pub fn roster(&self) -> Rc<Roster> {
        self.store.borrow().contents()
    }

    /// If anything fails, nothing has changed.
    pub fn change<T>(
        &self,
        change: impl FnOnce(&mut Roster) -> Result<T, Message>,
    ) -> Result<T, Message> {
        self.store.borrow_mut().update(change)
    }

    /// A profile's puzzles and lessons, or else the guest's.
    pub fn open_progress(&self, id: &str) -> (JsonStore<Progress>, Option<Message>) {
        JsonStore::open(self.disk.clone(), self.progress_file(id))
    }

    /// Everybody has the same.
    pub fn open_problems(&self) -> (JsonStore<ProblemSets>, Option<Message>) {
        JsonStore::open(self.disk.clone(), self.folder.join("problems.json"))
    }

    pub fn progress_file(&self, id: &str) -> PathBuf {
        match self.roster().profile(id) {
            Some(_) => self.folder.join(format!("progress-{id}.json")),
            None => self.folder.join("progress.json"),
        }
    }
}
