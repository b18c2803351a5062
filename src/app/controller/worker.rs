//! Runs a search on a thread of its own, and hands what it finds to the main loop.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, Thread},
    time::{Duration, Instant},
};

use super::queue::Sender;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// A search under way. Dropping it stops the search, without waiting for it.
pub struct Worker {
    stop: Arc<AtomicBool>,
    thread: Thread,
}

impl Worker {
    /// The queue gets its requests from an idle task on the main loop: the progress that `work`
    /// reports, at most ten times a second, and then its result, or `failure` if it panics.
    pub fn start<R: Send + 'static>(
        sender: Sender<R>,
        failure: R,
        work: impl FnOnce(&AtomicBool, &mut dyn FnMut(R)) -> R + Send + 'static,
    ) -> Self {
        let send = move |found: R| {
            let sender = sender.clone();
            glib::idle_add_once(move || sender.send(found));
        };
        Self::unheard(move |stop| {
            let mut reported = Instant::now();
            let mut report = |progress| {
                if reported.elapsed() >= PROGRESS_INTERVAL {
                    reported = Instant::now();
                    send(progress);
                }
            };
            let found = panic::catch_unwind(AssertUnwindSafe(|| work(stop, &mut report)));
            send(found.unwrap_or(failure));
        })
    }

    /// For work that has nothing to tell the main loop.
    pub fn unheard(work: impl FnOnce(&AtomicBool) + Send + 'static) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let own = stop.clone();
        Self { stop, thread: thread::spawn(move || work(&own)).thread().clone() }
    }

    /// Ends the search with what it has found.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
        self.thread.unpark();
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}
