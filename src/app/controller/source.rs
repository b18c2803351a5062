//! Games that come from outside: from a file or from the clipboard.

use std::{
    fs::File,
    path::{Path, PathBuf},
    rc::Rc,
};

use wuzi_core::{
    formats::{self, Assumed, Collection, Format, Opened, explain},
    game::Game,
    message::Message,
    rules::Position,
    session::{Playable, Terms},
};

use super::disk::{self, Digest};

pub struct Source {
    pub collection: Rc<Collection>,
    provenance: Provenance,
}

#[derive(Clone, Debug)]
pub enum Provenance {
    /// No file has it.
    Clipboard,
    /// Wuzi carries it, so it is worth keeping only once it has been changed.
    Puzzle,
    /// Saving over it would drop some of what it holds: it is another program's, or has other text.
    ForeignFile,
    OwnFile(OwnFile),
}

/// A file that holds one game as Wuzi's JSON, and what was in it when Wuzi last read or wrote it.
#[derive(Clone, Debug)]
pub struct OwnFile {
    pub path: PathBuf,
    pub digest: Digest,
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub game: Playable,
    pub provenance: Provenance,
    /// Where the record was damaged.
    pub warnings: Vec<Message>,
    /// Somebody's record is for reading; one's own unfinished game is for playing on.
    pub is_for_study: bool,
}

impl Source {
    pub fn file(path: &Path, assumed: Assumed) -> Result<Self, Message> {
        let bytes = File::open(path).and_then(formats::read_bytes).map_err(explain)?;
        let collection = Collection::read(&bytes[..], Format::named_by(path), assumed)?;
        let provenance = match collection.is_own_file() {
            true => Provenance::OwnFile(OwnFile { path: path.into(), digest: Digest::of(&bytes) }),
            false => Provenance::ForeignFile,
        };
        Ok(Self { collection: Rc::new(collection), provenance })
    }

    /// Move text does not give its rule or size, so it takes those of the terms.
    pub fn pasted(text: &str, terms: &Terms) -> Result<Self, Message> {
        let read = |assumed| Collection::read(text.as_bytes(), None, assumed);
        let mut collection = read(Assumed::default())?;
        if collection.format() == Format::MoveText {
            collection = read(Assumed { rule: Some(terms.rule), size: Some(terms.size) })?;
        }
        Ok(Self { collection: Rc::new(collection), provenance: Provenance::Clipboard })
    }

    pub fn game(&self, index: usize) -> Result<Loaded, Message> {
        let Opened { game, warnings, .. } = self.collection.game(index)?;
        let is_record = !matches!(self.collection.format(), Format::Json | Format::MoveText);
        let is_for_study = is_record || game.outcome().is_some();
        Ok(Loaded {
            game: game.try_into()?,
            provenance: self.provenance.clone(),
            warnings,
            is_for_study,
        })
    }
}

impl OwnFile {
    /// A file that has gone has nothing left to overwrite.
    pub fn has_changed(&self) -> bool {
        disk::read(&self.path).ok().flatten().is_some_and(|bytes| Digest::of(&bytes) != self.digest)
    }
}

impl Loaded {
    /// For study, with the moves that led to it.
    pub fn of(position: &Position) -> Result<Self, Message> {
        let mut start = position.clone();
        while start.undo().is_some() {}
        let mut game = Game::new(start);
        position.moves().iter().try_for_each(|&played| game.record(played))?;
        Ok(Self {
            game: game.try_into()?,
            provenance: Provenance::Puzzle,
            warnings: Vec::new(),
            is_for_study: true,
        })
    }

    /// Keeping the last game may have written the very file that this one was read from.
    pub fn refreshed(self) -> Result<Self, Message> {
        match &self.provenance {
            Provenance::OwnFile(file) if file.has_changed() => {
                let position = self.game.game().position();
                let assumed = Assumed { rule: Some(position.rule()), size: Some(position.size()) };
                Source::file(&file.path, assumed)?.game(0)
            }
            _ => Ok(self),
        }
    }
}
