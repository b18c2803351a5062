//! Walking through a review: its teachings, its bad moves, their proofs, and trying them again.

use super::{Coach, Finding, Job, markup, pupils::pupils, sequels::errors};
use crate::{
    coach::{
        Markup,
        review::{self, Proof},
        teaching::{Teaching, teachings},
    },
    game::{Game, Judgement, NodeId},
    rules::{Move, Point, Position},
    session::{Command, Effect, Play, Study, Walk},
};

#[derive(Clone, Copy, Debug)]
pub enum InReview {
    /// Shows the teaching with this index.
    Teach(usize),
    /// Shows the next bad move, or with `false` the one before.
    Slip { forward: bool },
    /// Shows the main line after this many moves.
    ShowAfter(usize),
    /// Shows the forced win of the shown move, step by step.
    Prove,
    /// Lets the player try their first bad move again, or goes on to their next one.
    Retry,
    /// Gives away the move that is being looked for.
    Reveal,
    /// Leaves a proof or a retry.
    Back,
}

pub struct Review {
    pub(in crate::session) study: Study,
    /// The game as it stood when the review began.
    end: Position,
    pub judgements: Vec<Judgement>,
    pub teachings: Vec<Teaching>,
    /// The index of the teaching that is open. A proof or a retry comes back to it.
    taught: Option<usize>,
    /// The share of the work that is done, until all is.
    pub progress: Option<f64>,
    /// With the index of the move that it is about, and the node that it is shown on.
    aside: Option<(Aside, usize, NodeId)>,
}

pub enum Aside {
    /// With the index of the last step that is shown.
    Proof(Proof, usize),
    Retry(Retry),
}

pub enum Retry {
    Awaited,
    Checking(Point),
    Judged(Judgement),
    Revealed,
}

impl Review {
    pub fn aside(&self) -> Option<&Aside> {
        self.aside.as_ref().map(|(aside, ..)| aside)
    }

    /// The index of the teaching that is shown.
    pub fn taught(&self) -> Option<usize> {
        self.taught.filter(|_| self.aside.is_none())
    }

    pub fn is_retrying(&self) -> bool {
        matches!(self.aside(), Some(Aside::Retry(_)))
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
        (0..self.judgements.len())
            .filter(|&index| self.judgements[index].gravest_verdict().is_bad())
    }

    /// The indices of the bad moves that people made, once the review is complete.
    pub fn own_slips(&self, game: &Game) -> Vec<usize> {
        // A step of an opening cannot be tried again on the board.
        let is_own = |&index: &usize| {
            self.judgements[index].verdict.is_bad()
                && game.seats.player(self.end.mover(index)).is_person()
        };
        self.slips().filter(|_| self.progress.is_none()).filter(is_own).collect()
    }

    /// The index of the next bad move after the shown one, or of the last before it.
    pub fn slip(&self, game: &Game, forward: bool) -> Option<usize> {
        let shown = self.study.position(game).moves().len();
        match forward {
            true => self.slips().find(|&index| index >= shown),
            false => self.slips().rfind(|&index| index + 1 < shown),
        }
    }

    /// The judged move that the review is at, with its index.
    pub fn shown_move(&self, game: &Game) -> Option<(usize, &Judgement)> {
        let index = match self.aside {
            Some((_, index, _)) => index,
            None if !game.is_on_main_line(self.study.node(game)) => return None,
            None => self.study.position(game).moves().len().checked_sub(1)?,
        };
        Some((index, self.judgements.get(index)?))
    }

    /// The forced win of the shown move or else of the next that has one, with that move's index.
    pub fn next_proof(&self, game: &Game) -> Option<(usize, Proof)> {
        let (shown, _) = self.shown_move(game).filter(|_| self.progress.is_none())?;
        self.judgements.iter().enumerate().skip(shown).find_map(|(index, judged)| {
            let is_proved = !judged.win_before.is_empty() || !judged.loss_after.is_empty();
            Some((index, Proof::of(&is_proved.then(|| self.position_before(index))?, judged)?))
        })
    }

    pub(in crate::session) fn markup(&self, game: &Game) -> Markup {
        if let Some(taught) = self.taught() {
            return self.teachings[taught].markup.clone();
        }
        self.shown_move(game).map_or_else(Markup::default, |(index, judged)| {
            markup::of_review(&self.position_before(index), judged, self.aside())
        })
    }

    pub(in crate::session) fn begin(study: Study, game: &Game, coach: &mut Coach) -> Self {
        let end = game.position().clone();
        let mut review = Self {
            study,
            end: end.clone(),
            judgements: Vec::new(),
            teachings: Vec::new(),
            taught: None,
            progress: Some(0.0),
            aside: None,
        };
        coach.dismiss();
        if game.is_reviewed() {
            review.present(game, coach);
        } else {
            coach.consult(Some(Job::Review { end, course: game.course().clone() }));
        }
        review
    }

    /// Returns whether it is still a review of the game on the board.
    pub(in crate::session) fn keep_in_step(&mut self, play: &Play, coach: &mut Coach) -> bool {
        let shown = self.study.node(play.game());
        if self.aside.take_if(|&mut (_, _, node)| node != shown).is_some() {
            coach.consult(None);
        }
        if self.aside.is_none() {
            let index = self.shown_move(play.game()).map(|(index, _)| index);
            self.taught.take_if(|taught| Some(self.teachings[*taught].index) != index);
        }
        !play.is_board_hidden() && self.end == *play.game().position()
    }

    /// During a proof or a retry some commands mean something else. The others are given back.
    pub(in crate::session) fn intercept(
        &mut self,
        command: Command,
        game: &Game,
        coach: &mut Coach,
    ) -> Option<Command> {
        match (command, &mut self.aside) {
            (Command::Place(point), Some((Aside::Retry(_), ..))) => {
                self.try_point(point, game, coach)
            }
            (Command::Undo, Some((Aside::Retry(retry), ..)))
                if !matches!(retry, Retry::Awaited) =>
            {
                *retry = Retry::Awaited;
                coach.consult(None);
                coach.effects.push(Effect::Coached);
            }
            (Command::Place(_) | Command::Undo | Command::Redo, Some(_)) => {}
            (Command::Look(Walk::Head), Some(_)) => self.go_back(game, coach),
            (
                Command::Look(walk @ (Walk::Forward | Walk::Back)),
                Some((Aside::Proof(proof, step), ..)),
            ) => {
                let steps = if walk == Walk::Forward { 1 } else { -1 };
                *step = step.saturating_add_signed(steps).min(proof.steps.len() - 1);
                coach.effects.push(Effect::Coached);
            }
            (command, _) => return Some(command),
        }
        None
    }

    pub(in crate::session) fn answer(&mut self, request: InReview, game: &Game, coach: &mut Coach) {
        if matches!(request, InReview::Slip { .. } | InReview::ShowAfter(_)) {
            self.taught = None;
        }
        match request {
            InReview::Teach(taught) => self.teach(taught, game, coach),
            InReview::Slip { forward } => {
                if let Some(index) = self.slip(game, forward) {
                    self.show_after(index + 1, game, coach);
                }
            }
            InReview::ShowAfter(moves) => self.show_after(moves, game, coach),
            InReview::Prove => {
                if let Some((index, proof)) = self.next_proof(game) {
                    let moves = proof.start.moves().len();
                    self.set_aside(Aside::Proof(proof, 0), (index, moves), game, coach);
                }
            }
            InReview::Retry => self.retry(game, coach),
            InReview::Reveal if self.is_retrying() => {
                self.set_retry(Retry::Revealed);
                coach.consult(None);
                coach.effects.push(Effect::Coached);
            }
            InReview::Reveal => {}
            InReview::Back => self.go_back(game, coach),
        }
    }

    pub(in crate::session) fn take(
        &mut self,
        finding: Finding,
        play: &mut Play,
        coach: &mut Coach,
    ) {
        match finding {
            Finding::Reviewing(so_far, done) => {
                (self.judgements, self.progress) = (so_far, Some(done))
            }
            Finding::Reviewed(judgements) => {
                play.learn(|game| game.set_review(judgements));
                self.present(play.game(), coach);
                coach.effects.extend(errors(play.game(), &self.judgements, &coach.roster));
            }
            Finding::Judged(judged) => {
                self.set_retry(Retry::Judged(judged));
                coach.effects.push(Effect::Coached);
            }
            Finding::Lines { .. } | Finding::Lost | Finding::Nothing => {}
        }
    }

    /// The first teaching comes first, unless the player has begun to look around.
    fn present(&mut self, game: &Game, coach: &mut Coach) {
        let waited_for = self.progress.take().is_some_and(|done| done > 0.0);
        self.judgements =
            review::amended(&self.end, game.course().ruled_stones(), game.judgements());
        self.teachings = teachings(&self.end, &self.judgements, &pupils(game, &coach.roster));
        match self.turning_point() {
            _ if waited_for && self.study.is_looking_away() => coach.effects.push(Effect::Coached),
            _ if !self.teachings.is_empty() => self.teach(0, game, coach),
            Some(index) => self.show_after(index + 1, game, coach),
            None => coach.effects.push(Effect::Coached),
        }
    }

    fn teach(&mut self, taught: usize, game: &Game, coach: &mut Coach) {
        if let Some(&Teaching { index, .. }) = self.teachings.get(taught) {
            (self.taught, self.aside) = (Some(taught), None);
            coach.consult(None);
            self.show_after(index + 1, game, coach);
        }
    }

    fn retry(&mut self, game: &Game, coach: &mut Coach) {
        let done = self.shown_move(game).filter(|_| self.is_retrying()).map(|(index, _)| index);
        let next = self.own_slips(game).into_iter().find(|&index| Some(index) > done);
        match next {
            Some(index) => {
                self.set_aside(Aside::Retry(Retry::Awaited), (index, index), game, coach)
            }
            None => self.go_back(game, coach),
        }
    }

    fn try_point(&mut self, point: Point, game: &Game, coach: &mut Coach) {
        let Some((_, original)) = self.shown_move(game) else { return };
        let (position, original) = (self.study.position(game).clone(), original.clone());
        if let Err(cause) = position.clone().play(Move::Place(point)) {
            return coach.effects.push(Effect::Refused(cause.into()));
        }
        self.set_retry(Retry::Checking(point));
        coach.consult(Some(Job::Retry { position, original, point }));
    }

    fn go_back(&mut self, game: &Game, coach: &mut Coach) {
        if let Some((_, index, _)) = self.aside.take() {
            coach.consult(None);
            let index = self.taught.map_or(index, |taught| self.teachings[taught].index);
            self.show_after(index + 1, game, coach);
        }
    }

    fn set_aside(
        &mut self,
        aside: Aside,
        (index, after_moves): (usize, usize),
        game: &Game,
        coach: &mut Coach,
    ) {
        coach.consult(None);
        self.show_after(after_moves, game, coach);
        self.aside = Some((aside, index, self.study.node(game)));
    }

    fn set_retry(&mut self, new: Retry) {
        if let Some((Aside::Retry(retry), ..)) = &mut self.aside {
            *retry = new;
        }
    }

    /// Shows the main line after this many moves.
    fn show_after(&mut self, moves: usize, game: &Game, coach: &mut Coach) {
        self.study.show(game, game.main_line().take(moves).last().unwrap_or(NodeId::ROOT));
        coach.effects.push(Effect::Coached);
    }
}
