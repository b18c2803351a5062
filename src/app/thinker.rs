//! Runs the computer's search on a worker thread, and hands what it finds to the main loop.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, Thread},
    time::{Duration, Instant},
};

use wuzi_core::{
    engine::{self, Progress},
    rules::Move,
    session::{Thought, Ticket},
};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub enum Report {
    Progress(Progress),
    /// `None` if the search panicked.
    Done(Option<Move>),
}

/// A search under way. Dropping it stops the search, without waiting for it.
pub struct Thinker {
    stop: Arc<AtomicBool>,
    worker: Thread,
}

impl Thinker {
    /// `deliver` is called from an idle task on the main loop.
    pub fn start(thought: Thought, deliver: fn(Ticket, Report)) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let ticket = thought.ticket;
        let send = move |report| {
            glib::idle_add_once(move || deliver(ticket, report));
        };
        let worker = thread::spawn({
            let stop = stop.clone();
            move || think(&thought, &stop, send)
        });
        Self { stop, worker: worker.thread().clone() }
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.worker.unpark();
    }
}

fn think(thought: &Thought, stop: &AtomicBool, send: impl Fn(Report)) {
    let started = Instant::now();
    let mut reported = started;
    let mut report = |progress| {
        if reported.elapsed() >= PROGRESS_INTERVAL {
            reported = Instant::now();
            send(Report::Progress(progress));
        }
    };
    let search = || engine::choose_move(&thought.request, stop, &mut report);
    let chosen = panic::catch_unwind(AssertUnwindSafe(search)).ok();
    while let Some(rest) = thought.least_time.checked_sub(started.elapsed())
        && !stop.load(Ordering::Relaxed)
    {
        thread::park_timeout(rest);
    }
    send(Report::Done(chosen));
}
