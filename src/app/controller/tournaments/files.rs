//! The tournaments on disk: a folder with a file for each, which is read whenever it is wanted.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use wuzi_core::{
    formats::{Stored, explain},
    game::Game,
    message::Message,
    tournament::{Entry, Fixture, Tournament},
};

use crate::app::controller::{disk::Disk, json_store::JsonStore};

const FOLDER: &str = "tournaments";

#[derive(Clone)]
pub struct TournamentFiles {
    disk: Disk,
    folder: PathBuf,
}

/// A game that has ended, on its way to its tournament. The autosave stores it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub fixture: Fixture,
    pub entry: Entry,
}

impl Report {
    pub fn of(game: &Game) -> Option<Self> {
        Some(Self { fixture: Fixture::of(game)?, entry: Entry::of(game)? })
    }
}

impl TournamentFiles {
    pub fn new(disk: Disk, data_folder: &Path) -> Self {
        Self { disk, folder: data_folder.join(FOLDER) }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Newest first, with what was wrong with those that could not be read.
    pub fn all(&self) -> (Vec<Tournament>, Vec<Message>) {
        let (mut all, mut troubles) = (Vec::new(), Vec::new());
        for file in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = file.file_name();
            match name.to_string_lossy().strip_suffix(".json").map(|id| self.read(id)) {
                Some(Ok(tournament)) => all.extend(tournament),
                Some(Err(cause)) => troubles.push(cause),
                None => {}
            }
        }
        all.sort_by(|one, other| {
            (&other.terms().date, &other.id).cmp(&(&one.terms().date, &one.id))
        });
        (all, troubles)
    }

    /// `None` if there is no such tournament.
    pub fn read(&self, id: &str) -> Result<Option<Tournament>, Message> {
        let contents = self.open(id)?.map(|store| store.contents());
        Ok(contents.map(|contents| {
            let mut tournament = Tournament::clone(&contents);
            tournament.id = id.to_owned();
            tournament
        }))
    }

    /// Gives a new tournament its id. One that was deleted keeps its own.
    pub fn add(&self, tournament: &mut Tournament) -> Result<(), Message> {
        if tournament.id.is_empty() {
            // Random, so that a game from another computer is not taken for one of ours.
            tournament.id = format!("{:016x}", rand::random::<u64>());
        }
        self.disk.write_own(&self.path(&tournament.id), tournament.to_json().as_bytes())
    }

    /// Changes the file as it is now, if there is one. If anything fails, nothing has changed.
    pub fn change(&self, id: &str, change: impl FnOnce(&mut Tournament)) -> Result<(), Message> {
        let Some(mut store) = self.open(id)? else { return Ok(()) };
        store.update(|tournament| {
            change(tournament);
            Ok(())
        })
    }

    pub fn new_game(&self, fixture: &Fixture, date: Option<String>) -> Result<Game, Message> {
        let has_it = |it: &Tournament| fixture.number < it.schedule().game_count();
        let tournament = self.read(&fixture.tournament)?.filter(has_it);
        let tournament = tournament.ok_or_else(|| explain(ErrorKind::NotFound.into()))?;
        Ok(tournament.new_game(fixture.number, date))
    }

    /// It can be repeated without harm.
    pub fn enter(&self, Report { fixture, entry }: &Report) -> Result<(), Message> {
        self.change(&fixture.tournament, |it| it.enter(fixture.number, entry.clone()))
    }

    /// Returns what `add` would bring back.
    pub fn delete(&self, id: &str) -> Result<Option<Tournament>, Message> {
        let remove = |tournament| self.disk.remove(&self.path(id)).map(|()| tournament);
        self.read(id)?.map(remove).transpose()
    }

    fn open(&self, id: &str) -> Result<Option<JsonStore<Tournament>>, Message> {
        // The id may be from anybody's game file, and must not lead out of the folder.
        if id.contains(['/', '\0']) || !self.path(id).is_file() {
            return Ok(None);
        }
        let (store, trouble) = JsonStore::<Tournament>::open(self.disk.clone(), self.path(id));
        trouble.map_or(Ok(Some(store).filter(|it| !it.contents().entrants().is_empty())), Err)
    }

    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }
}
