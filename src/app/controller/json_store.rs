//! A small file in Wuzi's own folder, the players or one player's progress, which another Wuzi
//! may be changing too.

use std::{
    fs::{self, File},
    path::PathBuf,
    rc::Rc,
};

use wuzi_core::{formats::Stored, message::Message};

use super::disk::{self, Disk};

/// Beside the files. A program holds it from reading one of them to writing it.
const LOCK: &str = "stores.lock";

pub struct JsonStore<T> {
    disk: Disk,
    path: PathBuf,
    /// As last read or written.
    contents: Rc<T>,
}

enum Found<T> {
    Whole(T),
    Missing,
    /// It was damaged, and has made room.
    SetAside(Message),
    /// It must not be written: a newer Wuzi made it, or it could be neither read nor moved.
    InTheWay(Message),
}

impl<T: Stored + Clone> JsonStore<T> {
    /// With what was wrong with the file, if it could not be read.
    pub fn open(disk: Disk, path: PathBuf) -> (Self, Option<Message>) {
        let mut store = Self { disk, path, contents: Rc::default() };
        let mut trouble = None;
        match store.look() {
            Found::Whole(contents) => store.contents = Rc::new(contents),
            Found::Missing => {}
            Found::SetAside(cause) | Found::InTheWay(cause) => trouble = Some(cause),
        }
        (store, trouble)
    }

    pub fn contents(&self) -> Rc<T> {
        self.contents.clone()
    }

    /// Changes the file as it is now. If anything fails, nothing has changed.
    pub fn update<R>(
        &mut self,
        change: impl FnOnce(&mut T) -> Result<R, Message>,
    ) -> Result<R, Message> {
        let _lock = self.lock();
        let mut contents = match self.look() {
            Found::Whole(contents) => contents,
            Found::Missing | Found::SetAside(_) => T::clone(&self.contents),
            Found::InTheWay(cause) => return Err(cause),
        };
        let result = change(&mut contents)?;
        self.disk.write_own(&self.path, contents.to_json().as_bytes())?;
        self.contents = Rc::new(contents);
        Ok(result)
    }

    fn look(&self) -> Found<T> {
        let bytes = match disk::read(&self.path) {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return Found::Missing,
            Err(cause) => return Found::InTheWay(disk::kept_as(&self.path, cause)),
        };
        let names = (1..).map(|count| self.path.with_extension(format!("damaged-{count}")));
        match T::read(&bytes[..]) {
            Ok(contents) => Found::Whole(contents),
            Err(cause) if T::is_newer(&bytes) => Found::InTheWay(cause),
            Err(cause) => {
                let moved = self.disk.set_aside(&self.path, names, cause);
                moved.map_or_else(Found::InTheWay, Found::SetAside)
            }
        }
    }

    /// Where no lock can be had, the write is left to say what is wrong with the folder.
    fn lock(&self) -> Option<File> {
        fs::create_dir_all(self.path.parent()?).ok()?;
        let file = File::create(self.path.with_file_name(LOCK)).ok()?;
        file.lock().ok().map(|()| file)
    }
}

#[cfg(test)]
mod tests {
    use std::{path::Path, thread};

    use wuzi_core::practice::Progress;

    use super::*;

    fn open(path: &Path) -> (JsonStore<Progress>, Option<Message>) {
        JsonStore::open(Disk::default(), path.to_owned())
    }

    fn try_one(store: &mut JsonStore<Progress>) -> Result<(), Message> {
        store.update(|progress| {
            progress.tried += 1;
            Ok(())
        })
    }

    #[test]
    fn each_damaged_file_is_set_aside_whole_and_progress_starts_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.json");
        for (count, text) in [(1, "{\"rating\": "), (2, "[]")] {
            fs::write(&path, text).unwrap();
            let (mut store, damage) = open(&path);
            try_one(&mut store).unwrap();

            let aside = folder.path().join(format!("progress.damaged-{count}"));
            assert!(damage.unwrap().to_string().ends_with(aside.to_str().unwrap()));
            assert_eq!(fs::read_to_string(aside).unwrap(), text);
            let (reread, damage) = open(&path);
            assert_eq!((reread.contents().tried, damage), (1, None));
        }
    }

    #[test]
    fn a_file_from_a_newer_release_is_left_where_it_is_and_not_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.json");
        let newer = r#"{"format": "wuzi-progress", "version": 2, "rating": {"of": "any shape"}}"#;
        let (mut opened_before, _) = open(&path);
        fs::write(&path, newer).unwrap();
        let (mut opened_after, trouble) = open(&path);
        assert!(trouble.unwrap().to_string().contains("from a newer Wuzi"));
        assert!(try_one(&mut opened_before).is_err() && try_one(&mut opened_after).is_err());
        assert_eq!(fs::read_to_string(path).unwrap(), newer);
    }

    #[test]
    fn two_programs_at_once_keep_all_of_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.json");
        let practise = || {
            let (mut store, _) = open(&path);
            (0..25).for_each(|_| try_one(&mut store).unwrap());
        };
        thread::scope(|scope| [(); 2].map(|()| _ = scope.spawn(practise)));
        assert_eq!(open(&path).0.contents().tried, 50);
    }
}
