//! The computer's move, found on a worker.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Instant,
};

use wuzi_core::{
    engine::{self, Progress},
    rules::Move,
    session::{Thought, Ticket},
};

use super::worker::Worker;

pub enum Report {
    Progress(Progress),
    /// `None` if the search panicked.
    Done(Option<Move>),
}

/// `deliver` is called from an idle task on the main loop.
pub fn start(thought: Thought, deliver: fn(Ticket, Report)) -> Worker {
    let ticket = thought.ticket;
    Worker::start(
        move |stop, report| think(&thought, stop, report),
        Report::Done(None),
        move |report| deliver(ticket, report),
    )
}

fn think(thought: &Thought, stop: &AtomicBool, report: &mut dyn FnMut(Report)) -> Report {
    let started = Instant::now();
    let report = &mut |progress| report(Report::Progress(progress));
    let chosen = engine::choose_move(&thought.request, stop, report);
    while let Some(rest) = thought.least_time.checked_sub(started.elapsed())
        && !stop.load(Ordering::Relaxed)
    {
        thread::park_timeout(rest);
    }
    Report::Done(Some(chosen))
}
