//! Where each study was left and how its file is to be read, since looking at a file never writes it.

use serde::{Deserialize, Serialize};
use wuzi_core::{
    formats::{self, Assumed, Stored},
    game::Game,
};

use super::{disk::Digest, source::SourceFile};

const MOST: usize = 200;

/// The latest comes first.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmarks {
    files: Vec<Bookmark>,
}

/// A file is known by its content, so that it can be moved.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    digest: Digest,
    game: usize,
    moves: String,
    /// If the player has confirmed it.
    rule: Option<String>,
    encoding: Option<String>,
}

impl Stored for Bookmarks {
    const FORMAT: &str = "wuzi-bookmarks";
    const VERSION: u64 = 1;
}

impl Bookmark {
    /// Only a study has one.
    pub fn of(game: &Game, source: &SourceFile) -> Option<Self> {
        Some(Self {
            digest: source.digest.clone(),
            game: source.game,
            moves: formats::move_text(&game.tree().moves_to(game.bookmark?)),
            rule: (source.lacks_rule && !game.rule_is_guessed)
                .then(|| game.start().rule().to_string()),
            encoding: source.encoding.clone(),
        })
    }
}

impl Bookmarks {
    pub fn add(&mut self, new: Bookmark) {
        self.files.retain(|old| (&old.digest, old.game) != (&new.digest, new.game));
        self.files.insert(0, new);
        self.files.truncate(MOST);
    }

    /// What `given` leaves open is as it was last time.
    pub fn assumed(&self, digest: &Digest, given: Assumed) -> Assumed {
        let Some(known) = self.files.iter().find(|it| it.digest == *digest) else { return given };
        let rule = known.rule.as_deref().and_then(|id| id.parse().ok());
        let encoding =
            known.encoding.as_deref().and_then(|name| formats::encoding_named(name).ok());
        Assumed { rule: given.rule.or(rule), encoding: given.encoding.or(encoding), ..given }
    }

    pub fn return_to_place(&self, game: &mut Game, source: &SourceFile) {
        let is_its = |it: &&Bookmark| it.digest == source.digest && it.game == source.game;
        if let Some(known) = self.files.iter().find(is_its).filter(|_| game.is_study()) {
            let moves: Vec<_> =
                known.moves.split(' ').map_while(|name| name.parse().ok()).collect();
            game.bookmark = Some(game.tree().furthest_along(&moves));
        }
    }
}
