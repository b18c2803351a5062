//! The external engines of the game in the window: starting, asking and ending them.

use std::{
    mem,
    sync::{Arc, Mutex, PoisonError},
    thread,
    time::{Duration, Instant},
};

use wuzi_core::{
    engine::Task,
    game::Step,
    message::Message,
    opponents::{ExternalEngine, Failure, Venue},
    protocol::Listener,
    session::Thought,
};

use super::{Request, queue::Sender, thinker::Asker};
use crate::app::settings::Settings;

/// Messages reach the window in batches, so that a talkative engine cannot slow it down.
const BATCH_TIME: Duration = Duration::from_millis(100);

pub struct ExternalEngines {
    settings: Settings,
    /// By seat, each with its path.
    running: [Option<(String, Arc<Mutex<ExternalEngine>>)>; 2],
}

impl ExternalEngines {
    pub fn new(settings: Settings) -> Self {
        Self { settings, running: Default::default() }
    }

    /// What asks the thought's engine, if it has one. That is to be run on a worker.
    pub fn asker(&mut self, thought: &Thought, sender: Sender<Request>) -> Option<Asker> {
        let (seat, name) = thought.engine.clone()?;
        let running = &mut self.running[seat as usize];
        let engine = self.settings.engine_to_run(&name).map(|path| {
            // The file may have moved, and been added again.
            running.take_if(|(known, _)| *known != path);
            let start = || ExternalEngine::new(path.clone().into(), Venue::Window, thought.opening);
            running.get_or_insert_with(|| (path.clone(), Arc::new(Mutex::new(start())))).1.clone()
        });
        Some(Box::new(move |thought, stop| {
            let engine = engine.map_err(Failure::CannotStart)?;
            let asked = Instant::now();
            // This waits for a worker that has just been stopped.
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            let listener = &mut Listener { stop, hear: &mut in_batches(name, sender) };
            let mut request = thought.request.clone();
            let mut clock = thought.clock;
            if thought.task == Task::Take(Step::Move) {
                engine.get_ready(&request.position, listener)?;
                // A clock has been running while the engine started.
                request.time_limit = request
                    .time_limit
                    .map(|limit| limit.saturating_sub(asked.elapsed()).max(limit / 10));
                clock.iter_mut().for_each(|it| it.left = it.left.saturating_sub(asked.elapsed()));
            }
            engine.set_clock(clock);
            engine.answer(&thought.task, &request, listener)
        }))
    }

    /// An engine gets a moment to exit, which the window does not wait for.
    pub fn dismiss(&mut self) {
        if self.running.iter().any(Option::is_some) {
            let leaving = mem::take(&mut self.running);
            thread::spawn(move || drop(leaving));
        }
    }
}

fn in_batches(name: String, sender: Sender<Request>) -> impl FnMut(Message) {
    let batch = Arc::new(Mutex::new(Vec::new()));
    move |message| {
        let mut waiting = batch.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.push(message);
        if waiting.len() == 1 {
            let (name, batch, sender) = (name.clone(), batch.clone(), sender.clone());
            glib::timeout_add_once(BATCH_TIME, move || {
                let messages =
                    mem::take(&mut *batch.lock().unwrap_or_else(PoisonError::into_inner));
                sender.send(Request::Heard(name, messages));
            });
        }
    }
}
