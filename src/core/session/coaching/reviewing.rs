//! Walking through a review: its bad moves, their proofs, and trying them again.

use super::{Activity, Finding, Job};
use crate::{
    coach::review::{self, Proof},
    game::{Judgement, NodeId},
    rules::{Move, Point, Position},
    session::{Effect, Session},
};

pub struct Review {
    /// The game as it stood when the review began.
    end: Position,
    pub judgements: Vec<Judgement>,
    /// The share of the work that is done, until all is.
    pub progress: Option<f64>,
    /// With the index of the move that it is about, and the node that it is shown on.
    aside: Option<(Aside, usize, NodeId)>,
}

pub enum Aside {
    /// With the index of the last step that is shown.
    Proof(Proof, usize),
    Retry(Attempt),
}

pub enum Attempt {
    Awaited,
    Checking(Point),
    Judged(Judgement),
    Revealed,
}

impl Review {
    pub fn aside(&self) -> Option<&Aside> {
        self.aside.as_ref().map(|(aside, ..)| aside)
    }

    pub fn turning_point(&self) -> Option<usize> {
        review::turning_point(&self.end, &self.judgements).filter(|_| self.progress.is_none())
    }

    /// The position in which the move with this index was played.
    pub fn position_before(&self, index: usize) -> Position {
        let mut position = self.end.clone();
        (index..self.end.moves().len()).for_each(|_| _ = position.undo());
        position
    }

    /// The indices of the bad moves.
    pub fn slips(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.judgements.len()).filter(|&index| self.judgements[index].verdict.is_bad())
    }
}

impl Session {
    pub fn review(&self) -> Option<&Review> {
        match &self.coach.activity {
            Activity::Reviewing(review) => Some(review),
            _ => None,
        }
    }

    pub fn can_review(&self) -> bool {
        self.can_analyse() && !self.game.position().moves().is_empty() && self.awaited.is_none()
    }

    /// The judged move that the review is at, with its index.
    pub fn reviewed_move(&self) -> Option<(usize, &Judgement)> {
        let review = self.review()?;
        let index = match review.aside {
            Some((_, index, _)) => index,
            None if !self.game.is_on_main_line(self.shown_node()) => return None,
            None => self.shown_position().moves().len().checked_sub(1)?,
        };
        Some((index, review.judgements.get(index)?))
    }

    pub fn is_retrying(&self) -> bool {
        matches!(self.review().and_then(Review::aside), Some(Aside::Retry(_)))
    }

    pub fn is_proving(&self) -> bool {
        matches!(self.review().and_then(Review::aside), Some(Aside::Proof(..)))
    }

    /// The index of the next bad move after the shown one, or of the last before it.
    pub fn slip(&self, forward: bool) -> Option<usize> {
        let (mut slips, shown) = (self.review()?.slips(), self.shown_position().moves().len());
        if forward {
            slips.find(|&index| index >= shown)
        } else {
            slips.rfind(|&index| index + 1 < shown)
        }
    }

    /// The indices of the bad moves that people made, once the review is complete.
    pub fn own_slips(&self) -> Vec<usize> {
        let Some(review) = self.review().filter(|review| review.progress.is_none()) else {
            return Vec::new();
        };
        review.slips().filter(|&index| self.is_person(review.end.mover(index))).collect()
    }

    pub(super) fn begin_review(&mut self) {
        let end = self.game.position().clone();
        let review =
            Review { end: end.clone(), judgements: Vec::new(), progress: Some(0.0), aside: None };
        self.take_up(Activity::Reviewing(review));
        if self.game.is_reviewed() {
            self.present_review();
        } else {
            self.consult(Some(Job::Review { end, opening_stones: self.game.opening().stones() }));
        }
    }

    pub(super) fn keep_review_in_step(&mut self) {
        let (shown, is_current) = (self.shown_node(), self.can_analyse());
        let Activity::Reviewing(review) = &mut self.coach.activity else { return };
        if !is_current || review.end != *self.game.position() {
            self.dismiss_coach();
        } else if review.aside.take_if(|&mut (_, _, node)| node != shown).is_some() {
            self.consult(None);
        }
    }

    pub(super) fn take_review_finding(&mut self, finding: Finding) {
        let Activity::Reviewing(review) = &mut self.coach.activity else { return };
        match (finding, &mut review.aside) {
            (Finding::Reviewing(so_far, done), _) => {
                (review.judgements, review.progress) = (so_far, Some(done));
            }
            (Finding::Reviewed(judgements), _) => {
                self.game.set_review(judgements);
                self.edited();
                self.present_review();
            }
            (Finding::Judged(judged), Some((Aside::Retry(attempt), ..))) => {
                *attempt = Attempt::Judged(judged);
                self.effects.push(Effect::Coached);
            }
            _ => {}
        }
    }

    pub(super) fn show_slip(&mut self, forward: bool) {
        if let Some(index) = self.slip(forward) {
            self.show_after(index + 1);
        }
    }

    /// The forced win of the shown move or else of the next that has one, with that move's index.
    pub fn next_proof(&self) -> Option<(usize, Proof)> {
        let review = self.review().filter(|review| review.progress.is_none())?;
        let mut later = review.judgements.iter().enumerate().skip(self.reviewed_move()?.0);
        later.find_map(|(index, judged)| {
            let is_proved = !judged.win_before.is_empty() || !judged.loss_after.is_empty();
            Some((index, Proof::of(&is_proved.then(|| review.position_before(index))?, judged)?))
        })
    }

    pub(super) fn prove(&mut self) {
        if let Some((index, proof)) = self.next_proof() {
            let moves = proof.start.moves().len();
            self.set_aside(Aside::Proof(proof, 0), index, moves);
        }
    }

    pub(super) fn step_proof(&mut self, steps: isize) {
        if let Some(Aside::Proof(proof, step)) = self.aside_mut() {
            *step = step.saturating_add_signed(steps).min(proof.steps.len() - 1);
            self.effects.push(Effect::Coached);
        }
    }

    /// Begins with the shown move if it is one of the player's, and otherwise with their first.
    pub(super) fn retry(&mut self) {
        let (slips, shown) = (self.own_slips(), self.reviewed_move().map(|(index, _)| index));
        let next = if self.is_retrying() {
            slips.iter().copied().find(|&index| Some(index) > shown)
        } else {
            shown.filter(|index| slips.contains(index)).or(slips.first().copied())
        };
        match next {
            Some(index) => self.set_aside(Aside::Retry(Attempt::Awaited), index, index),
            None => self.back_to_review(),
        }
    }

    pub(super) fn attempt(&mut self, point: Point) {
        let Some((_, original)) = self.reviewed_move() else { return };
        let (position, original) = (self.shown_position().clone(), original.clone());
        if let Err(cause) = position.clone().play(Move::Place(point)) {
            return self.effects.push(Effect::Refused(cause.into()));
        }
        self.set_attempt(Attempt::Checking(point));
        self.consult(Some(Job::Retry { position, original, point }));
    }

    pub(super) fn reveal(&mut self) {
        if self.is_retrying() {
            self.set_attempt(Attempt::Revealed);
            self.consult(None);
            self.effects.push(Effect::Coached);
        }
    }

    pub(super) fn back_to_review(&mut self) {
        if let Activity::Reviewing(review) = &mut self.coach.activity
            && let Some((_, index, _)) = review.aside.take()
        {
            self.consult(None);
            self.show_after(index + 1);
        }
    }

    /// The turning point comes first, unless the player has begun to look around.
    fn present_review(&mut self) {
        let Activity::Reviewing(review) = &mut self.coach.activity else { return };
        let waited_for = review.progress.take().is_some_and(|done| done > 0.0);
        review.judgements = self.game.judgements().to_vec();
        match review.turning_point() {
            Some(index) if !(waited_for && self.is_looking_away()) => self.show_after(index + 1),
            _ => self.effects.push(Effect::Coached),
        }
    }

    fn set_aside(&mut self, aside: Aside, index: usize, after_moves: usize) {
        self.consult(None);
        self.show_after(after_moves);
        let node = self.shown_node();
        if let Activity::Reviewing(review) = &mut self.coach.activity {
            review.aside = Some((aside, index, node));
        }
    }

    fn set_attempt(&mut self, new: Attempt) {
        if let Some(Aside::Retry(attempt)) = self.aside_mut() {
            *attempt = new;
        }
    }

    fn aside_mut(&mut self) -> Option<&mut Aside> {
        let Activity::Reviewing(review) = &mut self.coach.activity else { return None };
        review.aside.as_mut().map(|(aside, ..)| aside)
    }

    /// Shows the main line after this many moves.
    pub(super) fn show_after(&mut self, moves: usize) {
        self.show(self.game.main_line().take(moves).last().unwrap_or(NodeId::ROOT));
        self.effects.push(Effect::Coached);
    }
}
