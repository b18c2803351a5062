//! Wuzi's own folder: the autosaved game, and the archive of games played.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use wuzi_core::{
    formats::{self, Assumed, Format},
    game::Game,
    message::Message,
    session::Command,
};

const CURRENT: &str = "current.json";
/// Present while the autosave is only a copy of a game that is kept elsewhere.
const IS_COPY: &str = "current.is-copy";
/// Copying a whole library would only hold up its opening.
const MOST_MOVES_TO_COPY: usize = 50_000;
const ARCHIVE: &str = "games";

pub struct Storage {
    folder: PathBuf,
    /// Held until the program ends.
    _lock: Option<File>,
    /// Another Wuzi, on another session bus, may have the autosave. This one then keeps its game
    /// up to date in the archive instead.
    owns_autosave: bool,
    archived: Option<Archived>,
}

/// The last game that was archived, so that its file can be brought up to date.
struct Archived {
    serial: u64,
    path: PathBuf,
    is_finished: bool,
}

/// An autosave that could not be read.
pub struct Damaged {
    pub cause: Message,
    /// Where it is now.
    pub path: PathBuf,
}

impl Storage {
    pub fn new(folder: PathBuf) -> Self {
        // A folder that cannot be made is reported when the first save fails.
        let lock = fs::create_dir_all(&folder).and_then(|()| File::open(&folder)).ok();
        let is_taken = lock
            .as_ref()
            .is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
        Self { folder, _lock: lock, owns_autosave: !is_taken, archived: None }
    }

    /// What brings back the game that was left unfinished, if any.
    pub fn recover(&mut self) -> Result<Option<Command>, Damaged> {
        let current = self.folder.join(CURRENT);
        if !self.owns_autosave || !current.exists() {
            return Ok(None);
        }
        let read = || {
            let game = formats::load(&current, Assumed::default())?.game;
            let is_unfinished = game.to_move().is_some() && !game.is_blank();
            let unarchived = !self.folder.join(IS_COPY).exists();
            is_unfinished
                .then(|| Ok(Command::Recover { game: Box::new(game.try_into()?), unarchived }))
                .transpose()
        };
        read().map_err(|cause| {
            let aside = unused_path(&self.folder, "damaged-");
            self.owns_autosave = fs::rename(&current, &aside).is_ok();
            Damaged { cause, path: if self.owns_autosave { aside } else { current } }
        })
    }

    pub fn autosave(&mut self, game: &Game, serial: u64, unarchived: bool) -> Result<(), Message> {
        if self.owns_autosave && !unarchived && game.tree().move_count() > MOST_MOVES_TO_COPY {
            // The game that it held has gone to the archive.
            fs::remove_file(self.folder.join(CURRENT)).ok();
            Ok(())
        } else if self.owns_autosave {
            // In this order, a crash or a failure can at worst have the game archived twice.
            let marker = self.folder.join(IS_COPY);
            fs::remove_file(&marker).ok();
            write(game, &self.folder.join(CURRENT))?;
            if !unarchived {
                File::create(marker).ok();
            }
            Ok(())
        } else if unarchived && !game.is_blank() {
            self.archive(game, serial)
        } else {
            Ok(())
        }
    }

    pub fn archive(&mut self, game: &Game, serial: u64) -> Result<(), Message> {
        let is_finished = game.outcome().is_some();
        let was_finished = self.archived.as_ref().is_some_and(|known| known.is_finished);
        let path = match self.archived.take() {
            // A game that was won or lost stays so, even if it is then taken back and abandoned.
            Some(known) if known.serial == serial && (is_finished || !known.is_finished) => {
                known.path
            }
            _ => unused_path(&self.folder.join(ARCHIVE), ""),
        };
        let ended =
            fs::metadata(&path).and_then(|file| file.modified()).ok().filter(|_| was_finished);
        write(
            game,
            &self.archived.insert(Archived { serial, path: path.clone(), is_finished }).path,
        )?;
        // The time only keeps the game's place in My Games, when a review or a comment is added.
        ended.inspect(|&time| _ = File::open(path).and_then(|file| file.set_modified(time)));
        Ok(())
    }

    /// A game that was opened from the archive goes back to its own file there.
    pub fn note_opened(&mut self, game: &Game, serial: u64, path: PathBuf) {
        if path.parent() == Some(&self.archive_folder()) {
            self.archived = Some(Archived { serial, path, is_finished: game.outcome().is_some() });
        }
    }

    pub fn archive_folder(&self) -> PathBuf {
        self.folder.join(ARCHIVE)
    }
}

fn write(game: &Game, path: &Path) -> Result<(), Message> {
    if let Some(folder) = path.parent() {
        // If this fails, so does the save, which says why.
        fs::create_dir_all(folder).ok();
    }
    formats::save(game, path, Format::Json).map(drop)
}

/// A name made of the present time, which sorts in order.
fn unused_path(folder: &Path, prefix: &str) -> PathBuf {
    let time = glib::DateTime::now_local()
        .and_then(|now| now.format("%Y-%m-%d-%H%M%S"))
        .unwrap_or_default();
    (1..)
        .map(|count| if count == 1 { String::new() } else { format!("_{count}") })
        .map(|suffix| folder.join(format!("{prefix}{time}{suffix}.json")))
        .find(|path| !path.exists())
        .expect("some number is free")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(moves: &str) -> Game {
        formats::read(moves.as_bytes(), Assumed::default()).unwrap().game
    }

    fn archived_lengths(storage: &Storage) -> Vec<usize> {
        let mut paths: Vec<_> = fs::read_dir(storage.archive_folder())
            .unwrap()
            .map(|file| file.unwrap().path())
            .collect();
        paths.sort();
        paths
            .iter()
            .map(|path| formats::load(path, Assumed::default()).unwrap().game.tree().move_count())
            .collect()
    }

    #[test]
    fn a_game_archived_twice_has_one_file_unless_that_would_lose_its_result() {
        let folder = tempfile::tempdir().unwrap();
        let mut storage = Storage::new(folder.path().into());
        for (moves, serial) in
            [("h8", 1), ("h8 i9", 1), ("a1 a2 b1 b2 c1 c2 d1 d2 e1", 2), ("a1", 2)]
        {
            storage.archive(&game(moves), serial).unwrap();
        }
        assert_eq!(archived_lengths(&storage), [2, 9, 1]);
    }

    #[test]
    fn a_game_opened_from_the_archive_keeps_its_one_file() {
        let folder = tempfile::tempdir().unwrap();
        let mut storage = Storage::new(folder.path().into());
        storage.archive(&game("h8"), 1).unwrap();
        let path = fs::read_dir(storage.archive_folder()).unwrap().next().unwrap().unwrap().path();
        storage.note_opened(&game("h8"), 2, path);
        storage.archive(&game("h8 i9"), 2).unwrap();
        assert_eq!(archived_lengths(&storage), [2]);
    }

    #[test]
    fn a_second_program_leaves_the_autosave_alone_and_still_keeps_its_game() {
        let folder = tempfile::tempdir().unwrap();
        let [mut first, mut second] = [(); 2].map(|()| Storage::new(folder.path().into()));
        first.autosave(&game("h8"), 1, true).unwrap();
        assert!(matches!(second.recover(), Ok(None)));
        second.autosave(&game("a1 a2 a3"), 1, true).unwrap();
        assert_eq!(
            formats::load(&folder.path().join(CURRENT), Assumed::default()).unwrap().game,
            game("h8")
        );
        assert_eq!(archived_lengths(&second), [3]);
    }

    #[test]
    fn a_game_that_was_only_opened_is_not_archived_after_a_restart() {
        let folder = tempfile::tempdir().unwrap();
        let mut storage = Storage::new(folder.path().into());
        for saved_as in [false, true] {
            storage.autosave(&game("h8"), 1, saved_as).unwrap();
            assert!(
                matches!(storage.recover(), Ok(Some(Command::Recover { unarchived, .. })) if unarchived == saved_as)
            );
        }
    }

    #[test]
    fn a_damaged_autosave_is_set_aside_whole() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(CURRENT), "{\"moves\": [").unwrap();
        let mut storage = Storage::new(folder.path().into());
        let Err(damaged) = storage.recover() else { panic!("the damage went unnoticed") };
        storage.autosave(&game("h8"), 1, true).unwrap();
        assert_eq!(fs::read_to_string(damaged.path).unwrap(), "{\"moves\": [");
    }
}
