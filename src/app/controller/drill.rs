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
}

impl<T: Drill + 'static> DrillRunner<T> {
    pub fn start(store: JsonStore<Progress>, drill: fn(Progress) -> T) -> DrillController<T> {
        let drill = drill(Progress::clone(&store.contents()));
        Queue::start(|sender| Self {
            drill,
            store,
            unsaved: Vec::new(),
            sender,
            search: None,
            pause: None,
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
                DrillEffect::Save(advance) => events.extend(self.save(advance)),
                _ => {}
            }
            events.push(DrillEvent::Effect(effect));
        }
        events
    }
}
