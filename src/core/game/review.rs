//! What a review found, as it is kept with the game. The coach puts it into words.

use serde::{Deserialize, Serialize};

use super::Action;
use crate::{
    message,
    message::Message,
    rules::{Move, Point},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// A move, beside the best one that there was. Chances are the mover's, in whole thousandths.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub played: Move,
    pub verdict: Verdict,
    pub win_chance: f64,
    pub best: Move,
    pub best_chance: f64,
    /// A forced win that the mover had, from `best` on.
    pub win_before: Vec<Point>,
    /// A forced win that the opponent has after the move.
    pub loss_after: Vec<Point>,
    /// In a tournament opening: on this stone, and on the choices that followed it.
    pub rulings: Vec<Ruling>,
}

/// A step of an opening, beside the best one that there was. Chances are those of whoever took it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruling {
    /// Of several offers, the worst.
    pub played: Action,
    pub verdict: Verdict,
    pub win_chance: f64,
    pub best: Action,
}

impl Judgement {
    /// The worst of its rulings, or else its own.
    pub fn gravest_verdict(&self) -> Verdict {
        self.rulings.iter().map(|ruling| ruling.verdict).max().unwrap_or(self.verdict)
    }
}

impl Verdict {
    pub fn is_bad(self) -> bool {
        self >= Self::Inaccuracy
    }

    pub fn name(self) -> Message {
        match self {
            Self::Best => message!("Best move"),
            Self::Good => message!("Good move"),
            Self::Inaccuracy => message!("Inaccuracy"),
            Self::Mistake => message!("Mistake"),
            Self::Blunder => message!("Blunder"),
        }
    }

    /// As in printed games.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Best => "★",
            Self::Good => "✓",
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
}
