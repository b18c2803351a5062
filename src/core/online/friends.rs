//! The computers that this one has played.

use serde::{Deserialize, Serialize};

use super::{Address, Key, Name};
use crate::formats::Stored;

/// Each is called while the page for finding a friend is open.
const MOST_FRIENDS: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Friend {
    pub name: Name,
    /// Where it was last reached.
    #[serde(flatten)]
    pub address: Address,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Friends {
    /// The latest first.
    friends: Vec<Friend>,
}

impl Stored for Friends {
    const FORMAT: &str = "wuzi-friends";
    const VERSION: u64 = 1;
}

impl Friends {
    pub fn all(&self) -> &[Friend] {
        &self.friends
    }

    pub fn with_key(&self, key: Key) -> Option<&Friend> {
        self.friends.iter().find(|friend| friend.address.key == key)
    }

    pub fn remember(&mut self, friend: Friend) {
        self.forget(friend.address.key);
        self.friends.truncate(MOST_FRIENDS - 1);
        self.friends.insert(0, friend);
    }

    pub fn forget(&mut self, key: Key) {
        self.friends.retain(|friend| friend.address.key != key);
    }
}
