//! Wuzi's own format, which `docs/game-file.md` describes. This file is its shape.

mod move_list;
mod read;
mod review;
mod write;

use std::{collections::BTreeMap, ops::Not};

use move_list::MoveList;
pub use read::{check_version, is_from_newer_release, parse, read};
use serde::{Deserialize, Serialize, Serializer, ser::Error};
pub use write::{write, write_with_key};

use crate::{
    game::{Choice, Ending, Keys, Player, Series},
    rules::Side,
};

const FORMAT: &str = "wuzi";
pub const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct GameFile {
    format: String,
    version: u64,
    rule: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    rule_is_guessed: bool,
    size: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<String>,
    /// A text, or a number as people type it.
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<serde_json::Value>,
    players: Option<[SeatKeys; 2]>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "on_one_line", default)]
    series: Option<SeriesKeys>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "on_one_line", default)]
    opening: Option<Opening>,
    #[serde(default, skip_serializing_if = "Not::not")]
    rated: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    counted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<Clock>,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<Setup>,
    #[serde(serialize_with = "on_one_line")]
    moves: MoveList,
    #[serde(default, skip_serializing_if = "Vec::is_empty", serialize_with = "on_one_line")]
    times_ms: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", serialize_with = "one_per_line")]
    variations: Vec<Variation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", serialize_with = "one_per_line")]
    comments: Vec<Comment>,
    result: Option<GameResult>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", serialize_with = "one_per_line")]
    review: Vec<review::JudgementKeys>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", serialize_with = "one_per_line")]
    proofs: Vec<Proof>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "on_one_line", default)]
    study: Option<Bookmark>,
    #[serde(flatten)]
    unknown: Keys,
}

#[derive(Serialize, Deserialize)]
struct SeatKeys {
    colour: Side,
    #[serde(flatten)]
    player: Player,
    #[serde(flatten)]
    unknown: Keys,
}

#[derive(Serialize, Deserialize)]
struct SeriesKeys {
    #[serde(flatten)]
    series: Series,
    #[serde(flatten)]
    unknown: Keys,
}

#[derive(Serialize, Deserialize)]
struct Opening {
    rule: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Choice>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    times_ms: Vec<u32>,
    #[serde(flatten)]
    unknown: Keys,
}

#[derive(Serialize, Deserialize)]
struct Clock {
    per: Period,
    seconds: u32,
    #[serde(default)]
    increment: u32,
    #[serde(default)]
    turn_ms: u32,
    #[serde(flatten)]
    unknown: Keys,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Period {
    Move,
    Game,
}

#[derive(Serialize, Deserialize)]
struct Setup {
    #[serde(default, serialize_with = "on_one_line")]
    black: MoveList,
    #[serde(default, serialize_with = "on_one_line")]
    white: MoveList,
    to_move: Option<Side>,
    #[serde(flatten)]
    unknown: Keys,
}

/// Line 0 is the main line, and line n is the nth variation.
#[derive(Serialize, Deserialize)]
struct Variation {
    #[serde(default)]
    line: usize,
    after: usize,
    moves: MoveList,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    times_ms: Vec<u32>,
    #[serde(flatten)]
    unknown: Keys,
}

#[derive(Serialize, Deserialize)]
struct Comment {
    #[serde(default)]
    line: usize,
    after: usize,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    labels: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sgf: Vec<(String, String)>,
    #[serde(flatten)]
    unknown: Keys,
}

#[derive(Serialize, Deserialize)]
struct Proof {
    position: String,
    win_in: i32,
    line: MoveList,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Bookmark {
    line: usize,
    after: usize,
}

#[derive(Serialize, Deserialize)]
struct GameResult {
    winner: Option<Side>,
    ending: Ending,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(flatten)]
    unknown: Keys,
}

/// Keeps a value out of the indented layout, which would give every move a line of its own.
fn on_one_line<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    serde_json::value::to_raw_value(value).map_err(S::Error::custom)?.serialize(serializer)
}

fn one_per_line<S: Serializer>(items: &[impl Serialize], serializer: S) -> Result<S::Ok, S::Error> {
    let lines: Result<Vec<_>, _> = items.iter().map(serde_json::value::to_raw_value).collect();
    lines.map_err(S::Error::custom)?.serialize(serializer)
}
