//! A small file in Wuzi's own folder: the players, or one player's progress.

use std::{
    fs::{self, File},
    io::ErrorKind::{NotADirectory, NotFound},
    path::PathBuf,
};

use wuzi_core::{
    formats::{self, Stored},
    message,
    message::Message,
};

pub struct JsonStore {
    path: PathBuf,
    /// Why it must not be written: it holds something that could be neither read nor moved.
    obstacle: Option<Message>,
}

impl JsonStore {
    /// A file that cannot be read is set aside, and the message says so.
    pub fn open<T: Stored>(path: PathBuf) -> (Self, T, Option<Message>) {
        let read = match File::open(&path) {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(T::default()),
            Err(error) => Err(message!("The system reports: {cause}", cause = error)),
            Ok(file) => T::read(file),
        };
        let cause = match read {
            Ok(contents) => return (Self { path, obstacle: None }, contents, None),
            Err(cause) => cause,
        };
        let mut names = (1..).map(|count| path.with_extension(format!("damaged-{count}")));
        let aside = names.find(|name| !name.exists()).expect("some number is free");
        let obstacle = fs::rename(&path, &aside).is_err().then(|| cause.clone());
        let kept = if obstacle.is_none() { &aside } else { &path };
        let damage = message!("{cause}\n\nThe file is kept as {path}", path = kept.display())
            .with_message("cause", cause);
        (Self { path, obstacle }, T::default(), Some(damage))
    }

    pub fn save(&self, contents: &impl Stored) -> Result<(), Message> {
        self.obstacle.clone().map_or(Ok(()), Err)?;
        if let Some(folder) = self.path.parent() {
            // If this fails, so does the save, which says why.
            fs::create_dir_all(folder).ok();
        }
        formats::save_bytes(contents.to_json().as_bytes(), &self.path)
    }
}

#[cfg(test)]
mod tests {
    use wuzi_core::practice::Progress;

    use super::*;

    #[test]
    fn each_damaged_file_is_set_aside_whole_and_progress_starts_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.json");
        for (count, text) in [(1, "{\"rating\": "), (2, "[]")] {
            fs::write(&path, text).unwrap();
            let (file, mut progress, damage) = JsonStore::open::<Progress>(path.clone());
            progress.rating += count;
            file.save(&progress).unwrap();

            let aside = folder.path().join(format!("progress.damaged-{count}"));
            assert!(damage.unwrap().to_string().ends_with(aside.to_str().unwrap()));
            assert_eq!(fs::read_to_string(aside).unwrap(), text);
            let (_, reread, damage) = JsonStore::open::<Progress>(path.clone());
            assert_eq!((reread, damage), (progress, None));
        }
    }
}
