//! The mark by which a game finds its way back to its tournament.

use serde::{Deserialize, Serialize};

use crate::game::{Game, Keys, Part};

const KEY: &str = "tournament";

/// It is stored in the game's file, and so goes wherever the game goes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    #[serde(rename = "id")]
    pub tournament: String,
    #[serde(rename = "game")]
    pub number: usize,
}

impl Fixture {
    pub fn of(game: &Game) -> Option<Self> {
        serde_json::from_value(game.unknown_keys.of(Part::Whole).remove(KEY)?).ok()
    }

    /// Whether this is that game, and has yet to end for the first time.
    pub fn is_being_played_in(&self, game: &Game) -> bool {
        let is_live = !game.is_counted && !game.is_study() && game.outcome().is_none();
        is_live && Self::of(game).as_ref() == Some(self)
    }

    pub(super) fn mark(&self, game: &mut Game) {
        let value = serde_json::to_value(self).expect("it is plain data");
        game.unknown_keys.add(Part::Whole, Keys::from_iter([(KEY.to_owned(), value)]));
    }
}
