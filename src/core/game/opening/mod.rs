//! The course of a game: the log of what was done, and how far that has led through the table of
//! the opening rule. Whose turn it is, the colours and the clocks all follow from it.

mod deed;
mod named;
mod rule;
mod stage;
mod table;

use std::time::Duration;

pub use deed::Deed;
pub use named::NamedOpening;
pub use rule::OpeningRule;
pub use stage::{Stage, offer_letter};
use table::Rows;

use super::{Action, Choice, Step};
use crate::{
    message,
    message::Message,
    rules::{Move, Point, Side, Size},
};

/// The offers are for the move after so many stones.
pub const STONES_BEFORE_OFFERS: usize = 4;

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

    /// Each with the colour that its actor holds now, and the clock time that it took.
    pub fn actions(&self) -> impl Iterator<Item = (Option<Side>, Action, Duration)> {
        // Exchanging colours is its own inverse.
        self.log.iter().map(|it| (it.by.map(|by| self.first_colour(by)), it.action, it.spent))
    }

    /// `None` if no choice has been made.
    pub fn moves_since_choice(&self) -> Option<usize> {
        self.log.iter().rev().position(|logged| matches!(logged.action, Action::Choose(_)))
    }

    /// The fifth moves that have been offered, in their order.
    pub fn offers(&self) -> impl Iterator<Item = Point> {
        self.opening_log().iter().filter_map(|logged| match logged.action {
            Action::Choose(choice) => choice.offered(),
            _ => None,
        })
    }

    /// How many stones lie on the board when the rule has had its say.
    pub fn ruled_stones(&self) -> usize {
        // Also in a record that does not give the choices.
        if self.rule.is_for_renju() {
            return STONES_BEFORE_OFFERS + 1;
        }
        let is_stone = |logged: &&Logged| matches!(logged.action, Action::Move(_));
        let to_come = self.rest().iter().filter(|row| row.step.takes_stone());
        self.opening_log().iter().filter(is_stone).count() + to_come.count()
    }

    /// Whether the next step is still one of the table's.
    pub fn is_opening(&self) -> bool {
        !self.rest().is_empty()
    }

    pub fn stage(&self) -> Stage {
        let (rule, step, offer_count) = (self.rule, self.step(), self.offer_count());
        Stage { rule, step, offer_count, offers: self.offers().collect() }
    }

    /// What to tell a person who has to take the next step of the opening.
    pub fn prompt(&self) -> Option<Message> {
        self.rest().first()?.prompt.map(|prompt| prompt())
    }

    /// Whether the seats hold the colours that they will play.
    pub fn has_settled_colours(&self) -> bool {
        self.rest().iter().all(|row| !matches!(row.step, Step::Choose(_)))
    }

    pub(super) fn step(&self) -> Step {
        match self.rest().first().map_or(Step::Move, |row| row.step) {
            Step::Offer { left } => {
                Step::Offer { left: self.declared().unwrap_or(left) - self.offers().count() as u8 }
            }
            step => step,
        }
    }

    /// The colour that is held by whoever takes the next step, when the next stone is `mover`'s.
    pub(super) fn holder(&self, mover: Side) -> Option<Side> {
        self.rest().first().map_or(Some(mover), |row| row.holder)
    }

    /// Whether the seats hold each other's first colours.
    pub(super) fn is_swapped(&self) -> bool {
        self.log.last().is_some_and(|logged| logged.is_swapped)
    }

    /// What each finished turn took, for the seat that now holds this colour, and what its turn
    /// under way has taken. A turn is all that one seat does in a row.
    pub(super) fn turns_of(
        &self,
        holder: Side,
        mover: Side,
    ) -> (impl Iterator<Item = Duration>, Duration) {
        let by = Some(self.first_colour(holder));
        let goes_on = |logged: &&Logged| logged.by == by && self.holder(mover) == Some(holder);
        let open = self.log.iter().rev().take_while(goes_on).count();
        let (finished, under_way) = self.log.split_at(self.log.len() - open);
        let time = |turn: &[Logged]| turn.iter().map(|logged| logged.spent).sum();
        let turns = finished.chunk_by(|one, next| one.by == next.by);
        (turns.filter(move |turn| turn[0].by == by).map(time), time(under_way))
    }

    pub(super) fn push(&mut self, action: Action, mover: Side, spent: Duration) {
        let rows = table::answered_by(self.rest(), action);
        let holder = rows.first().map_or(Some(mover), |row| row.holder);
        let rest = match (self.step(), action) {
            (Step::Offer { left: 2.. }, Action::Choose(_)) => self.rest(),
            _ => table::after(rows, action),
        };
        let swaps =
            matches!(action, Action::Choose(choice) if choice.side() == holder.map(Side::other));
        self.log.push(Logged {
            by: holder.map(|holder| self.first_colour(holder)),
            action,
            spent,
            rest,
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
        self.undone_choices.last().copied().filter(|&(it, _)| self.may_record(it))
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
            while course.step().takes_stone() && course.is_opening() {
                course.push(Action::Move(Move::Pass), Side::Black, Duration::ZERO);
            }
            let is_repeated = course.offers().any(|offer| choice == Choice::Offer(offer));
            if !course.may_record(choice) || is_repeated {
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
        let line: Vec<_> = line.collect();
        let mut choices: Vec<_> =
            self.choices().chain(self.undone_choices.iter().rev().copied()).collect();
        let offers: Vec<_> = choices.iter().filter_map(|(choice, _)| choice.offered()).collect();
        if !self.offers_hold(&offers, &line) {
            choices.retain(|(choice, _)| choice.offered().is_none());
        }
        let (mut choices, mut line) = (choices.into_iter().peekable(), line.into_iter());
        let (mut course, mut mover) = (Self::new(self.rule), first_mover);
        loop {
            let is_due = |&(choice, _): &(Choice, _)| course.may_record(choice);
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

    fn may_record(&self, choice: Choice) -> bool {
        let rows = table::answered_by(self.rest(), Action::Choose(choice));
        rows.first().is_some_and(|row| row.step.admits(choice))
    }

    /// Offers belong to the four stones that they were made for, and to a fifth among them. A pass
    /// in the log stands for any stone.
    fn offers_hold(&self, offers: &[Point], line: &[(Move, Duration)]) -> bool {
        let mut line = line.iter().map(|&(played, _)| played);
        let before: Vec<_> = line.by_ref().take(STONES_BEFORE_OFFERS).collect();
        let logged = self.log.iter().filter_map(|logged| match logged.action {
            Action::Move(played) => Some(played),
            _ => None,
        });
        let is_free = |&offer: &Point| {
            Size::default().contains(offer) && !before.contains(&Move::Place(offer))
        };
        logged.zip(&before).all(|(old, &new)| old == new || old == Move::Pass)
            && offers.iter().all(is_free)
            && line.next().is_none_or(|fifth| offers.iter().any(|&it| fifth == Move::Place(it)))
    }

    /// The actions that answered a row of the table.
    fn opening_log(&self) -> &[Logged] {
        let last = self.log.iter().position(|logged| logged.rest.is_empty());
        let length = last.map_or(self.log.len(), |last| last + 1);
        if table::of(self.rule).is_empty() { &[] } else { &self.log[..length] }
    }

    fn declared(&self) -> Option<u8> {
        self.opening_log().iter().find_map(|logged| match logged.action {
            Action::Choose(Choice::Declare(count)) => Some(count),
            _ => None,
        })
    }

    /// The declared one, or else the table's if no declaration is to come.
    fn offer_count(&self) -> Option<u8> {
        let first = self.rest().iter().find_map(|row| match row.step {
            Step::Declare { .. } => Some(None),
            Step::Offer { left } => Some(Some(left)),
            _ => None,
        });
        self.declared().or(first.flatten())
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
