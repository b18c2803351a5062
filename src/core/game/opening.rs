//! The course of a game's opening: whose turn it is, and the choices of colour.

use std::{mem, time::Duration};

use super::{Choice, Game, OpeningRule, Seat, Step};
use crate::{message, message::Message, rules::Side};

const MOST_RULED_STONES: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct Opening {
    rule: OpeningRule,
    /// Along the main line, up to the head.
    choices: Vec<Choice>,
    /// The clock time that each choice took.
    times: Vec<Duration>,
    /// For Redo, the latest first. No file keeps these.
    undone: Vec<(Choice, Duration)>,
}

impl Opening {
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    pub fn times(&self) -> &[Duration] {
        &self.times
    }

    /// How many stones lie on the board when the rule has had its say.
    pub fn stones(&self) -> usize {
        let is_ruled = |&moves: &usize| match self.rule.step(moves, &self.choices) {
            Step::Move | Step::Choose { .. } => false,
            Step::Deal | Step::Lay { .. } | Step::Centre | Step::Outside(_) => true,
        };
        (0..MOST_RULED_STONES).rfind(is_ruled).map_or(0, |last| last + 1)
    }

    fn push(&mut self, choice: Choice, spent: Duration) {
        self.choices.push(choice);
        self.times.push(spent);
    }

    /// After how many moves the last choice was made.
    pub fn last_choice_at(&self) -> Option<usize> {
        Some(self.rule.moves_before_choice(self.choices.len().checked_sub(1)?))
    }

    /// The seat that has this choice after so many moves, if any.
    fn chooser(&self, choice: Choice, moves: usize) -> Option<Seat> {
        match self.rule.step(moves, &self.choices) {
            Step::Choose { seat, options } if options.contains(&choice) => Some(seat),
            _ => None,
        }
    }
}

impl PartialEq for Opening {
    fn eq(&self, other: &Self) -> bool {
        (self.rule, &self.choices, &self.times) == (other.rule, &other.choices, &other.times)
    }
}

impl Game {
    pub fn opening(&self) -> &Opening {
        &self.opening
    }

    /// Gives the game its opening rule, and the choices that were made with the time of each. The
    /// seats keep their colours, and choices that play has not reached are dropped.
    pub fn set_opening(
        &mut self,
        rule: OpeningRule,
        made: impl IntoIterator<Item = (Choice, Duration)>,
    ) -> Result<(), Message> {
        rule.check_size(self.start.size())?;
        if rule != OpeningRule::Free && !self.start.is_usual_start() {
            return Err(message!("A game with set-up stones cannot have an opening rule"));
        }
        let mut opening = Opening { rule, ..Opening::default() };
        for (index, (choice, spent)) in made.into_iter().enumerate() {
            opening
                .chooser(choice, rule.moves_before_choice(index))
                .ok_or_else(|| message!("The choices do not fit the opening rule"))?;
            opening.push(choice, spent);
        }
        self.opening = opening;
        self.keep_reached_choices();
        Ok(())
    }

    /// `None` once the game is over.
    pub fn step(&self) -> Option<Step> {
        self.to_move().map(|_| self.step_on_the_board())
    }

    /// The colour that is held, for now, by whoever has to act. In a swap opening that need not be
    /// the colour of the next stone.
    pub fn side_to_act(&self) -> Option<Side> {
        self.to_move().and(self.seat_on_turn()).map(|seat| self.seats.side(seat))
    }

    /// Whether the seats hold the colours that they will play.
    pub fn has_settled_colours(&self) -> bool {
        !matches!(self.step_on_the_board(), Step::Lay { .. } | Step::Choose { .. })
    }

    /// Makes a choice, unless it is not on offer.
    pub fn choose(&mut self, choice: Choice) -> bool {
        self.opening.undone.clear();
        self.make_choice(choice)
    }

    fn make_choice(&mut self, choice: Choice) -> bool {
        let chooser = self.opening.chooser(choice, self.position.moves().len());
        let Some(seat) = self.to_move().and(chooser) else { return false };
        let spent = mem::take(&mut self.turn_time);
        self.record_choice(seat, choice, spent);
        true
    }

    fn record_choice(&mut self, seat: Seat, choice: Choice, spent: Duration) {
        self.opening.push(choice, spent);
        match choice {
            Choice::Black => self.seats.give(seat, Side::Black),
            Choice::White => self.seats.give(seat, Side::White),
            Choice::AddTwo => {}
        }
    }

    /// The choice that was made after the last move, with the seat that made it.
    pub fn fresh_choice(&self) -> Option<(Seat, Choice)> {
        let (&choice, earlier) = self.opening.choices.split_last()?;
        match self.opening.rule.step(self.position.moves().len(), earlier) {
            Step::Choose { seat, .. } => Some((seat, choice)),
            _ => None,
        }
    }

    pub(super) fn undo_choice(&mut self) {
        let Opening { choices, times, undone, .. } = &mut self.opening;
        undone.extend(choices.pop().zip(times.pop()));
        self.seats.give(Seat::First, Side::Black);
    }

    pub(super) fn can_redo_choice(&self) -> bool {
        let moves = self.position.moves().len();
        let undone = self.to_move().and(self.opening.undone.last());
        undone.is_some_and(|&(choice, _)| self.opening.chooser(choice, moves).is_some())
    }

    pub(super) fn redo_choice(&mut self) {
        if let Some((choice, spent)) = self.opening.undone.pop() {
            self.turn_time = spent;
            self.make_choice(choice);
        }
    }

    pub(super) fn forget_undone_choices(&mut self) {
        self.opening.undone.clear();
    }

    /// For when the head has jumped, in either direction.
    pub(super) fn keep_reached_choices(&mut self) {
        while let Some((choice, spent)) = self.opening.undone.pop()
            && let due = self.opening.rule.moves_before_choice(self.opening.choices.len())
            && let Some(seat) = self.opening.chooser(choice, due)
        {
            self.record_choice(seat, choice, spent);
        }
        while self.opening.last_choice_at() > Some(self.position.moves().len()) {
            self.undo_choice();
        }
        self.forget_undone_choices();
    }

    fn step_on_the_board(&self) -> Step {
        self.opening.rule.step(self.position.moves().len(), &self.opening.choices)
    }

    /// Whose clock runs, or ran when the game was conceded.
    pub(super) fn seat_on_turn(&self) -> Option<Seat> {
        self.seat_for(self.step_on_the_board(), self.position.to_move()?)
    }

    fn seat_for(&self, step: Step, stone: Side) -> Option<Seat> {
        match step {
            Step::Deal => None,
            Step::Lay { seat, .. } | Step::Choose { seat, .. } => Some(seat),
            Step::Move | Step::Centre | Step::Outside(_) => Some(self.seats.seat(stone)),
        }
    }

    /// What each of a seat's moves and choices took, in order.
    pub(super) fn times_of(&self, seat: Seat) -> impl Iterator<Item = Duration> {
        let Opening { rule, choices, times, .. } = &self.opening;
        self.main_line().enumerate().flat_map(move |(index, node)| {
            let mover = match rule.step(index, choices) {
                Step::Choose { .. } => self.seat_for(Step::Move, self.position.mover(index)),
                step => self.seat_for(step, self.position.mover(index)),
            };
            let chosen = (0..choices.len()).find(|&made| {
                matches!(rule.step(index + 1, &choices[..made]), Step::Choose { seat: chooser, .. } if chooser == seat)
            });
            let moved = (mover == Some(seat)).then(|| self.tree.time_spent(node));
            moved.into_iter().chain(chosen.map(|made| times[made]))
        })
    }
}
