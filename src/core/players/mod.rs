//! The people who share this computer: their profiles, records and ratings.

mod finish;
mod ladder;
mod rating;
mod results;

use std::collections::VecDeque;

pub use finish::Finish;
use rand::Rng;
pub use rating::Rating;
pub use results::{Opponent, RatingChange, Record, Results};
use serde::{Deserialize, Serialize};

use crate::{
    formats::Stored,
    game::{Player, PlayerKind},
    message,
    message::Message,
};

pub const LONGEST_NAME: usize = 40;

/// Every profile, and the results of the guest: whoever plays without one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Roster {
    guest: Results,
    players: Vec<Profile>,
    /// The ids of the latest results, so that one which is offered again after a crash is known.
    #[serde(skip_serializing_if = "VecDeque::is_empty")]
    entered: VecDeque<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// Letters and digits only, so that it can be part of a file's name.
    id: String,
    name: String,
    #[serde(default)]
    pub avatar: String,
    /// A deleted profile stays in the file, since others' records name it.
    #[serde(default, rename = "deleted", skip_serializing_if = "std::ops::Not::not")]
    is_deleted: bool,
    #[serde(default)]
    results: Results,
}

impl Profile {
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Stored for Roster {
    const FORMAT: &str = "wuzi-players";
    const VERSION: u64 = 1;

    fn flaw(&self) -> Option<&'static str> {
        let is_plausible = |it: &Results| it.rating.is_plausible() && it.form.is_plausible();
        let is_word = |id: &str| !id.is_empty() && id.bytes().all(|b| b.is_ascii_alphanumeric());
        let profiles = || self.players.iter();
        if !profiles().all(|profile| is_word(&profile.id)) {
            Some("id")
        } else if profiles().any(|profile| profile.name.contains(char::is_control)) {
            Some("name")
        } else if !is_plausible(&self.guest) || !profiles().all(|it| is_plausible(&it.results)) {
            Some("rating")
        } else {
            None
        }
    }
}

impl Roster {
    /// Those that have not been deleted, oldest first.
    pub fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.players.iter().filter(|profile| !profile.is_deleted)
    }

    pub fn profile(&self, id: &str) -> Option<&Profile> {
        self.profiles().find(|profile| profile.id == id)
    }

    /// The latest name of a profile, even a deleted one.
    pub fn name_of(&self, id: &str) -> Option<&str> {
        self.players.iter().find(|profile| profile.id == id).map(Profile::name)
    }

    /// The name as it would be kept, or what is wrong with it. `own_id` is the profile that is to
    /// have it, if that exists yet.
    pub fn check_name(&self, name: &str, own_id: Option<&str>) -> Result<String, Message> {
        let words = name.split(|letter: char| letter.is_whitespace() || letter.is_control());
        let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let has_it = |other: &Profile| {
            Some(other.id()) != own_id && other.name.to_lowercase() == name.to_lowercase()
        };
        if name.is_empty() {
            Err(message!("A player needs a name"))
        } else if name.chars().count() > LONGEST_NAME {
            Err(message!("The name is too long"))
        } else if self.profiles().any(has_it) {
            Err(message!("Another player has this name"))
        } else {
            Ok(name)
        }
    }

    /// Returns the new profile's id.
    pub fn add(&mut self, name: &str, avatar: &str, rng: &mut impl Rng) -> Result<String, Message> {
        // Random, so that a game from another computer is not taken for one of ours.
        let id = random_id(rng);
        self.players.push(Profile {
            id: id.clone(),
            name: self.check_name(name, None)?,
            avatar: avatar.to_owned(),
            is_deleted: false,
            results: Results::default(),
        });
        Ok(id)
    }

    pub fn edit(&mut self, id: &str, name: &str, avatar: &str) -> Result<(), Message> {
        let name = self.check_name(name, Some(id))?;
        if let Some(profile) = self.stored(id) {
            (profile.name, profile.avatar) = (name, avatar.to_owned());
        }
        Ok(())
    }

    pub fn delete(&mut self, id: &str) {
        if let Some(profile) = self.stored(id) {
            profile.is_deleted = true;
        }
    }

    pub fn restore(&mut self, id: &str) -> Result<(), Message> {
        self.check_name(self.name_of(id).unwrap_or_default(), Some(id))?;
        if let Some(profile) = self.stored(id) {
            profile.is_deleted = false;
        }
        Ok(())
    }

    /// Gives a player in a game the name that their profile has now.
    pub fn update_name(&self, player: &mut Player) {
        if let Some(name) = player.profile().and_then(|id| self.name_of(id)) {
            player.name = Some(name.to_owned());
        }
    }

    /// Makes the players ready for a new game: a person has the profile's present name, or is the
    /// guest if it has gone, and an Auto level is picked to suit the opponent.
    pub fn prepare(&self, players: &mut [Player; 2], rng: &mut impl Rng) {
        for player in players.iter_mut() {
            self.update_name(player);
            if player.profile().is_some_and(|id| self.profile(id).is_none()) {
                *player = Player { odds: player.odds, ..Player::default() };
            }
        }
        if players[0].profile().is_some() && players[0].profile() == players[1].profile() {
            players[1] = Player { odds: players[1].odds, ..Player::default() };
        }
        for (seat, other) in [(0, 1), (1, 0)] {
            let form = self.results(players[other].profile()).form;
            if let PlayerKind::Level { id, is_auto: true } = &mut players[seat].kind {
                *id = form.even_match(rng).id().to_owned();
            }
        }
    }

    /// A profile's results, or else the guest's.
    pub fn results(&self, id: Option<&str>) -> &Results {
        id.and_then(|id| self.profile(id)).map_or(&self.guest, |profile| &profile.results)
    }

    fn stored(&mut self, id: &str) -> Option<&mut Profile> {
        self.players.iter_mut().find(|profile| profile.id == id)
    }
}

fn random_id(rng: &mut impl Rng) -> String {
    format!("{:016x}", rng.random::<u64>())
}

#[cfg(test)]
mod tests;
