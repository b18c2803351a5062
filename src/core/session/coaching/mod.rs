//! The coach's part of a session: warnings, analysis and review. Its searches run on a worker of
//! their own, so they never hold up the computer's move.

mod analysing;
mod job;
mod markup;
mod pupils;
mod review;
mod sequels;

pub use analysing::{Analyser, Analysing, Steer};
pub use job::{Finding, Job};
pub use review::{Aside, InReview, Retry, Review};

pub use sequels::sequels;

use super::{Effect, Play};
use crate::{
    coach::{Markup, review::objection},
    game::Judgement,
    message,
    players::Roster,
    rules::{Point, Position},
    ticket::Ticket,
};

#[derive(Clone, Debug)]
pub enum Ask {
    Analyse,
    Review,
    Close,
    /// The point that the player aims at, or whose line they have chosen.
    PointAt(Option<Point>),
    Steer(Steer),
    InReview(InReview),
    Found {
        ticket: Ticket,
        finding: Finding,
    },
}

/// It has one search at a time, for itself or for a review.
#[derive(Default)]
pub struct Coach {
    duty: Duty,
    awaited: Option<Ticket>,
    last_ticket: Ticket,
    analyser: Analyser,
    /// For the ratings of those whom a review teaches.
    pub(super) roster: Roster,
    pub(super) effects: Vec<Effect>,
}

#[derive(Default)]
enum Duty {
    #[default]
    Idle,
    /// A move is held back while it is checked, and for as long as it has a fault.
    Holding {
        position: Position,
        point: Point,
        fault: Option<Judgement>,
    },
    /// A hint is on the board, and may turn out not to save the game.
    Hinting {
        point: Point,
        is_lost: bool,
    },
    Analysing(Analysing),
}

impl Coach {
    /// Whether it is at work on a search.
    pub fn is_busy(&self) -> bool {
        self.awaited.is_some()
    }

    pub(super) fn analysing(&self) -> Option<&Analysing> {
        if let Duty::Analysing(analysing) = &self.duty { Some(analysing) } else { None }
    }

    pub(super) fn is_idle(&self) -> bool {
        matches!(self.duty, Duty::Idle | Duty::Hinting { .. })
    }

    pub(super) fn finds_hint_lost(&self) -> bool {
        matches!(self.duty, Duty::Hinting { is_lost: true, .. })
    }

    /// A check that has found nothing yet tells the player nothing.
    pub(super) fn is_telling(&self) -> bool {
        !matches!(self.duty, Duty::Idle | Duty::Holding { fault: None, .. })
    }

    pub fn held_point(&self) -> Option<Point> {
        if let Duty::Holding { point, .. } = self.duty { Some(point) } else { None }
    }

    pub(super) fn markup(&self, position: &Position) -> Markup {
        match &self.duty {
            Duty::Holding { fault: Some(judged), .. } => objection(position, judged).markup,
            Duty::Analysing(analysing) => analysing.markup(position),
            _ => Markup::default(),
        }
    }

    pub(super) fn analyse(&mut self) {
        self.take_up(Duty::Analysing(Analysing::default()), None);
    }

    pub(super) fn dismiss(&mut self) {
        self.take_up(Duty::Idle, None);
    }

    pub(super) fn report_failure(&mut self) {
        self.effects.push(Effect::Refused(message!("The coach’s search failed")));
    }

    pub(super) fn point_at(&mut self, point: Option<Point>) {
        if let Duty::Analysing(analysing) = &mut self.duty {
            analysing.pointed_at = point;
        }
    }

    pub(super) fn steer(&mut self, steer: Steer) {
        match (steer, &mut self.duty) {
            (Steer::Prefer(analyser), _) => self.analyser = analyser,
            (Steer::Query(query), Duty::Analysing(analysing)) => analysing.query = query,
            (Steer::ForgetPicks, Duty::Analysing(analysing)) => analysing.forget_picks(),
            _ => {}
        }
    }

    pub(super) fn pick(&mut self, point: Point, keeps_it: bool) {
        if let Duty::Analysing(analysing) = &mut self.duty {
            analysing.pick(point, keeps_it);
        }
    }

    /// Whether a person's move has to wait for a check. Playing the same point again insists.
    pub(super) fn holds_back(&mut self, play: &Play, point: Point) -> bool {
        match self.duty {
            Duty::Holding { point: held, ref fault, .. } if held == point => fault.is_none(),
            Duty::Idle | Duty::Holding { .. } | Duty::Hinting { .. } if play.coaching().warn => {
                let position = play.game().position().clone();
                let job = Job::Check { position: position.clone(), point };
                self.take_up(Duty::Holding { position, point, fault: None }, Some(job));
                true
            }
            _ => false,
        }
    }

    /// `at_play` is where a person is about to move. `analysed` is where an analysis should be,
    /// with the points that it must leave out.
    pub(super) fn keep_in_step(
        &mut self,
        at_play: Option<&Position>,
        analysed: Option<(Position, Vec<Point>)>,
    ) {
        if matches!(&self.duty, Duty::Holding { position, .. } if at_play != Some(position)) {
            self.dismiss();
        }
        if let Duty::Analysing(analysing) = &mut self.duty
            && analysing.follow(analysed, &self.analyser)
        {
            let job = analysing.open_inquiry().map(Job::Analyse);
            self.consult(job);
        }
    }

    /// `hinted` is the point that a hint gives in this position, if the coach is free to check it.
    pub(super) fn follow_hint(&mut self, position: &Position, hinted: Option<Point>) {
        match (&self.duty, hinted) {
            (&Duty::Hinting { point, .. }, _) if hinted == Some(point) => {}
            (Duty::Idle | Duty::Hinting { .. }, Some(point)) => {
                let job = Job::Foresee { position: position.clone(), point };
                self.take_up(Duty::Hinting { point, is_lost: false }, Some(job));
            }
            (Duty::Hinting { .. }, None) => self.dismiss(),
            _ => {}
        }
    }

    /// Drops a late finding, takes one for its own duty, and gives back any other.
    pub(super) fn accept(&mut self, ticket: Ticket, finding: Finding) -> Option<Finding> {
        self.awaited.filter(|&awaited| awaited == ticket)?;
        self.awaited.take_if(|_| finding.is_last());
        match (&mut self.duty, finding) {
            (Duty::Holding { position, fault, .. }, Finding::Judged(judged)) => {
                self.effects.push(Effect::Refused(objection(position, &judged).words));
                *fault = Some(judged);
            }
            (Duty::Hinting { is_lost, .. }, finding) => {
                *is_lost = matches!(finding, Finding::Lost);
                self.effects.extend(is_lost.then_some(Effect::Coached));
            }
            (Duty::Analysing(analysing), Finding::Lines { findings, .. }) => {
                self.effects.extend(analysing.take(findings).then_some(Effect::Coached));
            }
            (_, other) => return Some(other),
        }
        None
    }

    fn take_up(&mut self, duty: Duty, job: Option<Job>) {
        self.duty = duty;
        self.consult(job);
    }

    fn consult(&mut self, job: Option<Job>) {
        let job = job.map(|job| (self.last_ticket.renew(), job));
        let was_busy = self.is_busy();
        self.awaited = job.as_ref().map(|&(ticket, _)| ticket);
        if was_busy || job.is_some() {
            self.effects.push(Effect::Consult(job));
        }
    }
}

#[cfg(test)]
mod teaching_tests;
#[cfg(test)]
mod tests;
