//! Games as files. Each format has its own module; this one chooses among them.

mod disk;
mod json;
mod limits;
mod move_text;

use std::{io::Read, path::Path};

pub use disk::{load, save};

use crate::{
    game::Game,
    message,
    message::Message,
    rules::{Rule, Size},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    MoveText,
}

/// What to take for the things that an input does not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assumed {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
}

#[derive(Debug)]
pub struct Opened {
    pub game: Game,
    pub format: Format,
}

#[derive(Debug)]
pub struct Written {
    pub text: String,
    /// What the format could not hold.
    pub warnings: Vec<Message>,
}

impl Format {
    /// The format that a file's extension names.
    pub fn for_path(path: &Path) -> Result<Self, Message> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json") => Ok(Self::Json),
            Some("txt") => Ok(Self::MoveText),
            _ => Err(message!("The name must end in .json, or in .txt for move text")),
        }
    }

    pub fn write(self, game: &Game) -> Result<Written, Message> {
        limits::check_move_count(game.tree().move_count())?;
        let written = match self {
            Self::Json => Written { text: json::write(game)?, warnings: Vec::new() },
            Self::MoveText => move_text::write(game)?,
        };
        limits::check_file_size(written.text.len())?;
        Ok(written)
    }
}

/// Reads a game in whichever format the content has.
pub fn read(input: impl Read, assumed: Assumed) -> Result<Opened, Message> {
    let mut bytes = Vec::new();
    input.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(disk::explain)?;
    limits::check_file_size(bytes.len())?;
    // A byte-order mark overrides the encoding named here.
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed || text.contains('\0') {
        return Err(message!("The file is not text in UTF-8, or in UTF-16 with a byte-order mark"));
    }
    Ok(if text.trim_start().starts_with('{') {
        Opened { game: json::read(&text, assumed)?, format: Format::Json }
    } else {
        Opened { game: move_text::read(&text, assumed)?, format: Format::MoveText }
    })
}

#[cfg(test)]
mod tests;
