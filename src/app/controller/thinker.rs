//! The computer's move, found on a worker.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Instant,
};

use wuzi_core::{
    engine::{self, Answer, Progress},
    opponents::Failure,
    session::{Thought, Ticket},
};

use super::worker::Worker;

pub enum Report {
    Progress(Progress),
    /// `None` if the search panicked.
    Done(Option<Result<Answer, Failure>>),
}

/// `ask_engine` answers in place of Wuzi's own. `deliver` is called from an idle task on the main
/// loop.
pub fn start(
    thought: Thought,
    ask_engine: Option<
        impl FnOnce(&Thought, &AtomicBool) -> Result<Answer, Failure> + Send + 'static,
    >,
    deliver: fn(Ticket, Report),
) -> Worker {
    let ticket = thought.ticket;
    let think = move |stop: &AtomicBool, report: &mut dyn FnMut(Report)| {
        let started = Instant::now();
        let report = &mut |progress| report(Report::Progress(progress));
        let answer = match ask_engine {
            Some(ask) => ask(&thought, stop),
            None => Ok(engine::answer(thought.task, &thought.request, stop, report)),
        };
        while let Some(rest) = thought.least_time.checked_sub(started.elapsed())
            && !stop.load(Ordering::Relaxed)
        {
            thread::park_timeout(rest);
        }
        Report::Done(Some(answer))
    };
    Worker::start(think, Report::Done(None), move |report| deliver(ticket, report))
}
