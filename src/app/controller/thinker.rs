//! The computer's move, found on a worker, and Sage's thinking between its moves.

use std::{
    mem,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Instant,
};

use wuzi_core::{
    engine::{self, Answer, Memory},
    opponents::Failure,
    rules::Position,
    session::{Command, Thought},
};

use super::{Request, queue::Sender, worker::Worker};

/// Answers in place of Wuzi's own engine.
pub type Asker = Box<dyn FnOnce(&Thought, &AtomicBool) -> Result<Answer, Failure> + Send>;

#[derive(Default)]
pub struct Thinker {
    memory: Memory,
    thinking: Option<Worker>,
    pondering: Option<(Position, Worker)>,
}

impl Thinker {
    pub fn think(&mut self, thought: Thought, asker: Option<Asker>, sender: Sender<Request>) {
        self.pondering = None;
        let (ticket, memory) = (thought.ticket, self.memory.clone());
        let reply = move |answer| Command::Reply { ticket, answer }.into();
        self.thinking = Some(Worker::start(sender, reply(None), move |stop, report| {
            let started = Instant::now();
            let report = &mut |progress| report(Request::Searched(ticket, progress));
            let answer = match asker {
                Some(ask) => ask(&thought, stop),
                None => Ok(engine::answer(&thought.task, &thought.request, &memory, stop, report)),
            };
            while let Some(rest) = thought.least_time.checked_sub(started.elapsed())
                && !stop.load(Ordering::Relaxed)
            {
                thread::park_timeout(rest);
            }
            reply(Some(answer))
        }));
    }

    pub fn hurry(&self) {
        self.thinking.iter().for_each(Worker::stop);
    }

    pub fn cancel(&mut self) {
        self.thinking = None;
    }

    /// Starts on this position unless it already has, or stops if there is none.
    pub fn ponder(&mut self, position: Option<&Position>) {
        if self.pondering.as_ref().map(|(known, _)| known) != position {
            self.pondering = position.map(|position| {
                let (memory, own) = (self.memory.clone(), position.clone());
                (position.clone(), Worker::unheard(move |stop| memory.ponder(&own, stop)))
            });
        }
    }

    /// Giving a large table back takes milliseconds, which the window does not wait for.
    pub fn forget(&mut self) {
        let memory = mem::take(&mut self.memory);
        gio::spawn_blocking(move || drop(memory));
    }
}
