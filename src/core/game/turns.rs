//! Taking turns: whose it is, acting, and taking actions back.

use std::{mem, time::Duration};

use super::{
    Action, Choice, Concession, Course, Game, NamedOpening, NodeId, OpeningRule, Seat, Step,
};
use crate::{
    message,
    message::Message,
    rules::{Illegal, Move, Rule, Side},
};

const MOVES_BEFORE_PASSING: usize = 6;

impl Game {
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// Gives the game its opening rule, and the choices that were made with the time of each. The
    /// seats have the colours that all of these led to; any that play has not reached is undone.
    pub fn set_opening(
        &mut self,
        rule: OpeningRule,
        choices: impl IntoIterator<Item = (Choice, Duration)>,
    ) -> Result<(), Message> {
        rule.check(self.start.rule(), self.start.size())?;
        if rule != OpeningRule::Free && !self.start.is_usual_start() {
            return Err(message!("A game with set-up stones cannot have an opening rule"));
        }
        self.course = Course::of_choices(rule, choices)?;
        self.retrace_course();
        Ok(())
    }

    /// The same for a record that has no times, and names its players by the colours that they
    /// played. Whoever opened gets the first seat.
    pub fn set_opening_by_colours(
        &mut self,
        rule: OpeningRule,
        choices: Vec<Choice>,
    ) -> Result<(), Message> {
        let seats = self.seats.clone();
        self.set_opening(rule, choices.into_iter().map(|choice| (choice, Duration::ZERO)))?;
        self.seats = seats;
        if self.course.is_swapped() {
            self.seats.exchange();
            self.seats.first_seat_side = self.seats.first_seat_side.other();
        }
        Ok(())
    }

    /// `None` once the game is over.
    pub fn step(&self) -> Option<Step> {
        self.to_move().map(|_| self.course.step())
    }

    /// The colour that is held, for now, by whoever has to act. In a swap opening that need not be
    /// the colour of the next stone.
    pub fn side_to_act(&self) -> Option<Side> {
        self.course.holder(self.to_move()?)
    }

    /// `None` once the game is over, and while Wuzi deals.
    pub fn seat_to_act(&self) -> Option<Seat> {
        self.side_to_act().map(|side| self.seats.seat(side))
    }

    pub fn must_pass(&self) -> bool {
        self.to_move().is_some() && self.position.legal_points().next().is_none()
    }

    /// Whether whoever is to move may pass of their own will.
    pub fn may_pass(&self) -> bool {
        self.course.rule().is_for_renju() && self.position.moves().len() >= MOVES_BEFORE_PASSING
    }

    pub(super) fn is_passed_out(&self) -> bool {
        let free = self.position.moves().get(MOVES_BEFORE_PASSING..).unwrap_or_default();
        self.may_pass() && free.ends_with(&[Move::Pass; 2])
    }

    /// The name of its first three stones. Only renju has such names.
    pub fn named_opening(&self) -> Option<NamedOpening> {
        let may_be_renju = self.start.rule() == Rule::Renju || self.rule_is_guessed;
        may_be_renju.then(|| NamedOpening::of(&self.position))?
    }

    /// Why a seat may not do this now. A foul is allowed, and loses.
    pub fn check(&self, seat: Option<Seat>, action: Action) -> Result<(), Message> {
        let step = self.step().ok_or_else(|| message!("The game is over"))?;
        let objection = match action {
            Action::Resign if seat.is_some() => None,
            _ if seat != self.seat_to_act() => Some(message!("It is the other player’s turn")),
            Action::Move(Move::Place(point)) | Action::Choose(Choice::Offer(point))
                if action == step.action_at(point) =>
            {
                self.position.board().check_free(point)?;
                self.course.stage().objection(point, &self.position)
            }
            Action::Move(Move::Pass) if self.may_pass() || self.must_pass() => None,
            Action::Choose(choice) if step.admits(choice) => None,
            _ => Some(message!("The rules do not allow that now")),
        };
        objection.map_or(Ok(()), Err)
    }

    /// The one way in which a live game goes on. `None` acts for Wuzi, when it deals.
    pub fn act(&mut self, seat: Option<Seat>, action: Action) -> Result<(), Message> {
        self.check(seat, action)?;
        match (action, seat) {
            (Action::Move(played), _) => {
                self.record(played)?;
                self.end_if_dead();
            }
            (Action::Choose(_), _) => {
                let (mover, spent) = (self.next_mover(), self.take_turn_time());
                self.course.forget_undone_choices();
                // It judged other choices.
                self.review.truncate(self.position.moves().len().saturating_sub(1));
                self.change_course(|course| course.push(action, mover, spent));
            }
            (Action::Resign, seat) => {
                let side = seat.map(|seat| self.seats.side(seat));
                self.concession = side.map(Concession::Resigned);
            }
        }
        Ok(())
    }

    /// Adds a move of a record, which becomes the main line. Only the referee has a say in it.
    pub fn record(&mut self, played: Move) -> Result<(), Illegal> {
        let mover = self.to_move().ok_or(Illegal::AfterTheEnd(played))?;
        self.position.play(played)?;
        let spent = self.take_turn_time();
        self.head = self.tree.add(self.head, played);
        self.tree.promote(self.head);
        self.tree.set_time_spent(self.head, spent);
        self.course.forget_undone_choices();
        self.course.push(Action::Move(played), mover, spent);
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        self.concession.is_some() || self.has_own_moves()
    }

    /// Takes back the concession if there is one, or else the last action. The turn starts afresh.
    pub fn undo(&mut self) {
        self.turn_time = Duration::ZERO;
        // A dead draw goes together with the move that made it.
        if self.concession.take().is_some_and(|concession| concession != Concession::Dead) {
            return;
        }
        if let Some(Action::Move(_)) = self.change_course(Course::pop) {
            self.head = self.tree.parent(self.head).unwrap_or(NodeId::ROOT);
            self.position.undo();
        }
    }

    pub fn can_redo(&self) -> bool {
        self.can_redo_choice() || self.move_to_redo().is_some()
    }

    pub fn redo(&mut self) {
        let mover = self.next_mover();
        if self.can_redo_choice() {
            self.change_course(|course| course.redo_choice(mover));
        } else if let Some(next) = self.move_to_redo() {
            let played = self.tree.played(next);
            self.position.play(played).expect("the tree holds only legal moves");
            self.course.push(Action::Move(played), mover, self.tree.time_spent(next));
            self.head = next;
        } else {
            return;
        }
        self.turn_time = Duration::ZERO;
    }

    pub(super) fn move_to_redo(&self) -> Option<NodeId> {
        let step = self.step().filter(|step| step.takes_stone())?;
        let is_offered = |played| self.course.offers().any(|offer| played == Move::Place(offer));
        let next = self.tree.children(self.head).next();
        next.filter(|&next| step != Step::Pick || is_offered(self.tree.played(next)))
    }

    /// For when the head has jumped, in either direction.
    pub(super) fn retrace_course(&mut self) {
        if self.course.rule().check(self.start.rule(), self.start.size()).is_err() {
            self.course = Course::default();
        }
        let timed = |node| (self.tree.played(node), self.tree.time_spent(node));
        let retraced = self.course.along(self.start.mover(0), self.main_line().map(timed));
        self.change_course(|course| *course = retraced);
    }

    fn can_redo_choice(&self) -> bool {
        self.to_move().and(self.course.choice_to_redo()).is_some()
    }

    /// The seats' colours follow the course.
    fn change_course<T>(&mut self, change: impl FnOnce(&mut Course) -> T) -> T {
        let was_swapped = self.course.is_swapped();
        let result = change(&mut self.course);
        if self.course.is_swapped() != was_swapped {
            self.seats.first_seat_side = self.seats.first_seat_side.other();
        }
        result
    }

    fn next_mover(&self) -> Side {
        self.position.mover(self.position.moves().len())
    }

    /// In whole milliseconds, as a file keeps it.
    fn take_turn_time(&mut self) -> Duration {
        Duration::from_millis(mem::take(&mut self.turn_time).as_millis() as u64)
    }
}
