//! One puzzle after another, each chosen by the results so far.

use super::{Puzzle, Theme};
use crate::{
    message,
    message::Message,
    practice::{
        Advance, Attempt, Drill, DrillCommand, DrillEffect, Exercise, Filter, Grade, Problem,
        Progress,
    },
    rules::Rule,
};

/// What a run is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Whatever the player's filter allows.
    Any,
    /// For this run only.
    Theme(Theme),
    /// Each of the player's mistakes, once.
    Mistakes,
}

#[derive(Clone)]
enum Posed {
    Puzzle(&'static Puzzle),
    Mistake(Problem),
}

pub struct PuzzleRun {
    progress: Progress,
    topic: Topic,
    /// The mistakes that this run is still to ask, the next one last.
    waiting: Vec<Problem>,
    posed: Posed,
    attempt: Attempt,
    is_repeat: bool,
    rating_before: u32,
}

impl Posed {
    fn next(progress: &Progress, filter: Filter, waiting: &mut Vec<Problem>) -> Self {
        let mistake = waiting.pop().or_else(|| progress.due_mistake(filter).cloned());
        mistake.map_or_else(|| Self::Puzzle(progress.next_puzzle(filter)), Self::Mistake)
    }

    fn exercise(&self) -> Exercise {
        match self {
            Self::Puzzle(puzzle) => (*puzzle).into(),
            Self::Mistake(mistake) => mistake.exercise().expect("only sound mistakes are offered"),
        }
    }

    fn advice(&self) -> Option<Message> {
        match self {
            Self::Puzzle(puzzle) => Some(puzzle.theme.advice()),
            Self::Mistake(mistake) => mistake.theme().map(Theme::advice),
        }
    }
}

impl Topic {
    fn filter(self, progress: &Progress) -> Filter {
        match self {
            Self::Theme(theme) => Filter { theme: Some(theme), ..progress.filter() },
            Self::Any | Self::Mistakes => progress.filter(),
        }
    }
}

impl PuzzleRun {
    pub fn new(progress: Progress, topic: Topic) -> Self {
        let mut waiting = if topic == Topic::Mistakes { progress.mistakes() } else { Vec::new() };
        waiting.reverse();
        let topic = if topic == Topic::Mistakes && waiting.is_empty() { Topic::Any } else { topic };
        let posed = Posed::next(&progress, topic.filter(&progress), &mut waiting);
        Self {
            attempt: Attempt::new(posed.exercise(), posed.advice()),
            is_repeat: matches!(posed, Posed::Puzzle(puzzle) if progress.has_met(puzzle)),
            rating_before: progress.rating,
            progress,
            topic,
            waiting,
            posed,
        }
    }

    pub fn topic(&self) -> Topic {
        self.topic
    }

    pub fn filter(&self) -> Filter {
        self.topic.filter(&self.progress)
    }

    /// There is none while one of the player's own mistakes is asked.
    pub fn puzzle(&self) -> Option<&'static Puzzle> {
        match self.posed {
            Posed::Puzzle(puzzle) => Some(puzzle),
            Posed::Mistake(_) => None,
        }
    }

    /// Whether anything follows the puzzle on the board.
    pub fn has_more(&self) -> bool {
        self.topic != Topic::Mistakes || !self.waiting.is_empty()
    }

    /// The puzzle on the board stays if it is one of those wanted.
    pub fn set_filter(&mut self, filter: Filter) -> Vec<DrillEffect> {
        let saved = self.progress.note(Advance::Filtered(filter));
        let is_wanted = self.puzzle().is_some_and(|it| self.progress.wants(self.filter(), it));
        let stays = is_wanted && !self.attempt.is_over();
        vec![if stays { DrillEffect::Changed } else { self.begin() }, saved]
    }

    /// How far this puzzle has moved the player's rating.
    pub fn gain(&self) -> i64 {
        i64::from(self.progress.rating) - i64::from(self.rating_before)
    }

    /// What there is to know about the puzzle. Its theme and rating would give too much away before
    /// the end.
    pub fn facts(&self) -> Vec<Message> {
        let own = || message!("This position is from one of your own games.");
        if !self.attempt.is_over() {
            let origin = match self.posed {
                Posed::Mistake(_) => Some(own()),
                Posed::Puzzle(_) => {
                    self.is_repeat.then(|| message!("You have met this puzzle before."))
                }
            };
            return origin
                .into_iter()
                .chain([rule_in_words(self.attempt.position().rule())])
                .collect();
        }
        let streak = self.progress.streak;
        let sequel = match (self.attempt.grade(), self.puzzle()) {
            (Some(Grade::Solved), None) => Some(message!("This time you found it.")),
            (Some(Grade::Solved), _) => {
                (streak > 1).then(|| message!("Solved in a row: {count}", count = streak))
            }
            (Some(Grade::Helped), Some(_)) => {
                Some(message!("It counts as solved, but your rating stays as it is."))
            }
            _ => Some(message!("This puzzle will come back later.")),
        };
        [self.puzzle().map_or_else(own, Puzzle::about)].into_iter().chain(sequel).collect()
    }

    fn begin(&mut self) -> DrillEffect {
        self.posed = Posed::next(&self.progress, self.filter(), &mut self.waiting);
        self.attempt.begin(self.posed.exercise(), self.posed.advice());
        self.is_repeat = self.puzzle().is_some_and(|puzzle| self.progress.has_met(puzzle));
        self.rating_before = self.progress.rating;
        DrillEffect::Began
    }
}

pub fn rule_in_words(rule: Rule) -> Message {
    message!("{rule}: {summary}")
        .with_message("rule", rule.name())
        .with_message("summary", rule.summary())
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
            effects.push(self.progress.note(match self.posed.clone() {
                Posed::Puzzle(puzzle) => Advance::Graded(puzzle, grade),
                Posed::Mistake(mistake) => Advance::Revisited(mistake, grade),
            }));
        }
        effects
    }

    fn advance(&mut self) -> Vec<DrillEffect> {
        (self.attempt.is_over() && self.has_more()).then(|| self.begin()).into_iter().collect()
    }
}
