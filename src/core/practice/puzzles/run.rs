//! One puzzle after another, each chosen by the results so far.

use super::Puzzle;
use crate::{
    message,
    message::Message,
    practice::{Advance, Attempt, Drill, DrillCommand, DrillEffect, Filter, Grade, Progress},
};

pub struct PuzzleRun {
    progress: Progress,
    puzzle: &'static Puzzle,
    attempt: Attempt,
    is_repeat: bool,
    rating_before: u32,
}

impl PuzzleRun {
    pub fn new(progress: Progress) -> Self {
        let puzzle = progress.next_puzzle();
        Self {
            attempt: Attempt::new(puzzle.into(), Some(puzzle.theme.advice())),
            is_repeat: progress.has_met(puzzle),
            rating_before: progress.rating,
            progress,
            puzzle,
        }
    }

    pub fn puzzle(&self) -> &'static Puzzle {
        self.puzzle
    }

    /// The puzzle on the board stays if it is one of those wanted.
    pub fn set_filter(&mut self, filter: Filter) -> Vec<DrillEffect> {
        self.progress.set_filter(filter);
        let stays = filter.admits(self.puzzle) && !self.attempt.is_over();
        vec![
            if stays { DrillEffect::Changed } else { self.begin() },
            DrillEffect::Save(Advance::Filtered(filter)),
        ]
    }

    /// How far this puzzle has moved the player's rating.
    pub fn gain(&self) -> i64 {
        i64::from(self.progress.rating) - i64::from(self.rating_before)
    }

    /// What there is to know about the puzzle. Its theme and rating would give too much away before
    /// the end.
    pub fn facts(&self) -> Vec<Message> {
        let Puzzle { rule, theme, rating, .. } = *self.puzzle;
        let (grade, streak) = (self.attempt.grade(), self.progress.streak);
        if !self.attempt.is_over() {
            let rule = message!("{rule}: {summary}")
                .with_message("rule", rule.name())
                .with_message("summary", rule.summary());
            let repeat = self.is_repeat.then(|| message!("You have met this puzzle before."));
            return [rule].into_iter().chain(repeat).collect();
        }
        let about = message!("{theme} · Difficulty {rating}", rating = rating);
        let sequel = match grade {
            Some(Grade::Solved) if streak < 2 => None,
            Some(Grade::Solved) => Some(message!("Solved in a row: {count}", count = streak)),
            _ => Some(message!("This puzzle will come back later.")),
        };
        [about.with_message("theme", theme.name())].into_iter().chain(sequel).collect()
    }

    fn begin(&mut self) -> DrillEffect {
        self.puzzle = self.progress.next_puzzle();
        self.attempt.begin(self.puzzle.into(), Some(self.puzzle.theme.advice()));
        self.is_repeat = self.progress.has_met(self.puzzle);
        self.rating_before = self.progress.rating;
        DrillEffect::Began
    }
}

impl Drill for PuzzleRun {
    fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    fn progress(&self) -> &Progress {
        &self.progress
    }

    fn apply(&mut self, command: DrillCommand) -> Vec<DrillEffect> {
        let was_graded = self.attempt.grade().is_some();
        let mut effects = self.attempt.apply(command);
        if let Some(grade) = self.attempt.grade().filter(|_| !was_graded) {
            self.progress.record(self.puzzle, grade);
            effects.push(DrillEffect::Save(Advance::Graded(self.puzzle, grade)));
        }
        effects
    }

    fn advance(&mut self) -> Vec<DrillEffect> {
        self.attempt.is_over().then(|| self.begin()).into_iter().collect()
    }
}
