//! Reading a game from a path, and writing one so that a failure leaves the old file whole.

use std::{
    fs::{self, File, Permissions},
    io::{self, ErrorKind, Read, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use super::{Assumed, Collection, Format, Opened, limits};
use crate::{game::Game, message, message::Message};

/// Begins the name of a file that is being written. One that stays was cut short by a kill.
pub const TEMPORARY_PREFIX: &str = ".tmp";
const PRIVATE: u32 = 0o600;

/// Stops one byte past the limit on files, which is enough for a reader to refuse it.
pub fn read_bytes(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Message> {
    let file = File::open(path).map_err(explain)?;
    limits::check_file_size(file.metadata().map_err(explain)?.len() as usize)?;
    read_bytes(file).map_err(explain)
}

pub fn load(path: &Path, assumed: Assumed) -> Result<Opened, Message> {
    Collection::load(path, assumed)?.game(0)
}

impl Collection {
    pub fn load(path: &Path, assumed: Assumed) -> Result<Self, Message> {
        Self::of(read_file(path)?, Format::named_by(path), assumed)
    }
}

/// Returns warnings about what the format could not hold.
pub fn save(game: &Game, path: &Path, format: Format) -> Result<Vec<Message>, Message> {
    let written = format.write(game)?;
    save_bytes(&written.bytes, path)?;
    Ok(written.warnings)
}

pub fn save_bytes(contents: &[u8], path: &Path) -> Result<(), Message> {
    save_with(path, |file| file.write_all(contents).map_err(explain))
}

/// For a secret, which nobody but the file's owner can read at any moment.
pub fn save_private(contents: &[u8], path: &Path) -> Result<(), Message> {
    let (path, file) = replacement(path, PRIVATE).map_err(explain)?;
    file.as_file().set_permissions(Permissions::from_mode(PRIVATE)).map_err(explain)?;
    fill(path, file, |file| file.write_all(contents).map_err(explain))
}

/// For contents that are too large to hold.
pub fn save_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Message>,
) -> Result<(), Message> {
    let (path, file) = replacement(path, 0o666).map_err(explain)?;
    fill(path, file, write)
}

fn fill(
    path: PathBuf,
    mut file: tempfile::NamedTempFile,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Message>,
) -> Result<(), Message> {
    write(&mut file)?;
    file.as_file().sync_data().map_err(explain)?;
    file.persist(path).map(drop).map_err(|failure| explain(failure.error))
}

/// The file to be replaced, and an empty one beside it.
fn replacement(path: &Path, mode: u32) -> io::Result<(PathBuf, tempfile::NamedTempFile)> {
    // Renaming over a symbolic link would replace the link, not the file that it points to.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let file = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .permissions(Permissions::from_mode(mode))
        .tempfile_in(path.parent().unwrap_or(&path))?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() || !(old.is_file() || old.is_dir()) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok((path, file))
}

pub fn explain(error: io::Error) -> Message {
    match error.kind() {
        ErrorKind::NotFound => message!("No such file or folder"),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            message!("Permission denied")
        }
        ErrorKind::IsADirectory => message!("This is a folder, not a file"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => message!("The disk is full"),
        _ => message!("The system reports: {cause}", cause = error),
    }
}
