//! Every change that the window makes to a file. Each happens whole or not at all, and passes a
//! gate at which a test can fail it.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    rc::Rc,
};

use wuzi_core::{
    formats::{self, explain},
    message,
    message::Message,
};

type Gate = dyn Fn(&Path) -> io::Result<()>;

#[derive(Clone, Default)]
pub struct Disk {
    gate: Option<Rc<Gate>>,
}

/// Stands for a file's content. The autosave stores it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Digest(String);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        let sum = glib::compute_checksum_for_data(glib::ChecksumType::Sha256, bytes);
        Self(sum.unwrap_or_default().into())
    }
}

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, Message> {
    use io::ErrorKind::{NotADirectory, NotFound};
    match File::open(path).and_then(formats::read_bytes) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        read => read.map(Some).map_err(explain),
    }
}

impl Disk {
    #[cfg(test)]
    pub fn gated(gate: impl Fn(&Path) -> io::Result<()> + 'static) -> Self {
        Self { gate: Some(Rc::new(gate)) }
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Message> {
        self.pass(path)?;
        formats::save_bytes(bytes, path)
    }

    /// For a file of Wuzi's own, whose folder may not be there yet.
    pub fn write_own(&self, path: &Path, bytes: &[u8]) -> Result<(), Message> {
        // If this fails, so does the write, which says why.
        path.parent().map(fs::create_dir_all);
        self.write(path, bytes)
    }

    /// The same for one that only its owner may read.
    pub fn write_secret(&self, path: &Path, bytes: &[u8]) -> Result<(), Message> {
        path.parent().map(fs::create_dir_all);
        self.pass(path)?;
        formats::save_private(bytes, path)
    }

    pub fn remove(&self, path: &Path) -> Result<(), Message> {
        self.pass(path)?;
        let remove = if path.is_dir() { fs::remove_dir_all } else { fs::remove_file };
        remove(path).map_err(explain)
    }

    /// Moves a damaged file to the first of these names that is free. Returns what to tell the
    /// player, as an error if the file is still in its place.
    pub fn set_aside(
        &self,
        path: &Path,
        mut names: impl Iterator<Item = PathBuf>,
        cause: Message,
    ) -> Result<Message, Message> {
        let aside = names.find(|name| !name.exists()).expect("some name is free");
        match self.pass(path).ok().and_then(|()| fs::rename(path, &aside).ok()) {
            Some(()) => Ok(kept_as(&aside, cause)),
            None => Err(kept_as(path, cause)),
        }
    }

    /// Removes what killed writes have left in a folder. Nobody else may be writing there.
    pub fn sweep(&self, folder: &Path) {
        for file in fs::read_dir(folder).into_iter().flatten().flatten() {
            let is_temporary =
                file.file_name().to_string_lossy().starts_with(formats::TEMPORARY_PREFIX);
            if is_temporary && file.path().is_file() {
                self.remove(&file.path()).ok();
            }
        }
    }

    fn pass(&self, path: &Path) -> Result<(), Message> {
        self.gate.as_ref().map_or(Ok(()), |gate| gate(path).map_err(explain))
    }
}

pub fn kept_as(path: &Path, cause: Message) -> Message {
    message!("{cause}\n\nThe file is kept as {path}", path = path.display())
        .with_message("cause", cause)
}

/// Names made of the present time, which sort in order.
pub fn timed_names(prefix: &str) -> impl Iterator<Item = String> {
    let time = glib::DateTime::now_local().and_then(|now| now.format("%Y-%m-%d-%H%M%S"));
    let stem = format!("{prefix}{}", time.unwrap_or_default());
    (1..).map(move |count| match count {
        1 => format!("{stem}.json"),
        _ => format!("{stem}_{count}.json"),
    })
}
