//! Games that come from outside: from a file or from the clipboard.

use std::{
    path::{self, Path, PathBuf},
    rc::Rc,
};

use serde::{Deserialize, Serialize};
use wuzi_core::{
    formats::{self, Assumed, Collection, Encoding, Format, Opened},
    game::Game,
    library,
    message::Message,
    rules::{Position, Rule},
    session::{Playable, Terms},
};

use super::{
    completed,
    disk::{self, Digest},
};

const MOST_WARNINGS: usize = 10;

pub struct Source {
    pub collection: Rc<Collection>,
    provenance: Provenance,
    file: Option<SourceFile>,
}

/// No game that was played has this many moves, so one that does is a library.
pub const LEAST_LIBRARY: usize = 2_000;

/// The file that a game was read from, of whatever kind, and how. The autosave stores it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    pub path: PathBuf,
    pub digest: Digest,
    /// Which of its games, counted from 0.
    pub game: usize,
    pub encoding: Option<String>,
    /// Whether the rule is a guess, or was supplied from outside.
    #[serde(default)]
    pub lacks_rule: bool,
}

#[derive(Clone, Debug)]
pub enum Provenance {
    /// No file has it.
    Clipboard,
    /// Wuzi has it elsewhere, so it is worth keeping only once it has been changed.
    Copy,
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
    pub source: Option<SourceFile>,
    /// Where the record was damaged.
    pub warnings: Vec<Message>,
}

impl Source {
    pub fn file(path: &Path, assumed: Assumed) -> Result<Self, Message> {
        Self::of(path, formats::read_file(path)?, |_| assumed)
    }

    /// `assumed` says what to take for a file with that digest.
    pub fn of(
        path: &Path,
        bytes: Vec<u8>,
        assumed: impl FnOnce(&Digest) -> Assumed,
    ) -> Result<Self, Message> {
        let digest = Digest::of(&bytes);
        let assumed = assumed(&digest);
        let collection = Collection::of(bytes, Format::named_by(path), assumed)?;
        let provenance = match collection.is_own_file() {
            true => Provenance::OwnFile(OwnFile { path: path.into(), digest: digest.clone() }),
            false => Provenance::ForeignFile,
        };
        let file = SourceFile::new(path, digest)
            .map(|it| SourceFile { lacks_rule: assumed.rule.is_some(), ..it });
        Ok(Self { collection: Rc::new(collection), provenance, file })
    }

    /// Move text does not give its rule or size, so it takes those of the terms.
    pub fn pasted(text: &str, terms: &Terms) -> Result<Self, Message> {
        let read = |assumed| Collection::read(text.as_bytes(), None, assumed);
        let mut collection = read(Assumed::default())?;
        if collection.format() == Format::MoveText {
            collection = read(Assumed::terms(terms.rule, terms.size))?;
        }
        Ok(Self { collection: Rc::new(collection), provenance: Provenance::Clipboard, file: None })
    }

    pub fn game(&self, index: usize) -> Result<Loaded, Message> {
        let Opened { mut game, warnings, .. } = self.collection.game(index)?;
        let is_played = game.time_control.is_some() || game.is_counted;
        if game.tree().move_count() > LEAST_LIBRARY && !is_played {
            game.make_study();
        }
        let encoding = self.collection.encoding(&game).map(|encoding| encoding.name().to_owned());
        let source = self.file.clone().map(|file| SourceFile {
            game: index,
            encoding,
            lacks_rule: file.lacks_rule || game.rule_is_guessed,
            ..file
        });
        Ok(Loaded { game: game.try_into()?, provenance: self.provenance.clone(), source, warnings })
    }

    /// Its games as one library, with the first few warnings of what is left out.
    pub fn all_in_one(&self) -> Result<(Game, Vec<Message>), Message> {
        let Loaded { game, mut warnings, .. } = completed(self.game(0)?);
        let mut all = Game::from(game);
        let others = (1..self.collection.game_count()).filter_map(|index| {
            let opened = self
                .collection
                .game(index)
                .inspect_err(|cause| warnings.push(cause.clone()))
                .ok()?;
            warnings.extend(opened.warnings);
            Some(opened.game)
        });
        let refusals = library::merge(&mut all, others);
        warnings.extend(refusals);
        warnings.truncate(MOST_WARNINGS);
        Ok((all, warnings))
    }
}

impl SourceFile {
    /// JSON cannot hold a path that is no text.
    pub fn new(path: &Path, digest: Digest) -> Option<Self> {
        let path = path::absolute(path).ok().filter(|path| path.to_str().is_some())?;
        Some(Self { path, digest, game: 0, encoding: None, lacks_rule: false })
    }

    pub fn encoding(&self) -> Option<&'static Encoding> {
        formats::encoding_named(self.encoding.as_deref()?).ok()
    }

    /// `rule` counts only if the file names none.
    pub fn read_again(&self, rule: Option<Rule>, start: &Position) -> Result<Loaded, Message> {
        // A pipe or a device could keep the window waiting for ever.
        if !self.path.is_file() {
            return Err(formats::explain(std::io::ErrorKind::NotFound.into()));
        }
        let assumed = Assumed { rule, size: Some(start.size()), encoding: self.encoding() };
        Source::file(&self.path, assumed)?.game(self.game)
    }
}

impl OwnFile {
    /// A file that has gone has nothing left to overwrite.
    pub fn has_changed(&self) -> bool {
        disk::read(&self.path).ok().flatten().is_some_and(|bytes| Digest::of(&bytes) != self.digest)
    }
}

impl Loaded {
    /// A study of a game that is kept elsewhere.
    pub fn study_of(mut game: Game) -> Self {
        game.make_study();
        Self::copy_of(game).expect("a study has no levels")
    }

    /// A game that is kept elsewhere.
    pub fn copy_of(game: Game) -> Result<Self, Message> {
        let game = game.try_into()?;
        Ok(Self { game, provenance: Provenance::Copy, source: None, warnings: Vec::new() })
    }

    /// With the moves that led to it.
    pub fn study_at(position: &Position) -> Self {
        let mut start = position.clone();
        while start.undo().is_some() {}
        let mut game = Game::new(start);
        game.make_study();
        game.bookmark = Some(game.add_line(game.head(), position.moves()));
        Self::study_of(game)
    }

    pub fn changed(self, change: impl FnOnce(&mut Game)) -> Result<Self, Message> {
        let mut game = self.game.into();
        change(&mut game);
        Ok(Self { game: game.try_into()?, ..self })
    }

    /// Keeping the last game may have written the very file that this one was read from.
    pub fn refreshed(self) -> Result<Self, Message> {
        match &self.provenance {
            Provenance::OwnFile(file) if file.has_changed() => {
                let game = self.game.game();
                let rule = (!game.rule_is_guessed).then_some(game.start().rule());
                Source::file(
                    &file.path,
                    Assumed { rule, size: Some(game.start().size()), encoding: None },
                )?
                .game(0)
            }
            _ => Ok(self),
        }
    }
}
