//! Other Gomocup engines in the window: choosing them, asking them, and showing what they say.

use std::{
    mem,
    sync::{Arc, Mutex, PoisonError, atomic::AtomicBool},
    thread,
    time::{Duration, Instant},
};

use wuzi_core::{
    engine::{Answer, Task},
    game::{Seat, Step},
    message,
    message::{Message, excerpt, printable},
    opponents::{ExternalEngine, Failure, Venue},
    protocol::Listener,
    session::Thought,
};

use crate::app::settings::Settings;

/// Messages reach the window in batches, so that a talkative engine cannot slow it down.
const BATCH_TIME: Duration = Duration::from_millis(100);

/// The engines that are running for the game in the window, by seat, each with its path.
#[derive(Default)]
pub struct ExternalEngines([Option<(String, Arc<Mutex<ExternalEngine>>)>; 2]);

/// Gets an engine's name and its messages, on the main loop.
pub type Hear = fn(&str, Vec<Message>);

impl ExternalEngines {
    /// What asks the engine of this name, which is to be run on a worker.
    pub fn asker(
        &mut self,
        settings: &Settings,
        (seat, name): (Seat, String),
        hear: Hear,
    ) -> impl FnOnce(&Thought, &AtomicBool) -> Result<Answer, Failure> + Send + use<> {
        let visitor = settings.engine_path(&name).map(|path| {
            // The file may have moved, and been added again.
            let known = self.0[seat as usize].take().filter(|(known, _)| *known == path);
            let invite = || {
                (
                    path.clone(),
                    Arc::new(Mutex::new(ExternalEngine::new(path.into(), Venue::Window))),
                )
            };
            self.0[seat as usize].insert(known.unwrap_or_else(invite)).1.clone()
        });
        move |thought, stop| {
            let visitor = visitor.ok_or_else(|| {
                Failure::CannotStart(message!(
                    "Add the engine “{name}” in Preferences, and then resume",
                    name = printable(&excerpt(&name))
                ))
            })?;
            let asked = Instant::now();
            // This waits for a worker that has just been stopped.
            let mut visitor = visitor.lock().unwrap_or_else(PoisonError::into_inner);
            let listener = &mut Listener { stop, hear: &mut in_batches(name, hear) };
            let mut request = thought.request.clone();
            if thought.task == Task::Take(Step::Move) {
                visitor.get_ready(&request.position, listener)?;
                // A clock has been running while the engine started.
                request.time_limit = request
                    .time_limit
                    .map(|limit| limit.saturating_sub(asked.elapsed()).max(limit / 10));
            }
            visitor.answer(thought.task, &request, listener)
        }
    }

    /// An engine gets a moment to exit, which the window does not wait for.
    pub fn dismiss(&mut self) {
        if self.0.iter().any(Option::is_some) {
            let leaving = mem::take(self);
            thread::spawn(move || drop(leaving));
        }
    }
}

fn in_batches(name: String, hear: Hear) -> impl FnMut(Message) {
    let batch = Arc::new(Mutex::new(Vec::new()));
    move |message| {
        let mut waiting = batch.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.push(message);
        if waiting.len() == 1 {
            let (name, batch) = (name.clone(), batch.clone());
            glib::timeout_add_once(BATCH_TIME, move || {
                let messages =
                    mem::take(&mut *batch.lock().unwrap_or_else(PoisonError::into_inner));
                hear(&name, messages);
            });
        }
    }
}
