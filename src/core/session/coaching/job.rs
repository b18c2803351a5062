//! The searches that the coach asks a worker for.

use std::{sync::atomic::AtomicBool, time::Duration};

use crate::{
    coach::{
        analysis::{Findings, Inquiry},
        loses_by_force,
        review::{self, Effort},
    },
    game::{Course, Judgement},
    rules::{Point, Position},
};

const TIME_PER_MOVE: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    Analyse(Inquiry),
    Review {
        end: Position,
        course: Course,
    },
    Check {
        position: Position,
        point: Point,
    },
    /// Looks whether a hinted move loses all the same.
    Foresee {
        position: Position,
        point: Point,
    },
    Retry {
        position: Position,
        original: Judgement,
        point: Point,
    },
}

#[derive(Clone, Debug)]
pub enum Finding {
    Lines {
        findings: Findings,
        is_last: bool,
    },
    /// With the share of the work that is done.
    Reviewing(Vec<Judgement>, f64),
    Reviewed(Vec<Judgement>),
    Judged(Judgement),
    /// A hinted move does not save the game.
    Lost,
    /// A checked move is sound, or a search has failed.
    Nothing,
}

impl Finding {
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing)
    }

    pub fn is_last(&self) -> bool {
        !matches!(self, Self::Lines { is_last: false, .. } | Self::Reviewing(..))
    }
}

impl Job {
    pub fn run(&self, stop: &AtomicBool, report: &mut dyn FnMut(Finding)) -> Finding {
        let found = match self {
            Self::Analyse(inquiry) => {
                let report = &mut |findings| report(Finding::Lines { findings, is_last: false });
                Some(Finding::Lines { findings: inquiry.run(stop, report), is_last: true })
            }
            Self::Review { end, course } => {
                let report = &mut |so_far, done| report(Finding::Reviewing(so_far, done));
                review::review_game(end, course, Effort::Time(TIME_PER_MOVE), stop, report)
                    .map(Finding::Reviewed)
            }
            Self::Check { position, point } => {
                review::warning(position, *point, stop).map(Finding::Judged)
            }
            Self::Foresee { position, point } => {
                loses_by_force(position, *point, stop).then_some(Finding::Lost)
            }
            Self::Retry { position, original, point } => {
                review::retry(position, original, *point, stop).map(Finding::Judged)
            }
        };
        found.unwrap_or(Finding::Nothing)
    }
}
