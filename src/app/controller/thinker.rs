//! The computer's move, found on a worker.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Instant,
};

use wuzi_core::{
    engine::{self, Answer},
    opponents::Failure,
    session::{Command, Thought},
};

use super::{Request, queue::Sender, worker::Worker};

/// Answers in place of Wuzi's own engine.
pub type Asker = Box<dyn FnOnce(&Thought, &AtomicBool) -> Result<Answer, Failure> + Send>;

pub fn start(thought: Thought, asker: Option<Asker>, sender: Sender<Request>) -> Worker {
    let ticket = thought.ticket;
    let reply = move |answer| Command::Reply { ticket, answer }.into();
    Worker::start(sender, reply(None), move |stop, report| {
        let started = Instant::now();
        let report = &mut |progress| report(Request::Searched(ticket, progress));
        let answer = match asker {
            Some(ask) => ask(&thought, stop),
            None => Ok(engine::answer(&thought.task, &thought.request, stop, report)),
        };
        while let Some(rest) = thought.least_time.checked_sub(started.elapsed())
            && !stop.load(Ordering::Relaxed)
        {
            thread::park_timeout(rest);
        }
        reply(Some(answer))
    })
}
