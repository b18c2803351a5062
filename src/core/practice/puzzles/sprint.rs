//! Three minutes of ever harder puzzles. The window tells it of each second.

use super::{Puzzle, nearest};
use crate::{
    message,
    message::Message,
    practice::{Advance, Attempt, Drill, DrillCommand, DrillEffect, Phase, Progress},
    rules::Rule,
};

const SECONDS: u32 = 180;
const PENALTY: u32 = 10;
const FIRST_RATING: u32 = 180;
/// For each puzzle solved.
const CLIMB: u32 = 45;

pub struct Sprint {
    progress: Progress,
    seed: u64,
    /// The latest first.
    met: Vec<&'static Puzzle>,
    attempt: Attempt,
    score: u32,
    best_before: u32,
    seconds_left: u32,
    /// The clock starts with the first stone.
    has_started: bool,
}

impl Sprint {
    pub fn new(progress: Progress, seed: u64) -> Self {
        let puzzle = pick(&[], 0, seed);
        Self {
            best_before: progress.best_run,
            progress,
            seed,
            met: vec![puzzle],
            attempt: Attempt::new(puzzle.into(), None),
            score: 0,
            seconds_left: SECONDS,
            has_started: false,
        }
    }

    pub fn puzzle(&self) -> &'static Puzzle {
        self.met[0]
    }

    pub fn score(&self) -> u32 {
        self.score
    }

    pub fn seconds_left(&self) -> u32 {
        self.seconds_left
    }

    pub fn facts(&self) -> Vec<Message> {
        let score = message!("Puzzles solved: {count}", count = self.score);
        match self.attempt.phase() {
            _ if !self.has_started => vec![message!(
                "Solve as many as you can. The clock starts with your first stone, and a wrong move costs ten seconds."
            )],
            _ if self.is_over() && self.score > self.best_before => {
                vec![score, message!("That is your best run yet!")]
            }
            _ if self.is_over() => {
                vec![score, message!("Best run: {count}", count = self.best_before)]
            }
            Phase::Refuted(miss) if miss.counts() => vec![message!("That costs ten seconds.")],
            _ => Vec::new(),
        }
    }

    fn begin(&mut self) -> DrillEffect {
        self.met.insert(0, pick(&self.met, self.score, self.seed));
        self.attempt.begin(self.puzzle().into(), None);
        DrillEffect::Began
    }

    fn spend(&mut self, seconds: u32) -> Option<DrillEffect> {
        self.seconds_left = self.seconds_left.saturating_sub(seconds);
        self.is_over().then_some(DrillEffect::TimeUp)
    }
}

/// All are freestyle, so that scores compare and nobody has a rule to read.
fn pick(met: &[&'static Puzzle], score: u32, seed: u64) -> &'static Puzzle {
    let new = Puzzle::all().iter().filter(|it| it.rule == Rule::Freestyle && !met.contains(it));
    nearest(new, FIRST_RATING + CLIMB * score, met, seed).unwrap_or(&Puzzle::all()[0])
}

impl Drill for Sprint {
    fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    fn progress(&self) -> &Progress {
        &self.progress
    }

    fn is_over(&self) -> bool {
        self.seconds_left == 0
    }

    fn allows(&self, command: &DrillCommand) -> bool {
        !self.is_over()
            && match command {
                DrillCommand::Play(_) => self.attempt.phase() == Phase::Asking,
                DrillCommand::Ruled(..) | DrillCommand::PauseOver(_) => {
                    self.attempt.allows(command)
                }
                _ => false,
            }
    }

    fn headline(&self) -> Message {
        if self.is_over() { message!("Time is up") } else { self.attempt.headline() }
    }

    /// There is no time to read them.
    fn remarks(&self) -> Vec<Message> {
        Vec::new()
    }

    fn apply(&mut self, command: DrillCommand) -> Vec<DrillEffect> {
        if !self.allows(&command) {
            return Vec::new();
        }
        match self.attempt.phase() {
            Phase::Refuted(miss) if !miss.counts() => {
                return self.attempt.apply(DrillCommand::Retry);
            }
            Phase::Refuted(_) | Phase::Solved => return vec![self.begin()],
            _ => {}
        }
        let mut effects = self.attempt.apply(command);
        if !self.has_started && effects.contains(&DrillEffect::Placed) {
            self.has_started = true;
            effects.push(DrillEffect::Tick);
        }
        if effects.contains(&DrillEffect::Failed) {
            effects.extend(self.spend(PENALTY));
        } else if effects.contains(&DrillEffect::Solved) {
            self.score += 1;
            if self.score > self.progress.best_run {
                effects.push(self.progress.note(Advance::Scored(self.score)));
            }
        }
        if self.attempt.can_walk() {
            effects.retain(|effect| !matches!(effect, DrillEffect::Pause(_)));
            effects.push(self.attempt.pause());
        }
        effects
    }

    /// A search for a ruling is not the player's time, so a slow computer costs nothing.
    fn tick(&mut self) -> Vec<DrillEffect> {
        if !self.has_started || self.is_over() {
            return Vec::new();
        }
        let spent = u32::from(self.attempt.phase() != Phase::Checking);
        vec![self.spend(spent).unwrap_or(DrillEffect::Tick)]
    }

    /// Another run.
    fn advance(&mut self) -> Vec<DrillEffect> {
        if !self.is_over() {
            return Vec::new();
        }
        (self.seed, self.best_before) = (self.seed.wrapping_add(1), self.progress.best_run);
        (self.score, self.seconds_left, self.has_started) = (0, SECONDS, false);
        self.met.clear();
        vec![self.begin()]
    }
}
