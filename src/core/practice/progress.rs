//! What a player has done, and which puzzle should come next.

use std::collections::{BTreeMap, BTreeSet};

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::{
    Grade, Mistake,
    puzzles::{Puzzle, Theme},
};
use crate::{formats::Stored, rules::Rule};

const FIRST_RATING: u32 = 350;
const RATINGS: (u32, u32) = (100, 3000);
/// The most that one puzzle moves a rating: much at first, so that a strong player soon gets hard
/// puzzles, and less with each one.
const FIRST_SWING: f64 = 320.0;
const LAST_SWING: f64 = 32.0;
const SETTLING: f64 = 0.9;
/// A missed puzzle comes back after this many others, and twice as many after each further miss.
const FIRST_GAP: u32 = 4;
const MOST_DOUBLINGS: u32 = 4;
/// The next puzzle is drawn from this many that are nearest to the player's rating.
const CHOICES: usize = 16;
const MOST_MISTAKES: usize = 60;

/// Ids that this release does not know are kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub rating: u32,
    /// The puzzles that have been graded, repeats included.
    pub tried: u32,
    /// The puzzles solved in a row, with no slip or hint.
    pub streak: u32,
    theme: Option<String>,
    rule: Option<String>,
    pub lessons: BTreeSet<String>,
    missed: BTreeMap<String, Missed>,
    solved: BTreeSet<String>,
    /// From the player's own games, the oldest first.
    mistakes: Vec<KeptMistake>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct KeptMistake {
    position: Mistake,
    /// There is none once it has been put right.
    missed: Option<Missed>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Missed {
    times: u32,
    /// It comes back when `tried` reaches this.
    due: u32,
}

/// The puzzles that a player wants. `None` is any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub theme: Option<Theme>,
    pub rule: Option<Rule>,
}

/// One thing that a player has done. These are applied to the file as it is by then, so that two
/// programs keep each other's progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advance {
    Graded(&'static Puzzle, Grade),
    Filtered(Filter),
    /// With the lesson's id.
    Learned(&'static str),
    /// In a game. Saying so again changes nothing.
    Erred(Mistake),
}

impl Filter {
    pub fn admits(self, puzzle: &Puzzle) -> bool {
        // Only renju has fouls, so asking for them overrides the rule.
        let rule = self.rule.filter(|_| self.theme != Some(Theme::Foul));
        self.theme.is_none_or(|theme| theme == puzzle.theme)
            && rule.is_none_or(|rule| rule == puzzle.rule)
    }
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            rating: FIRST_RATING,
            tried: 0,
            streak: 0,
            theme: None,
            rule: None,
            lessons: BTreeSet::new(),
            missed: BTreeMap::new(),
            solved: BTreeSet::new(),
            mistakes: Vec::new(),
        }
    }
}

impl Stored for Progress {
    const FORMAT: &str = "wuzi-progress";
    const VERSION: u64 = 1;
}

impl Progress {
    pub fn advance(&mut self, advance: Advance) {
        match advance {
            Advance::Graded(puzzle, grade) => self.record(puzzle, grade),
            Advance::Filtered(filter) => self.set_filter(filter),
            Advance::Erred(mistake) => self.keep(mistake),
            Advance::Learned(id) => _ = self.lessons.insert(id.to_owned()),
        }
    }

    pub fn solved_count(&self) -> usize {
        self.solved.len()
    }

    /// The themes with two or more misses that are not yet put right, in puzzles or in games, if
    /// those are a third of all that were met. The weakest comes first.
    pub fn weak_themes(&self) -> Vec<Theme> {
        let share_missed = |theme: Theme| {
            let puzzles = Puzzle::all().iter().filter(|it| it.theme == theme && self.has_met(it));
            let own = self.mistakes.iter().filter(|it| it.position.theme() == Some(theme));
            let misses: Vec<_> = puzzles
                .map(|it| self.missed.contains_key(&it.id))
                .chain(own.map(|it| it.missed.is_some()))
                .collect();
            let missed = misses.iter().filter(|&&is_missed| is_missed).count();
            (missed >= 2 && 3 * missed >= misses.len())
                .then(|| (100 * missed / misses.len(), missed))
        };
        let mut weak: Vec<_> =
            Theme::ALL.into_iter().filter_map(|it| Some((share_missed(it)?, it))).collect();
        weak.sort_by_key(|&(share, _)| std::cmp::Reverse(share));
        weak.into_iter().map(|(_, theme)| theme).collect()
    }

    fn keep(&mut self, position: Mistake) {
        if !self.mistakes.iter().any(|kept| kept.position.is_like(&position)) {
            let missed = Some(Missed { times: 0, due: self.tried.saturating_add(1) });
            self.mistakes.push(KeptMistake { position, missed });
            self.mistakes.drain(..self.mistakes.len().saturating_sub(MOST_MISTAKES));
        }
    }

    pub fn has_met(&self, puzzle: &Puzzle) -> bool {
        self.solved.contains(&puzzle.id) || self.missed.contains_key(&puzzle.id)
    }

    pub fn filter(&self) -> Filter {
        Filter {
            theme: self.theme.as_deref().and_then(Theme::with_id),
            rule: self.rule.as_deref().and_then(|id| id.parse().ok()),
        }
    }

    pub fn set_filter(&mut self, Filter { theme, rule }: Filter) {
        self.theme = theme.map(|theme| theme.id().to_owned());
        self.rule = rule.map(|rule| rule.id().to_owned());
    }

    /// Only a first meeting with no hint changes the rating.
    pub fn record(&mut self, puzzle: &Puzzle, grade: Grade) {
        if !self.has_met(puzzle) && grade != Grade::Helped {
            self.rate(puzzle, grade == Grade::Solved);
        }
        self.tried = self.tried.saturating_add(1);
        if grade == Grade::Solved {
            self.streak = self.streak.saturating_add(1);
            self.missed.remove(&puzzle.id);
            self.solved.insert(puzzle.id.clone());
        } else {
            self.streak = 0;
            let missed = self.missed.entry(puzzle.id.clone()).or_default();
            missed.due = self.tried.saturating_add(FIRST_GAP << missed.times.min(MOST_DOUBLINGS));
            missed.times = missed.times.saturating_add(1);
        }
    }

    /// A missed puzzle that is due, or else a new one near the rating, or else an old one. The same
    /// progress gives the same puzzle, so closing the window loses nothing.
    pub fn next_puzzle(&self) -> &'static Puzzle {
        let filter = self.filter();
        let wanted: Vec<_> = Puzzle::all().iter().filter(|puzzle| filter.admits(puzzle)).collect();
        let missed =
            wanted.iter().filter_map(|&puzzle| Some((self.missed.get(&puzzle.id)?.due, puzzle)));
        let due = missed.filter(|&(due, _)| due <= self.tried).min_by_key(|&(due, _)| due);
        let mut new: Vec<_> = wanted.iter().copied().filter(|p| !self.has_met(p)).collect();
        new.sort_by_key(|puzzle| puzzle.rating.abs_diff(self.rating));
        new.truncate(CHOICES);
        let rng = &mut StdRng::seed_from_u64(self.tried.into());
        let mut drawn = || new.choose(rng).or_else(|| wanted.choose(rng)).copied();
        due.map(|(_, puzzle)| puzzle).or_else(&mut drawn).expect("every filter admits some puzzles")
    }

    /// Elo's update, with the puzzle as the opponent.
    fn rate(&mut self, puzzle: &Puzzle, is_solved: bool) {
        let rating = f64::from(self.rating);
        let expected = 1.0 / (1.0 + 10_f64.powf((f64::from(puzzle.rating) - rating) / 400.0));
        let swing = LAST_SWING + (FIRST_SWING - LAST_SWING) * SETTLING.powf(self.tried.into());
        let rating = rating + swing * (f64::from(is_solved) - expected);
        self.rating = (rating.round() as u32).clamp(RATINGS.0, RATINGS.1);
    }
}
