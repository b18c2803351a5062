//! My Games on disk: a folder with a file for each game, in the order of their times.

use std::{
    cmp::Reverse,
    fs::{self, File},
    path::{Path, PathBuf},
    time::SystemTime,
};

use wuzi_core::{
    formats::{Format, explain},
    library::database::OWN_GAMES,
    message::Message,
};

use super::disk::{self, Disk};

#[derive(Clone)]
pub struct Archive {
    disk: Disk,
    folder: PathBuf,
}

/// A deleted game, which is held in memory for as long as it can be restored.
pub struct Deleted {
    path: PathBuf,
    contents: Vec<u8>,
    time: Option<SystemTime>,
}

impl Archive {
    pub fn new(disk: Disk, data_folder: &Path) -> Self {
        Self { disk, folder: data_folder.join(OWN_GAMES) }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The name that a file has here, by whichever path it was reached.
    pub fn name_of(&self, path: &Path) -> Option<String> {
        let path = fs::canonicalize(path).ok()?;
        let is_here = path.parent()? == fs::canonicalize(&self.folder).ok()?;
        Some(path.file_name().filter(|_| is_here)?.to_str()?.to_owned())
    }

    pub fn unused_name(&self) -> String {
        let mut names = disk::timed_names("");
        names.find(|name| !self.folder.join(name).exists()).expect("some name is free")
    }

    /// With a time, the game keeps the place in the list that goes with it.
    pub fn write(
        &self,
        path: &Path,
        bytes: &[u8],
        time: Option<SystemTime>,
    ) -> Result<(), Message> {
        self.disk.write_own(path, bytes)?;
        time.map(|time| File::open(path).and_then(|file| file.set_modified(time)));
        Ok(())
    }

    pub fn delete(&self, path: &Path) -> Result<Deleted, Message> {
        let (contents, time) = (fs::read(path).map_err(explain)?, time_of(path));
        self.disk.remove(path).map(|()| Deleted { path: path.to_owned(), contents, time })
    }

    pub fn restore(&self, Deleted { path, contents, time }: &Deleted) -> Result<(), Message> {
        // The game in the window may have been filed there again, with more moves.
        if path.exists() { Ok(()) } else { self.write(path, contents, *time) }
    }
}

pub fn time_of(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?.modified().ok()
}

pub fn newest_first(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    let mut dated: Vec<_> = paths
        .filter(|path| Format::named_by(path).is_some())
        .filter_map(|path| Some(Reverse((time_of(&path)?, path))))
        .collect();
    dated.sort();
    dated.into_iter().map(|Reverse((_, path))| path).collect()
}
