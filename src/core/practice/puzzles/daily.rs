//! The puzzle of the day, and the days in a row on which it was solved.

use serde::{Deserialize, Serialize};

use super::{Puzzle, run::rule_in_words};
use crate::{
    message,
    message::Message,
    practice::{Advance, Attempt, Drill, DrillCommand, DrillEffect, Phase, Progress},
};

/// A week of ids on each line, from Monday. Players on different releases have the same puzzle
/// only while this stays as it is.
const CALENDAR: &str = include_str!("daily.txt");
/// 1 January 1970 was a Thursday.
const FIRST_WEEKDAY: usize = 3;
const SECONDS_A_DAY: i64 = 86_400;

/// A date, as the days since 1 January 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub u32);

impl Day {
    /// The day of a time in seconds since 1970, to which the zone's offset has been added.
    pub fn at(seconds: i64) -> Self {
        Self(u32::try_from(seconds / SECONDS_A_DAY).unwrap_or_default())
    }

    pub fn midnight(self) -> i64 {
        i64::from(self.0) * SECONDS_A_DAY
    }

    pub fn puzzle(self) -> &'static Puzzle {
        let ids: Vec<_> = CALENDAR.split_whitespace().collect();
        let id = ids[(self.0 as usize + FIRST_WEEKDAY) % ids.len()];
        Puzzle::with_id(id).expect("a test looks up every day")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Streak {
    last: Day,
    days: u32,
}

impl Streak {
    pub fn has(self, day: Day) -> bool {
        self.last.0.checked_sub(day.0).is_some_and(|since| since < self.days)
    }

    /// It lives through the day after its last, whose puzzle can still be solved.
    pub fn days(self, today: Day) -> u32 {
        if self.last.0.abs_diff(today.0) <= 1 { self.days } else { 0 }
    }

    pub fn extend_to(&mut self, day: Day) {
        if day > self.last {
            *self = Self { last: day, days: self.days(day).saturating_add(1) };
        } else if self.last.0 - day.0 > 1 && !self.has(day) {
            // The computer's date has been wrong, and would hold the streak up until it came true.
            *self = Self { last: day, days: 1 };
        }
    }
}

/// It is not rated, and any number of tries and hints may go into it.
pub struct DailyRun {
    progress: Progress,
    day: Day,
    attempt: Attempt,
}

impl DailyRun {
    pub fn new(progress: Progress, day: Day) -> Self {
        let puzzle = day.puzzle();
        Self { progress, day, attempt: Attempt::new(puzzle.into(), Some(puzzle.theme.advice())) }
    }

    pub fn day(&self) -> Day {
        self.day
    }

    pub fn streak(&self) -> u32 {
        self.progress.daily.days(self.day)
    }

    pub fn facts(&self) -> Vec<Message> {
        let puzzle = self.day.puzzle();
        match self.attempt.phase() {
            Phase::Solved => vec![
                puzzle.about(),
                message!("Days in a row: {count}", count = self.streak()),
                message!("There is a new puzzle tomorrow."),
            ],
            Phase::Revealed => vec![puzzle.about(), message!("Now play it through yourself.")],
            _ => vec![rule_in_words(puzzle.rule)],
        }
    }
}

impl Drill for DailyRun {
    fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    fn progress(&self) -> &Progress {
        &self.progress
    }

    fn apply(&mut self, command: DrillCommand) -> Vec<DrillEffect> {
        let mut effects = self.attempt.apply(command);
        if effects.contains(&DrillEffect::Solved) {
            effects.push(self.progress.note(Advance::SolvedDaily(self.day)));
        }
        effects
    }

    /// After the solution has been shown, the same puzzle again.
    fn advance(&mut self) -> Vec<DrillEffect> {
        if self.attempt.phase() != Phase::Revealed {
            return Vec::new();
        }
        let puzzle = self.day.puzzle();
        self.attempt.begin(puzzle.into(), Some(puzzle.theme.advice()));
        vec![DrillEffect::Began]
    }
}
