//! Sets of problems that a teacher has made, and a pupil's run through one.

use serde::{Deserialize, Serialize};

use super::{
    Advance, Attempt, Drill, DrillCommand, DrillEffect, Exercise, Grade, Problem, Progress,
    puzzles::{Theme, rule_in_words},
};
use crate::{formats::Stored, message, message::Message, rules::PositionKey};

/// Wuzi's own file of them, or one that is handed to pupils.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemSets {
    pub sets: Vec<ProblemSet>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemSet {
    pub name: String,
    pub problems: Vec<Problem>,
}

impl Stored for ProblemSets {
    const FORMAT: &str = "wuzi-problems";
    const VERSION: u64 = 1;
}

impl ProblemSets {
    pub fn named(&self, name: &str) -> Option<&ProblemSet> {
        self.sets.iter().find(|set| set.name == name)
    }

    /// A set that is there by that name gains the problems that it lacks.
    pub fn add(&mut self, more: ProblemSet) {
        let index = self.sets.iter().position(|set| set.name == more.name).unwrap_or_else(|| {
            self.sets.push(ProblemSet { name: more.name, problems: Vec::new() });
            self.sets.len() - 1
        });
        for problem in more.problems {
            if !self.sets[index].problems.iter().any(|known| known.is_like(&problem)) {
                self.sets[index].problems.push(problem);
            }
        }
    }

    /// A set goes with its last problem.
    pub fn remove(&mut self, unwanted: &ProblemSet) {
        for set in self.sets.iter_mut().filter(|set| set.name == unwanted.name) {
            set.problems.retain(|problem| !unwanted.problems.contains(problem));
        }
        self.sets.retain(|set| !set.problems.is_empty());
    }
}

impl ProblemSet {
    /// Without any that this release cannot read.
    pub fn exercises(&self) -> impl Iterator<Item = (&Problem, Exercise)> {
        self.problems.iter().filter_map(|problem| Some((problem, problem.exercise()?)))
    }
}

/// It is not rated, since nobody knows how hard its problems are.
pub struct SetRun {
    progress: Progress,
    pub name: String,
    exercises: Vec<(Exercise, Option<Theme>)>,
    index: usize,
    attempt: Attempt,
}

impl SetRun {
    /// `first` is the index of one of the set's exercises.
    pub fn new(progress: Progress, set: &ProblemSet, first: usize) -> Self {
        let exercises: Vec<_> =
            set.exercises().map(|(problem, it)| (it, problem.theme())).collect();
        let (exercise, theme) = exercises[first].clone();
        let attempt = Attempt::new(exercise, theme.map(Theme::advice));
        Self { progress, name: set.name.clone(), exercises, index: first, attempt }
    }

    pub fn place(&self) -> Message {
        message!(
            "Problem {number} of {count}",
            number = self.index + 1,
            count = self.exercises.len()
        )
    }

    pub fn has_more(&self) -> bool {
        self.index + 1 < self.exercises.len()
    }

    pub fn facts(&self) -> Vec<Message> {
        match self.exercises[self.index].1.filter(|_| self.attempt.is_over()) {
            Some(theme) => vec![theme.name()],
            None => vec![rule_in_words(self.attempt.start().rule())],
        }
    }
}

impl Drill for SetRun {
    fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    fn progress(&self) -> &Progress {
        &self.progress
    }

    fn apply(&mut self, command: DrillCommand) -> Vec<DrillEffect> {
        let mut effects = self.attempt.apply(command);
        if effects.contains(&DrillEffect::Solved) && self.attempt.grade() != Some(Grade::Missed) {
            effects.push(
                self.progress.note(Advance::SolvedProblem(PositionKey::of(self.attempt.start()).0)),
            );
        }
        effects
    }

    fn advance(&mut self) -> Vec<DrillEffect> {
        if !self.attempt.is_over() || !self.has_more() {
            return Vec::new();
        }
        self.index += 1;
        let (exercise, theme) = self.exercises[self.index].clone();
        self.attempt.begin(exercise, theme.map(Theme::advice));
        vec![DrillEffect::Began]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rules::Rule,
        testing::{point, position},
    };

    fn checked(moves: &str) -> Result<Problem, Message> {
        Problem::checked(&position(Rule::Freestyle, moves))
    }

    #[test]
    fn the_engine_takes_a_win_or_a_narrow_defence_and_nothing_else() {
        assert_eq!(checked("h8 a1 i8 a3 j8 a5").unwrap().theme(), Some(Theme::OpenFour));
        assert_eq!(checked("a1 a15 b1 o15 c1 o3 d1").unwrap().theme(), Some(Theme::BlockFour));
        assert!(checked("h8 a1 i8 a3 j8 a5 k8").unwrap_err().to_string().contains("loses"));
        assert!(checked("a1 o15").unwrap_err().to_string().contains("no forced win"));
    }

    #[test]
    fn a_set_is_handed_on_as_a_file_and_solved_in_order() {
        let problems =
            ["a1 a15 b1 o15 c1 o3 d1", "a1 a15 b1 o15 c1 o3 d1 o1"].map(|it| checked(it).unwrap());
        let (set, mut sets) = (
            ProblemSet { name: "Week 1".into(), problems: problems.into() },
            ProblemSets::default(),
        );
        (0..2).for_each(|_| sets.add(set.clone()));
        assert_eq!(
            ProblemSets::read(sets.to_json().as_bytes()).unwrap().sets,
            std::slice::from_ref(&set)
        );

        let mut run = SetRun::new(Progress::default(), &set, 0);
        run.apply(DrillCommand::Play(point("e1")));
        assert_eq!(run.advance(), [DrillEffect::Began]);
        run.apply(DrillCommand::Reveal);
        let solved: Vec<_> =
            set.exercises().map(|(_, it)| run.progress().has_solved(&it.position)).collect();
        assert_eq!((solved, run.has_more()), (vec![true, false], false));
        sets.remove(&set);
        assert_eq!(sets.sets, []);
    }
}
