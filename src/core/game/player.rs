//! Who sits in a seat.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::Odds;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "PlayerKeys", into = "PlayerKeys")]
pub struct Player {
    pub name: Option<String>,
    pub kind: PlayerKind,
    pub odds: Odds,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    /// Somebody at this computer, with the id of their profile if they have one.
    Person(Option<String>),
    Level {
        id: String,
        /// Whether it was picked to suit the opponent.
        is_auto: bool,
    },
    /// An external engine, by the name that it has in Preferences. Never by a path, so that
    /// opening a file cannot run a program.
    Engine(String),
    /// Somebody at another computer, by that computer's public key.
    Friend(String),
}

impl Default for PlayerKind {
    fn default() -> Self {
        Self::Person(None)
    }
}

impl From<PlayerKind> for Player {
    fn from(kind: PlayerKind) -> Self {
        Self { kind, ..Self::default() }
    }
}

impl Player {
    pub fn of_profile(id: &str) -> Self {
        PlayerKind::Person(Some(id.to_owned())).into()
    }

    pub fn of_level(id: &str) -> Self {
        PlayerKind::Level { id: id.to_owned(), is_auto: false }.into()
    }

    pub fn of_engine(name: &str) -> Self {
        PlayerKind::Engine(name.to_owned()).into()
    }

    pub fn is_person(&self) -> bool {
        matches!(self.kind, PlayerKind::Person(_))
    }

    pub fn profile(&self) -> Option<&str> {
        if let PlayerKind::Person(profile) = &self.kind { profile.as_deref() } else { None }
    }

    pub fn level(&self) -> Option<&str> {
        if let PlayerKind::Level { id, .. } = &self.kind { Some(id) } else { None }
    }

    pub fn engine(&self) -> Option<&str> {
        if let PlayerKind::Engine(name) = &self.kind { Some(name) } else { None }
    }

    pub fn friend(&self) -> Option<&str> {
        if let PlayerKind::Friend(key) = &self.kind { Some(key) } else { None }
    }

    pub fn is_computer(&self) -> bool {
        matches!(self.kind, PlayerKind::Level { .. } | PlayerKind::Engine(_))
    }

    /// What to write where a format has only a name.
    pub fn label(&self) -> Option<&str> {
        self.name.as_deref().or(self.engine()).or(self.level())
    }
}

/// A player as Wuzi's files have one.
#[derive(Default, Serialize, Deserialize)]
struct PlayerKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    auto: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    friend: Option<String>,
    #[serde(default, skip_serializing_if = "Odds::is_none")]
    odds: Odds,
}

impl From<PlayerKeys> for Player {
    fn from(keys: PlayerKeys) -> Self {
        let kind = match (keys.engine, keys.level, keys.friend) {
            (Some(name), ..) => PlayerKind::Engine(name),
            (_, Some(id), _) => PlayerKind::Level { id, is_auto: keys.auto },
            (.., Some(key)) => PlayerKind::Friend(key),
            _ => PlayerKind::Person(keys.profile),
        };
        Self { name: keys.name, kind, odds: keys.odds }
    }
}

impl From<Player> for PlayerKeys {
    fn from(Player { name, kind, odds }: Player) -> Self {
        let named = Self { name, odds, ..Self::default() };
        match kind {
            PlayerKind::Person(profile) => Self { profile, ..named },
            PlayerKind::Level { id, is_auto } => Self { level: Some(id), auto: is_auto, ..named },
            PlayerKind::Friend(key) => Self { friend: Some(key), ..named },
            PlayerKind::Engine(name) => Self { engine: Some(name), ..named },
        }
    }
}
