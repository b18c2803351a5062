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

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// A search under way. Dropping it stops the search, without waiting for it.
pub struct Worker {
    stop: Arc<AtomicBool>,
    thread: Thread,
}

impl Worker {
    /// `deliver` is called from an idle task on the main loop: with the progress that `work`
    /// reports, at most ten times a second, and then with its result, or `failure` if it panics.
    pub fn start<T: Send + 'static>(
        work: impl FnOnce(&AtomicBool, &mut dyn FnMut(T)) -> T + Send + 'static,
        failure: T,
        deliver: impl Fn(T) + Clone + Send + 'static,
    ) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let send = move |found| {
            let deliver = deliver.clone();
            glib::idle_add_once(move || deliver(found));
        };
        let handle = thread::spawn({
            let stop = stop.clone();
            move || {
                let mut reported = Instant::now();
                let mut report = |progress| {
                    if reported.elapsed() >= PROGRESS_INTERVAL {
                        reported = Instant::now();
                        send(progress);
                    }
                };
                let found = panic::catch_unwind(AssertUnwindSafe(|| work(&stop, &mut report)));
                send(found.unwrap_or(failure));
            }
        });
        Self { stop, thread: handle.thread().clone() }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.thread.unpark();
    }
}
