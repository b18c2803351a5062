//! The result of one game of a tournament, with its moves if it was played here.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    formats::{self, Assumed, Format},
    game::{Game, Seat},
    message::Message,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Score {
    #[serde(rename = "1-0")]
    FirstWins,
    #[serde(rename = "1/2-1/2")]
    Draw,
    #[serde(rename = "0-1")]
    SecondWins,
    /// For when neither has come.
    #[serde(rename = "0-0")]
    BothLose,
}

impl Score {
    pub const ALL: [Self; 4] = [Self::FirstWins, Self::Draw, Self::SecondWins, Self::BothLose];

    /// By seat.
    pub fn points(self) -> [f64; 2] {
        match self {
            Self::FirstWins => [1.0, 0.0],
            Self::Draw => [0.5, 0.5],
            Self::SecondWins => [0.0, 1.0],
            Self::BothLose => [0.0, 0.0],
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub score: Score,
    /// It is read only when it is wanted, so that the table costs no refereeing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Option<Box<RawValue>>,
}

impl Entry {
    pub fn typed(score: Score) -> Self {
        Self { score, game: None }
    }

    /// `None` if the game is not over.
    pub fn of(game: &Game) -> Option<Self> {
        let score = match game.outcome()?.winner().map(|side| game.seats.seat(side)) {
            Some(Seat::First) => Score::FirstWins,
            Some(Seat::Second) => Score::SecondWins,
            None => Score::Draw,
        };
        Some(Self { score, game: write(game).ok() })
    }

    pub fn has_game(&self) -> bool {
        self.game.is_some()
    }

    pub(super) fn game(&self) -> Option<Result<Game, Message>> {
        self.game.as_deref().map(read)
    }
}

/// A game file on one line.
fn write(game: &Game) -> Result<Box<RawValue>, Message> {
    let line = Format::Json.write(game)?.text().lines().map(str::trim_ascii).collect();
    RawValue::from_string(line).map_err(Message::verbatim)
}

fn read(record: &RawValue) -> Result<Game, Message> {
    let assumed = Assumed { encoding: Some(encoding_rs::UTF_8), ..Assumed::default() };
    Ok(formats::read(record.get().as_bytes(), assumed)?.game)
}

/// For a field that is a game.
pub(super) mod as_record {
    use serde::{Deserializer, Serializer, de, ser};

    use super::*;

    pub fn serialize<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
        write(game).map_err(ser::Error::custom)?.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        read(&Box::<RawValue>::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
