//! The `INFO` values, and the limits that they put on a search.

use std::time::Duration;

use super::{commentary::Detail, wire::rule_of};
use crate::{
    engine::{Level, Limits},
    message::excerpt,
    rules::Rule,
};

const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// A move may take this share of the game's remaining time, and aims at about a third of that.
const CLOCK_SHARE: u32 = 8;
/// The times for a move and for the game that Yixin-Board sends for "Unlimited Time".
const YIXIN_UNLIMITED: [Option<Duration>; 2] =
    [Some(Duration::from_secs(2_000)), Some(Duration::from_secs(100_000))];

/// The program, its tables and its first thread, without the hash table.
const BASE_BYTES: u64 = 8 << 20;
const NETWORK_BYTES: u64 = 4 << 20;
const THREAD_BYTES: u64 = 2 << 20;
/// The table outlives a move, so by default it has room for this many.
const MOVES_REMEMBERED: u64 = 2;
pub const MAX_TABLE_BYTES: u64 = 1 << 30;

#[derive(Default)]
pub struct Settings {
    pub is_for_yixin_board: bool,
    pub detail: Detail,
    rule_code: i64,
    turn: Option<Duration>,
    game: Option<Duration>,
    time_left: Option<Duration>,
    /// Spent since the game began or `time_left` was last told.
    spent: Duration,
    max_memory: Option<u64>,
    table_bytes: Option<u64>,
    nodes: Option<u64>,
    depth: Option<u64>,
    threads: Option<u64>,
    /// About a value that could not be read. `INFO` has no reply, so it waits for a move request.
    complaint: Option<String>,
}

impl Settings {
    pub fn set(&mut self, key: &str, value: &str) {
        // Some managers write "no limit" as the greatest unsigned number.
        let parsed = value.parse::<i128>().map(|n| n.clamp(-1, i64::MAX.into()) as i64);
        let setter: fn(&mut Self, i64) = match key {
            "rule" => |it, code| it.rule_code = code,
            "timeout_turn" => |it, n| it.turn = Some(millis(n)),
            "timeout_match" => |it, n| it.game = positive(n).map(|_| millis(n)),
            "time_left" => |it, n| (it.time_left, it.spent) = (Some(millis(n)), Duration::ZERO),
            "max_memory" => |it, n| it.max_memory = positive(n),
            "hash_size" => |it, n| it.table_bytes = positive(n.saturating_mul(1024)),
            "max_node" => |it, n| it.nodes = positive(n),
            "max_depth" => |it, n| it.depth = positive(n),
            "thread_num" => |it, n| it.threads = positive(n),
            "show_detail" => |it, code| it.detail = Detail::of(code),
            _ => return,
        };
        match parsed {
            Ok(number) => setter(self, number),
            Err(_) => self.complaint = Some(format!("{key} is not a number: {}", excerpt(value))),
        }
    }

    pub fn rule(&self) -> Result<Rule, String> {
        let code = self.rule_code;
        rule_of(code).ok_or_else(|| format!("rule {code} is not supported; use 0, 1, 4 or 9"))
    }

    pub fn spend(&mut self, time: Duration) {
        self.spent += time;
    }

    /// Winds the game's clock up again, unless it has been told since the last move.
    pub fn start_game(&mut self) {
        if !std::mem::take(&mut self.spent).is_zero() {
            self.time_left = None;
        }
    }

    /// The limits for the next move and the size of the hash table, or why they cannot be met.
    pub fn plan(&mut self) -> Result<(Limits, usize), String> {
        if let Some(complaint) = self.complaint.take() {
            return Err(complaint);
        }
        let room = self.max_memory.unwrap_or(u64::MAX).checked_sub(BASE_BYTES);
        let room = room.ok_or_else(|| format!("max_memory must be at least {BASE_BYTES}"))?;
        let room = if self.has_network() { room - NETWORK_BYTES } else { room };
        let most_helpers = (Limits::max_threads() as u64 - 1).min(room / 2 / THREAD_BYTES);
        let helpers = self.threads.map_or(0, |threads| (threads - 1).min(most_helpers));
        let turn = Limits {
            time: Some(Limits::safe_time(self.turn.unwrap_or(DEFAULT_TURN))),
            nodes: self.nodes,
            depth: self.depth.map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            threads: 1 + helpers as usize,
            stops_when_forced: true,
            ..Limits::default()
        };
        // The game's clock has no say in this, or the table would be replaced at every move.
        let wanted = self.table_bytes.unwrap_or(MOVES_REMEMBERED * turn.table_bytes() as u64);
        let table_bytes = wanted.min(room - helpers * THREAD_BYTES).min(MAX_TABLE_BYTES);
        Ok((self.within_clock(turn), table_bytes as usize))
    }

    /// Only if that leaves as much again for the table.
    pub fn has_network(&self) -> bool {
        self.max_memory.is_none_or(|bytes| bytes >= BASE_BYTES + 2 * NETWORK_BYTES)
    }

    /// The level that takes the steps of an opening rule.
    pub fn opening_level(&self) -> Level {
        if self.has_network() { Level::Sage } else { Level::Champion }
    }

    fn within_clock(&self, limits: Limits) -> Limits {
        if self.is_for_yixin_board && [self.turn, self.game] == YIXIN_UNLIMITED {
            return Limits { time: None, ..limits };
        }
        let Some(clock) = self.time_left.or(self.game) else { return limits };
        let share = Limits::safe_time(clock.saturating_sub(self.spent)) / CLOCK_SHARE;
        Limits { time: limits.time.min(Some(share)), soft_time: Some(share / 3), ..limits }
    }
}

fn positive(number: i64) -> Option<u64> {
    u64::try_from(number).ok().filter(|&number| number > 0)
}

fn millis(number: i64) -> Duration {
    Duration::from_millis(positive(number).unwrap_or(0))
}
