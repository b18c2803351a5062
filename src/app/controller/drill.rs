//! What runs puzzles or lessons: their searches, their pauses and the file of their progress.

use std::{mem, rc::Rc, time::Duration};

use wuzi_core::{
    message::Message,
    practice::{Advance, Drill, DrillCommand, DrillEffect, Progress, Ruling},
};

use super::{
    json_store::JsonStore,
    queue::{Handler, Queue, Sender, Timer},
    worker::Worker,
};

/// Before the opponent's reply, and between the moves of a line that is being shown.
const REPLY_PAUSE: Duration = Duration::from_millis(450);
const SHOWING_PAUSE: Duration = Duration::from_millis(900);

pub type DrillController<T> = Rc<Queue<DrillRunner<T>>>;

type Change<T> = dyn FnOnce(&mut T) -> Vec<DrillEffect> + Send;

/// Puzzles and lessons each have commands of their own, so a request is the change itself.
pub struct DrillRequest<T>(Box<Change<T>>);

impl<T> DrillRequest<T> {
    pub fn new(change: impl FnOnce(&mut T) -> Vec<DrillEffect> + Send + 'static) -> Self {
        Self(Box::new(change))
    }
}

impl<T: Drill> From<DrillCommand> for DrillRequest<T> {
    fn from(command: DrillCommand) -> Self {
        Self::new(|drill| drill.apply(command))
    }
}

pub enum DrillEvent {
    Effect(DrillEffect),
    /// Said once, until a save has worked again.
    NotSaved(Message),
}

pub struct DrillRunner<T> {
    drill: T,
    store: JsonStore<Progress>,
    /// What a failed write has left for the next one.
    unsaved: Vec<Advance>,
    sender: Sender<DrillRequest<T>>,
    search: Option<Worker>,
    pause: Option<Timer>,
    tick: Option<Timer>,
}

impl<T: Drill + 'static> DrillRunner<T> {
    pub fn start(
        store: JsonStore<Progress>,
        drill: impl FnOnce(Progress) -> T,
    ) -> DrillController<T> {
        let drill = drill(Progress::clone(&store.contents()));
        Queue::start(|sender| Self {
            drill,
            store,
            unsaved: Vec::new(),
            sender,
            search: None,
            pause: None,
            tick: None,
        })
    }

    pub fn drill(&self) -> &T {
        &self.drill
    }

    fn save(&mut self, advance: Advance) -> Option<DrillEvent> {
        let mut unsaved = mem::take(&mut self.unsaved);
        unsaved.push(advance);
        let saved = self.store.update(|progress| {
            unsaved.iter().cloned().for_each(|advance| progress.advance(advance));
            Ok(())
        });
        let cause = saved.err()?;
        self.unsaved = unsaved;
        (self.unsaved.len() == 1).then_some(DrillEvent::NotSaved(cause))
    }
}

impl<T: Drill + 'static> Handler for DrillRunner<T> {
    type Request = DrillRequest<T>;
    type Event = DrillEvent;

    fn handle(&mut self, DrillRequest(change): DrillRequest<T>) -> Vec<DrillEvent> {
        let mut events = Vec::new();
        for effect in change(&mut self.drill) {
            match effect.clone() {
                DrillEffect::Ask(ticket, question) => {
                    let ruled = move |ruling| DrillCommand::Ruled(ticket, ruling).into();
                    let answer = move |_: &_, _: &mut dyn FnMut(_)| ruled(question.answer());
                    self.search =
                        Some(Worker::start(self.sender.clone(), ruled(Ruling::UNPROVED), answer));
                }
                DrillEffect::Pause(ticket) => {
                    let is_showing = self.drill.attempt().can_walk();
                    let pause = if is_showing { SHOWING_PAUSE } else { REPLY_PAUSE };
                    self.pause =
                        Some(self.sender.send_after(pause, DrillCommand::PauseOver(ticket).into()));
                }
                DrillEffect::Tick => {
                    self.tick = Some(
                        self.sender.send_after(Duration::from_secs(1), DrillRequest::new(T::tick)),
                    )
                }
                DrillEffect::Save(advance) => events.extend(self.save(advance)),
                _ => {}
            }
            events.push(DrillEvent::Effect(effect));
        }
        events
    }
}

#[cfg(test)]
mod tests {
    use std::{cell::Cell, io};

    use wuzi_core::practice::puzzles::{DailyRun, Day};

    use super::{super::disk::Disk, *};

    #[test]
    fn what_a_full_disk_refused_is_told_once_and_written_with_the_next_advance() {
        let folder = tempfile::tempdir().unwrap();
        let (path, is_full) = (folder.path().join("progress.json"), Rc::new(Cell::new(true)));
        let gate = is_full.clone();
        let disk =
            Disk::gated(
                move |_| if gate.get() { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) },
            );
        let context = glib::MainContext::new();
        let run = || {
            let store = JsonStore::open(disk, path.clone()).0;
            let controller = DrillRunner::start(store, |progress| DailyRun::new(progress, Day(9)));
            let told = Rc::new(Cell::new(0));
            let tally = told.clone();
            controller.connect(move |events| {
                let failures = events.iter().filter(|it| matches!(it, DrillEvent::NotSaved(_)));
                tally.set(tally.get() + failures.count());
            });
            let save = |advance| {
                controller.send(DrillRequest::new(|_| vec![DrillEffect::Save(advance)]));
                while context.iteration(false) {}
            };
            save(Advance::SolvedDaily(Day(9)));
            save(Advance::Scored(7));
            is_full.set(false);
            save(Advance::Learned("five"));
            told.get()
        };
        assert_eq!(context.with_thread_default(run).unwrap(), 1);
        let saved = JsonStore::<Progress>::open(Disk::default(), path).0.contents();
        assert_eq!((saved.daily.days(Day(9)), saved.best_run, saved.lessons.len()), (1, 7, 1));
    }
}
