//! The manager, as the engine knows it while it answers one command.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub struct Manager<'a> {
    pub interrupt: &'a Interrupt,
    /// Gets lines to print at once.
    pub hear: &'a mut dyn FnMut(Vec<String>),
}

impl Manager<'_> {
    pub fn unless_overtaken(&self, lines: Vec<String>) -> Vec<String> {
        if self.interrupt.is_overtaken() { Vec::new() } else { lines }
    }
}

/// What the manager has said since the command.
#[derive(Default)]
pub struct Interrupt {
    pub stop: AtomicBool,
    is_overtaken: AtomicBool,
}

impl Interrupt {
    pub fn stop(&self) {
        self.stop.store(true, SeqCst);
    }

    /// Stops the search in favour of a later one.
    pub fn overtake(&self) {
        self.is_overtaken.store(true, SeqCst);
        self.stop();
    }

    pub fn is_overtaken(&self) -> bool {
        self.is_overtaken.load(SeqCst)
    }
}
