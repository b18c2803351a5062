//! The coach's part of a session: threat marks, warnings, analysis and review. Its searches run on
//! a worker of their own, so they never hold up the computer's move.

mod job;
mod markup;
mod reviewing;

pub use job::{Finding, Job, LINES};
pub use reviewing::{Aside, Attempt, Review};

use super::{Command, Effect, Session, Ticket, Walk};
use crate::{
    coach::review::Fault,
    engine::Analysis,
    game::Judgement,
    message,
    rules::{Move, Point, Position, Side, Status},
};

#[derive(Clone, Debug)]
pub enum Ask {
    Analyse,
    Review,
    Close,
    /// The point that the player aims at, or whose line they have chosen.
    PointAt(Option<Point>),
    /// Shows the next bad move, or with `false` the one before.
    Slip {
        forward: bool,
    },
    /// Shows the main line after this many moves.
    ShowAfter(usize),
    /// Shows the forced win of the shown move, step by step.
    Prove,
    /// Lets the player try a bad move again, or goes on to their next one.
    Retry,
    /// Gives away the move that is being looked for.
    Reveal,
    /// Leaves a proof or a retry.
    BackToReview,
    Found {
        ticket: Ticket,
        finding: Finding,
    },
}

#[derive(Default)]
pub(super) struct Coach {
    activity: Activity,
    awaited: Option<Ticket>,
}

#[derive(Default)]
enum Activity {
    #[default]
    Idle,
    /// A move is held back while it is checked, and for as long as it has a fault.
    Holding {
        position: Position,
        point: Point,
        fault: Option<Judgement>,
    },
    Analysing(Analysing),
    Reviewing(Review),
}

#[derive(Default)]
pub struct Analysing {
    /// None while the board is hidden.
    position: Option<Position>,
    pub analysis: Analysis,
    pub pointed_at: Option<Point>,
}

impl Analysing {
    /// Once the search has an answer, or if the game is over.
    pub fn black_chance(&self) -> Option<f64> {
        match self.position.as_ref()?.status() {
            Status::ToMove(Side::Black) => Some(self.analysis.lines.first()?.win_chance()),
            Status::ToMove(Side::White) => Some(1.0 - self.analysis.lines.first()?.win_chance()),
            Status::Five { winner } => Some(f64::from(winner == Side::Black)),
            Status::BlackFouled { .. } => Some(0.0),
            Status::Full => Some(0.5),
        }
    }
}

impl Session {
    pub fn analysing(&self) -> Option<&Analysing> {
        match &self.coach.activity {
            Activity::Analysing(analysing) => Some(analysing),
            _ => None,
        }
    }

    /// Whether the coach is at work on a search.
    pub fn is_coach_busy(&self) -> bool {
        self.coach.awaited.is_some()
    }

    /// Whether the coach is telling the players more than the board does.
    pub fn is_coached(&self) -> bool {
        self.preferences.show_threats
            || !matches!(
                self.coach.activity,
                Activity::Idle | Activity::Holding { fault: None, .. }
            )
    }

    pub fn can_analyse(&self) -> bool {
        !self.is_board_hidden() && self.setting_up.is_none()
    }

    /// Takes the commands that are meant for the coach, and gives back the others.
    pub(super) fn offer_to_coach(&mut self, command: Command) -> Option<Command> {
        match command {
            Command::Coach(ask) => self.answer(ask),
            Command::Play(point) if self.is_retrying() => self.attempt(point),
            Command::Play(_) if self.is_proving() => {}
            Command::Look(Walk::Forward) if self.is_proving() => self.step_proof(1),
            Command::Look(Walk::Back) if self.is_proving() => self.step_proof(-1),
            Command::Look(Walk::Head) if self.is_proving() || self.is_retrying() => {
                self.back_to_review();
            }
            command => return Some(command),
        }
        None
    }

    /// Whether a person's move has to wait for a check. Playing the same point again insists.
    pub(super) fn coach_holds_back(&mut self, point: Point) -> bool {
        match self.coach.activity {
            Activity::Holding { point: held, ref fault, .. } if held == point => fault.is_none(),
            Activity::Idle | Activity::Holding { .. } if self.preferences.warn => {
                let position = self.game.position().clone();
                self.take_up(Activity::Holding { position: position.clone(), point, fault: None });
                self.consult(Some(Job::Check { position, point }));
                true
            }
            _ => false,
        }
    }

    /// Drops or renews whatever the last command has outdated.
    pub(super) fn keep_coach_in_step(&mut self) {
        let analysed = self.can_analyse().then(|| self.shown_position());
        match &self.coach.activity {
            Activity::Holding { position, .. }
                if position != self.game.position()
                    || self.person_to_move().is_none()
                    || self.is_looking_away() =>
            {
                self.take_up(Activity::Idle);
            }
            Activity::Analysing(analysing) if analysing.position.as_ref() != analysed => {
                let position = analysed.cloned();
                let job = position.clone().filter(|at| at.to_move().is_some());
                let job =
                    job.map(|position| Job::Analyse { position, barred: self.barred().collect() });
                self.coach.activity =
                    Activity::Analysing(Analysing { position, ..Analysing::default() });
                self.consult(job);
            }
            Activity::Reviewing(_) => self.keep_review_in_step(),
            _ => {}
        }
    }

    /// Help that was asked for in one game must not carry over to the next.
    pub(super) fn dismiss_coach(&mut self) {
        self.take_up(Activity::Idle);
    }

    fn answer(&mut self, ask: Ask) {
        match ask {
            Ask::Analyse if self.can_analyse() => {
                self.take_up(Activity::Analysing(Analysing::default()));
            }
            Ask::Review if self.can_review() => self.begin_review(),
            Ask::Close => self.dismiss_coach(),
            Ask::PointAt(point) => {
                if let Activity::Analysing(analysing) = &mut self.coach.activity {
                    analysing.pointed_at = point;
                }
            }
            Ask::Slip { forward } => self.show_slip(forward),
            Ask::ShowAfter(moves) if self.review().is_some() => self.show_after(moves),
            Ask::Prove => self.prove(),
            Ask::Retry => self.retry(),
            Ask::Reveal => self.reveal(),
            Ask::BackToReview => self.back_to_review(),
            Ask::Found { ticket, finding } if self.coach.awaited == Some(ticket) => {
                self.take_finding(finding);
            }
            _ => {}
        }
    }

    fn take_finding(&mut self, finding: Finding) {
        if finding.is_last() {
            self.coach.awaited = None;
        }
        match (&mut self.coach.activity, finding) {
            (Activity::Holding { position, fault, .. }, Finding::Judged(judged)) => {
                let warning =
                    message!("{fault}. Choose another point, or this one again to insist.")
                        .with_message("fault", Fault::of(position, &judged).sentence());
                *fault = Some(judged);
                self.effects.push(Effect::Refused(warning));
            }
            // Also if the check has failed: it must never keep a player from moving.
            (&mut Activity::Holding { point, .. }, _) => self.play(Move::Place(point)),
            (Activity::Analysing(analysing), Finding::Lines { analysis, .. }) => {
                analysing.analysis = analysis;
            }
            (_, Finding::Nothing) => {
                self.dismiss_coach();
                self.effects.push(Effect::Refused(message!("The coach’s search failed")));
            }
            (_, finding) => self.take_review_finding(finding),
        }
    }

    fn take_up(&mut self, activity: Activity) {
        self.coach.activity = activity;
        self.consult(None);
    }

    fn consult(&mut self, job: Option<Job>) {
        let job = job.map(|job| (self.last_ticket.renew(), job));
        let was_busy = self.is_coach_busy();
        self.coach.awaited = job.as_ref().map(|&(ticket, _)| ticket);
        if was_busy || job.is_some() {
            self.effects.push(Effect::Consult(job));
        }
    }
}

#[cfg(test)]
mod tests;
