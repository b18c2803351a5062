//! What a player has done, as the progress file holds it.

mod filter;
mod selection;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

pub use filter::{Difficulty, Filter};
use serde::{Deserialize, Serialize};

use super::{
    DrillEffect, Grade, Problem,
    lessons::{Lesson, Term},
    puzzles::{Day, Puzzle, Streak, Theme},
};
use crate::{
    formats::Stored,
    rules::{Position, PositionKey, Rule},
};

const FIRST_RATING: u32 = 350;
const RATINGS: (u32, u32) = (100, 3000);
/// The most that a puzzle moves a rating, when its result differs from the one before.
const SWING: f64 = 32.0;
/// Each like result in a row adds this, so that a strong player soon gets hard puzzles. It fades
/// with every puzzle.
const MOMENTUM: f64 = 90.0;
const LONGEST_ROW: u32 = 8;
const SETTLING: f64 = 0.96;
/// A missed puzzle comes back after this many others, and twice as many after each further miss.
const FIRST_GAP: u32 = 20;
const MOST_DOUBLINGS: u32 = 3;
const MOST_MISTAKES: usize = 60;
const MOST_RECENT: usize = 3;

/// Ids that this release does not know are kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub rating: u32,
    /// The puzzles that have been graded, repeats included.
    pub tried: u32,
    /// The puzzles solved in a row, with no slip or hint.
    pub streak: u32,
    /// The puzzles missed in a row.
    slump: u32,
    theme: Option<String>,
    rule: Option<String>,
    difficulty: Option<String>,
    /// Every rule that has been chosen in the filter.
    rules: BTreeSet<String>,
    pub lessons: BTreeSet<String>,
    missed: BTreeMap<String, Missed>,
    solved: BTreeSet<String>,
    /// Those of the solved that have never been solved without a hint.
    hinted: BTreeSet<String>,
    /// The last few puzzles, the latest first.
    recent: Vec<String>,
    /// From the player's own games, the oldest first.
    mistakes: Vec<KeptMistake>,
    pub daily: Streak,
    /// The most puzzles solved in three minutes.
    pub best_run: u32,
    /// The keys of the positions that were solved in sets of problems.
    problems: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct KeptMistake {
    position: Problem,
    /// There is none once it has been put right.
    missed: Option<Missed>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Missed {
    times: u32,
    /// It comes back when `tried` reaches this.
    due: u32,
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
    Erred(Problem),
    /// A mistake has been asked as a puzzle.
    Revisited(Problem, Grade),
    SolvedDaily(Day),
    SolvedProblem(PositionKey),
    /// The score of a three-minute run so far.
    Scored(u32),
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            rating: FIRST_RATING,
            tried: 0,
            streak: 0,
            slump: 0,
            theme: None,
            rule: None,
            difficulty: None,
            rules: BTreeSet::new(),
            lessons: BTreeSet::new(),
            missed: BTreeMap::new(),
            solved: BTreeSet::new(),
            hinted: BTreeSet::new(),
            recent: Vec::new(),
            mistakes: Vec::new(),
            daily: Streak::default(),
            best_run: 0,
            problems: BTreeSet::new(),
        }
    }
}

impl Stored for Progress {
    const FORMAT: &str = "wuzi-progress";
    const VERSION: u64 = 1;
}

impl Progress {
    /// Applies it, and returns the effect that has it written.
    pub(super) fn note(&mut self, advance: Advance) -> DrillEffect {
        self.advance(advance.clone());
        DrillEffect::Save(advance)
    }

    pub fn advance(&mut self, advance: Advance) {
        match advance {
            Advance::Graded(puzzle, grade) => self.record(puzzle, grade),
            Advance::Filtered(filter) => self.set_filter(filter),
            Advance::Erred(mistake) => self.keep(mistake),
            Advance::Revisited(mistake, grade) => self.revisit(&mistake, grade),
            Advance::SolvedDaily(day) => self.daily.extend_to(day),
            Advance::SolvedProblem(key) => _ = self.problems.insert(key.to_string()),
            Advance::Scored(score) => self.best_run = self.best_run.max(score),
            Advance::Learned(id) => _ = self.lessons.insert(id.to_owned()),
        }
    }

    /// With a hint or without.
    pub fn solved_count(&self) -> usize {
        self.solved.len()
    }

    pub fn hinted_count(&self) -> usize {
        self.hinted.len()
    }

    /// The mistakes from games that are still to be put right.
    pub fn mistake_count(&self) -> usize {
        self.open_mistakes().count()
    }

    pub fn has_solved(&self, problem: &Position) -> bool {
        self.problems.contains(&PositionKey::of(problem).0.to_string())
    }

    pub fn has_taken(&self, lesson: &Lesson) -> bool {
        self.lessons.contains(lesson.id)
    }

    /// The first one not taken after the furthest that has been, or else the first that was skipped.
    pub fn next_lesson(&self) -> Option<&'static Lesson> {
        let all = Lesson::all();
        let from = all.iter().rposition(|lesson| self.has_taken(lesson)).unwrap_or_default();
        all[from..].iter().chain(all).find(|lesson| !self.has_taken(lesson))
    }

    /// Freestyle needs no teaching. Another rule is met in its lesson, or by asking for it.
    pub fn knows(&self, rule: Rule) -> bool {
        let teaches_it = |lesson: &Lesson| lesson.teaches.contains(&Term::Rule(rule));
        rule == Rule::Freestyle
            || self.rules.contains(rule.id())
            || Lesson::all().iter().any(|lesson| teaches_it(lesson) && self.has_taken(lesson))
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
        weak.sort_by_key(|&(share, _)| Reverse(share));
        weak.into_iter().map(|(_, theme)| theme).collect()
    }

    pub fn has_met(&self, puzzle: &Puzzle) -> bool {
        self.solved.contains(&puzzle.id) || self.missed.contains_key(&puzzle.id)
    }

    pub fn filter(&self) -> Filter {
        Filter {
            theme: self.theme.as_deref().and_then(Theme::with_id),
            rule: self.rule.as_deref().and_then(|id| id.parse().ok()),
            difficulty: self.difficulty.as_deref().and_then(Difficulty::with_id),
        }
    }

    fn set_filter(&mut self, Filter { theme, rule, difficulty }: Filter) {
        self.theme = theme.map(|theme| theme.id().to_owned());
        self.rule = rule.map(|rule| rule.id().to_owned());
        self.difficulty = difficulty.map(|difficulty| difficulty.id().to_owned());
        self.rules.extend(self.rule.clone());
    }

    fn open_mistakes(&self) -> impl Iterator<Item = (u32, &Problem)> {
        let open = self.mistakes.iter().filter_map(|kept| Some((kept.missed?.due, &kept.position)));
        open.filter(|(_, mistake)| mistake.exercise().is_some())
    }

    fn keep(&mut self, position: Problem) {
        if !self.mistakes.iter().any(|kept| kept.position.is_like(&position)) {
            let missed = Some(Missed { times: 0, due: self.tried });
            self.mistakes.push(KeptMistake { position, missed });
        }
        if self.mistakes.len() > MOST_MISTAKES {
            let mended = self.mistakes.iter().position(|kept| kept.missed.is_none());
            self.mistakes.remove(mended.unwrap_or_default());
        }
    }

    /// Nobody knows how hard it is, so it is not rated.
    fn revisit(&mut self, mistake: &Problem, grade: Grade) {
        self.tried = self.tried.saturating_add(1);
        if let Some(kept) = self.mistakes.iter_mut().find(|kept| kept.position.is_like(mistake)) {
            kept.missed =
                (grade != Grade::Solved).then(|| kept.missed.unwrap_or_default().again(self.tried));
        }
    }

    /// Only a first meeting with no hint changes the rating.
    fn record(&mut self, puzzle: &Puzzle, grade: Grade) {
        let id = &puzzle.id;
        if !self.has_met(puzzle) && grade != Grade::Helped {
            self.rate(puzzle, grade == Grade::Solved);
        }
        self.tried = self.tried.saturating_add(1);
        self.streak = if grade == Grade::Solved { self.streak.saturating_add(1) } else { 0 };
        self.slump = if grade == Grade::Missed { self.slump.saturating_add(1) } else { 0 };
        self.recent.insert(0, id.clone());
        self.recent.truncate(MOST_RECENT);
        if grade != Grade::Missed && self.solved.insert(id.clone()) && grade == Grade::Helped {
            self.hinted.insert(id.clone());
        }
        if grade == Grade::Solved {
            self.missed.remove(id);
            self.hinted.remove(id);
        } else {
            let missed = self.missed.entry(id.clone()).or_default();
            *missed = missed.again(self.tried);
        }
    }

    /// Elo's update, with the puzzle as the opponent.
    fn rate(&mut self, puzzle: &Puzzle, is_solved: bool) {
        let rating = f64::from(self.rating);
        let expected = 1.0 / (1.0 + 10_f64.powf((f64::from(puzzle.rating) - rating) / 400.0));
        let row = if is_solved { self.streak } else { self.slump }.min(LONGEST_ROW);
        let swing = SWING + MOMENTUM * f64::from(row) * SETTLING.powf(self.tried.into());
        let rating = rating + swing * (f64::from(is_solved) - expected);
        self.rating = (rating.round() as u32).clamp(RATINGS.0, RATINGS.1);
    }
}

impl Missed {
    fn again(self, tried: u32) -> Self {
        let due = tried.saturating_add(FIRST_GAP << self.times.min(MOST_DOUBLINGS));
        Self { times: self.times.saturating_add(1), due }
    }
}
