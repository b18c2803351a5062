//! The course of a game: the log of what was done, and how far that has led through the table of
//! the opening rule. Whose turn it is, the colours and the clocks all follow from it.

mod rule;
mod table;

use std::time::Duration;

pub use rule::OpeningRule;
use table::Rows;

use super::{Action, Choice, Step};
use crate::{
    message,
    message::Message,
    rules::{Move, Side},
};

/// The actions along the main line, up to where play stands.
#[derive(Clone, Debug, Default)]
pub struct Course {
    rule: OpeningRule,
    log: Vec<Logged>,
    /// For Redo, the latest first. No file keeps these.
    undone_choices: Vec<(Choice, Duration)>,
}

#[derive(Clone, Copy, Debug)]
struct Logged {
    /// The actor's seat, by the colour that it had at the start. Dealt stones are nobody's.
    by: Option<Side>,
    action: Action,
    spent: Duration,
    /// What the action left of the table, and whether it left the colours exchanged.
    rest: Rows,
    is_swapped: bool,
}

impl Course {
    pub(super) fn new(rule: OpeningRule) -> Self {
        Self { rule, ..Self::default() }
    }

    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// Each with the clock time that it took.
    pub fn choices(&self) -> impl Iterator<Item = (Choice, Duration)> + Clone {
        self.log.iter().filter_map(|logged| match logged.action {
            Action::Choose(choice) => Some((choice, logged.spent)),
            _ => None,
        })
    }

    /// `None` if no choice has been made.
    pub fn moves_since_choice(&self) -> Option<usize> {
        self.log.iter().rev().position(|logged| matches!(logged.action, Action::Choose(_)))
    }

    /// How many stones lie on the board when the rule has had its say.
    pub fn ruled_stones(&self) -> usize {
        let mut table = table::of(self.rule);
        let mut stones = 0;
        for logged in &self.log {
            let Some(row) = table.first() else { break };
            stones += usize::from(row.step.choices().is_empty());
            table = logged.rest;
        }
        stones + table.iter().filter(|row| row.step.choices().is_empty()).count()
    }

    /// What to tell a person who has to take the next step of the opening.
    pub fn prompt(&self) -> Option<Message> {
        self.rest().first()?.prompt.map(|prompt| prompt())
    }

    /// Whether the seats hold the colours that they will play.
    pub fn has_settled_colours(&self) -> bool {
        self.rest().iter().all(|row| row.step.choices().is_empty())
    }

    pub(super) fn step(&self) -> Step {
        self.rest().first().map_or(Step::Move, |row| row.step)
    }

    /// The colour that is held by whoever takes the next step, when the next stone is `mover`'s.
    pub(super) fn holder(&self, mover: Side) -> Option<Side> {
        self.rest().first().map_or(Some(mover), |row| row.holder)
    }

    /// Whether the seats hold each other's first colours.
    pub(super) fn is_swapped(&self) -> bool {
        self.log.last().is_some_and(|logged| logged.is_swapped)
    }

    /// What each action took, for the seat that now holds this colour.
    pub(super) fn times_of(&self, holder: Side) -> impl Iterator<Item = Duration> {
        let by = Some(self.first_colour(holder));
        self.log.iter().filter(move |logged| logged.by == by).map(|logged| logged.spent)
    }

    pub(super) fn push(&mut self, action: Action, mover: Side, spent: Duration) {
        let runs_past_choice = matches!((self.step(), action), (Step::Choose(_), Action::Move(_)));
        let holder = if runs_past_choice { Some(mover) } else { self.holder(mover) };
        let swaps =
            matches!(action, Action::Choose(choice) if choice.side() == holder.map(Side::other));
        self.log.push(Logged {
            by: holder.map(|holder| self.first_colour(holder)),
            action,
            spent,
            rest: table::after(self.rest(), action),
            is_swapped: self.is_swapped() != swaps,
        });
    }

    pub(super) fn pop(&mut self) -> Option<Action> {
        let Logged { action, spent, .. } = self.log.pop()?;
        if let Action::Choose(choice) = action {
            self.undone_choices.push((choice, spent));
        }
        Some(action)
    }

    /// The choice that was taken back from this very step.
    pub(super) fn choice_to_redo(&self) -> Option<(Choice, Duration)> {
        self.undone_choices.last().copied().filter(|(it, _)| self.step().choices().contains(it))
    }

    pub(super) fn redo_choice(&mut self, mover: Side) {
        if let Some((choice, spent)) = self.undone_choices.pop() {
            self.push(Action::Choose(choice), mover, spent);
        }
    }

    pub(super) fn forget_undone_choices(&mut self) {
        self.undone_choices.clear();
    }

    /// The course that makes these choices, with passes for its stones.
    pub(super) fn of_choices(
        rule: OpeningRule,
        choices: impl IntoIterator<Item = (Choice, Duration)>,
    ) -> Result<Self, Message> {
        let mut course = Self::new(rule);
        for (choice, spent) in choices {
            while course.step().choices().is_empty() && !course.rest().is_empty() {
                course.push(Action::Move(Move::Pass), Side::Black, Duration::ZERO);
            }
            if !course.step().choices().contains(&choice) {
                return Err(message!("The choices do not fit the opening rule"));
            }
            course.push(Action::Choose(choice), Side::Black, spent);
        }
        Ok(course)
    }

    /// The same rule and choices, undone ones included, along another line as far as it reaches.
    pub(super) fn along(
        &self,
        first_mover: Side,
        line: impl Iterator<Item = (Move, Duration)>,
    ) -> Self {
        let mut choices =
            self.choices().chain(self.undone_choices.iter().rev().copied()).peekable();
        let (mut course, mut mover, mut line) = (Self::new(self.rule), first_mover, line);
        loop {
            let is_due = |(choice, _): &(Choice, _)| course.step().choices().contains(choice);
            if let Some((choice, spent)) = choices.next_if(is_due) {
                course.push(Action::Choose(choice), mover, spent);
            } else if let Some((played, spent)) = line.next() {
                course.push(Action::Move(played), mover, spent);
                mover = mover.other();
            } else {
                return course;
            }
        }
    }

    fn rest(&self) -> Rows {
        self.log.last().map_or(table::of(self.rule), |logged| logged.rest)
    }

    fn first_colour(&self, holder: Side) -> Side {
        if self.is_swapped() { holder.other() } else { holder }
    }
}

/// The moves are left to the tree to compare.
impl PartialEq for Course {
    fn eq(&self, other: &Self) -> bool {
        self.rule == other.rule && self.choices().eq(other.choices())
    }
}
