//! All that the players' records need to know of a finished game.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{
    game::{Game, Player},
    rules::Side,
};

/// It is stored until it has been entered, so its keys are part of a file's format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finish {
    /// Random. The roster enters each id once.
    pub(super) id: String,
    /// Black, then White.
    players: [Player; 2],
    pub(super) winner: Option<Side>,
    #[serde(rename = "rated")]
    is_rated: bool,
    pub(super) shows_strength: bool,
}

impl Finish {
    /// `None` if the game is not over.
    pub fn of(game: &Game, rng: &mut impl Rng) -> Option<Self> {
        Some(Self {
            winner: game.outcome()?.winner(),
            id: super::random_id(rng),
            players: Side::BOTH.map(|side| game.seats.player(side).clone()),
            is_rated: game.is_rated,
            shows_strength: game.shows_strength(),
        })
    }

    pub fn is_rated(&self) -> bool {
        self.is_rated
    }

    pub fn player(&self, side: Side) -> &Player {
        &self.players[side as usize]
    }
}
