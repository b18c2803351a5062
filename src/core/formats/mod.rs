//! Games as files. Each format has its own module.

mod collection;
mod disk;
mod draft;
mod encoding;
mod json;
mod limits;
mod losses;
mod move_text;
mod omissions;
mod playok;
mod psq;
mod renjunet;
mod renlib;
mod sgf;
mod stored;
mod stream;
mod swaps;

use std::{io::Read, path::Path};

pub use collection::Collection;
pub use disk::{
    TEMPORARY_PREFIX, explain, load, read_bytes, read_file, save, save_bytes, save_private,
    save_with,
};
pub use encoding::{Encoding, encoding_named};
pub use limits::check_move_count;
use serde::Serialize;
pub use stored::Stored;
pub use stream::{Streamed, is_named_as_games, read_each};

use crate::{
    game::Game,
    message,
    message::Message,
    rules::{Move, Rule, Size},
};

/// For JSON that file managers should open with Wuzi. To them, any `.json` is plain JSON.
pub const OWN_EXTENSION: &str = "wuzi";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Sgf,
    Psq,
    MoveText,
    PlayOk,
    RenLib,
    Pos,
}

/// What to take for the things that an input does not say, or only hints at.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assumed {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
    pub encoding: Option<&'static Encoding>,
}

impl Assumed {
    pub fn terms(rule: Rule, size: Size) -> Self {
        Self { rule: Some(rule), size: Some(size), encoding: None }
    }
}

#[derive(Debug)]
pub struct Opened {
    pub game: Game,
    /// Where another program's record went bad, and was cut short.
    pub warnings: Vec<Message>,
    /// What the file holds, in this game or around it, that `game` does not. It is no damage, and
    /// matters only when the game is written in the file's place.
    pub omissions: Vec<Message>,
}

#[derive(Debug)]
pub struct Written {
    pub bytes: Vec<u8>,
    /// What the format could not hold.
    pub warnings: Vec<Message>,
}

impl Written {
    /// For a format that is text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

impl Format {
    pub const ALL: [Self; 7] =
        [Self::Json, Self::Sgf, Self::Psq, Self::MoveText, Self::PlayOk, Self::RenLib, Self::Pos];

    pub const fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Sgf => "sgf",
            Self::Psq => "psq",
            Self::MoveText | Self::PlayOk => "txt",
            Self::RenLib => "lib",
            Self::Pos => "pos",
        }
    }

    /// The format that a file's extension names.
    pub fn named_by(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        if extension.eq_ignore_ascii_case(OWN_EXTENSION) {
            return Some(Self::Json);
        }
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// The format in which to write a file of this name.
    pub fn for_path(path: &Path) -> Result<Self, Message> {
        Self::named_by(path).ok_or_else(unwritable)
    }

    pub fn write(self, game: &Game) -> Result<Written, Message> {
        limits::check_move_count(game.tree().move_count())?;
        let bytes = match self {
            Self::Json => json::write(game)?.into(),
            Self::Sgf => sgf::write(game)?.into(),
            Self::PlayOk | Self::Pos => return Err(unwritable()),
            _ if !game.start().is_usual_start() => {
                return Err(message!(
                    "This format cannot hold a game that starts from a set-up position"
                ));
            }
            Self::Psq => psq::write(game)?.into(),
            Self::MoveText => move_text::write(game)?.into(),
            Self::RenLib => renlib::write(game)?,
        };
        limits::check_file_size(Vec::len(&bytes))?;
        Ok(Written { bytes, warnings: losses::of(game, self) })
    }
}

fn unwritable() -> Message {
    message!("The name must end in .wuzi, .json, .sgf, .lib, .psq, or .txt for move text")
}

/// The game as JSON with one more key, which comes back among its unknown keys.
pub fn write_with_key(game: &Game, key: &str, value: &impl Serialize) -> Result<String, Message> {
    limits::check_move_count(game.tree().move_count())?;
    let text = json::write_with_key(game, key, value)?;
    limits::check_file_size(text.len()).map(|()| text)
}

/// The moves, as people type them.
pub fn move_text(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// Whether this is a game's JSON in a version that only a later release reads.
pub fn is_newer_game(bytes: &[u8]) -> bool {
    json::is_from_newer_release(bytes, json::VERSION)
}

/// Reads the first game, in whichever format the content has.
pub fn read(input: impl Read, assumed: Assumed) -> Result<Opened, Message> {
    Collection::read(input, None, assumed)?.game(0)
}

#[cfg(test)]
mod foreign_tests;
#[cfg(test)]
mod random_tests;
#[cfg(test)]
mod study_tests;
#[cfg(test)]
mod tests;
