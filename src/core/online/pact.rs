//! What a game with a friend must remember beside its moves, so that it can go on after a kill.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::GameId;
use crate::game::{Game, Keys, Part, Seat};

const KEY: &str = "online";

/// What takes both players' consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Matter {
    Draw,
    /// Back to before this seat's last action.
    TakeBack(Seat),
    Rematch,
}

/// What one player wants in one position. Nothing here is ever withdrawn, so the other side can
/// act on it however late it arrives. It lapses with the position, but for a resignation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wishes {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub agrees: Vec<Matter>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub declines: Vec<Matter>,
    #[serde(skip_serializing_if = "Not::not")]
    pub resigns: bool,
}

/// It is stored in the game's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pact {
    pub id: GameId,
    #[serde(rename = "host")]
    pub is_host: bool,
    pub allows_help: bool,
    /// Whose action was taken back, each time.
    #[serde(default)]
    pub(super) take_backs: Vec<Seat>,
    #[serde(default)]
    pub(super) wishes: Wishes,
    /// Whether the friend has been away for long enough that the game can be claimed.
    #[serde(default, rename = "left", skip_serializing_if = "Not::not")]
    pub(super) was_left: bool,
    /// Whether the friend is known to have seen the end.
    #[serde(default, rename = "settled")]
    pub(super) is_settled: bool,
}

impl Wishes {
    pub fn has_word_on(&self, matter: Matter) -> bool {
        self.agrees.contains(&matter) || self.declines.contains(&matter)
    }

    /// The first word on a matter stands.
    pub fn say(&mut self, matter: Matter, agrees: bool) {
        if !self.has_word_on(matter) {
            if agrees { &mut self.agrees } else { &mut self.declines }.push(matter);
        }
    }

    pub fn add(&mut self, more: &Self) {
        more.agrees.iter().for_each(|&matter| self.say(matter, true));
        more.declines.iter().for_each(|&matter| self.say(matter, false));
        self.resigns |= more.resigns;
    }

    pub fn lapse(&mut self) {
        *self = Self { resigns: self.resigns, ..Self::default() };
    }
}

impl Pact {
    pub(super) fn new(id: GameId, is_host: bool, allows_help: bool) -> Self {
        let (take_backs, wishes, was_left, is_settled) = Default::default();
        Self { id, is_host, allows_help, take_backs, wishes, was_left, is_settled }
    }

    pub fn of(game: &Game) -> Option<Self> {
        game.seats.friends_seat()?;
        serde_json::from_value(game.unknown_keys.of(Part::Whole).remove(KEY)?).ok()
    }

    /// Whether the game has an end that the friend may still be waiting for. After a claim they are
    /// not expected back.
    pub fn has_news(game: &Game) -> bool {
        let is_claim = game.forfeit_reason().is_some();
        game.outcome().is_some() && !is_claim && Self::of(game).is_some_and(|it| !it.is_settled)
    }

    /// Makes a new game the rematch of the one that has this pact.
    pub fn carry_over(&self, rematch: &mut Game) {
        Self::new(self.id, self.is_host, self.allows_help).mark(rematch);
    }

    pub(super) fn mark(&self, game: &mut Game) {
        let value = serde_json::to_value(self).expect("it is plain data");
        game.unknown_keys.add(Part::Whole, Keys::from_iter([(KEY.to_owned(), value)]));
    }
}
