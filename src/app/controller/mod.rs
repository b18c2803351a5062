//! All that acts and has no widgets. Widgets send a [`Controller`] requests, read its state, and
//! follow its events.

pub mod archive;
mod bookmarks;
pub mod database;
mod disk;
mod document;
pub mod drill;
mod engines;
pub mod json_store;
mod mistakes;
pub mod online;
pub mod profiles;
mod queue;
mod request;
pub mod source;
mod thinker;
pub mod tournaments;
mod worker;
mod workspace;

use std::{
    cell::Ref,
    rc::Rc,
    time::{Duration, Instant},
};

use database::Librarian;
use disk::Disk;
pub use document::completed;
use engines::ExternalEngines;
use online::Switchboard;
use profiles::Profiles;
use queue::{Handler, Queue, Sender, Timer};
pub use request::{Event, Next, Request};
use thinker::Thinker;
use tournaments::Organiser;
use worker::Worker;
pub use workspace::{Trouble, Workspace, date, display_name};
use wuzi_core::{
    library::database::Location,
    session::{
        Command, Effect, Session, Thought,
        coaching::{Ask, Finding, Job},
    },
    ticket::Ticket,
};

use super::{config::PACKAGE, settings::Settings};

/// A comment is stored when the typing has paused for this long.
const TYPING_PAUSE: Duration = Duration::from_millis(600);

#[derive(Clone)]
pub struct Controller(Rc<Queue<Runner>>);

impl Controller {
    pub fn start(settings: Settings) -> (Self, Vec<Trouble>) {
        let folder = glib::user_data_dir().join(PACKAGE);
        let (workspace, troubles) =
            Workspace::open(Disk::default(), &folder, rand::random(), Instant::now());
        let tournaments = workspace.document().tournaments().clone();
        let runner = |sender: Sender<_>| Runner {
            organiser: Organiser::new(tournaments, settings.clone(), sender.clone()),
            librarian: Librarian::new(Location::in_data_folder(&folder), sender.clone()),
            switchboard: Switchboard::new(
                Disk::default(),
                &folder,
                settings.clone(),
                sender.clone(),
            ),
            workspace,
            engines: ExternalEngines::new(settings),
            sender,
            thinker: Thinker::default(),
            coach: None,
            tick: None,
            typing: None,
        };
        (Self(Queue::start(runner)), troubles)
    }

    pub fn send(&self, request: impl Into<Request>) {
        self.0.send(request);
    }

    pub fn connect(&self, listener: impl Fn(&[Event]) + 'static) {
        self.0.connect(listener);
    }

    pub fn connect_weak<T: 'static>(&self, owner: &Rc<T>, listener: fn(&Rc<T>, &[Event])) {
        self.0.connect_weak(owner, listener);
    }

    pub fn organiser(&self) -> Ref<'_, Organiser> {
        Ref::map(self.0.state(), |runner| &runner.organiser)
    }

    pub fn switchboard(&self) -> Ref<'_, Switchboard> {
        Ref::map(self.0.state(), |runner| &runner.switchboard)
    }

    pub fn workspace(&self) -> Ref<'_, Workspace> {
        Ref::map(self.0.state(), |runner| &runner.workspace)
    }

    pub fn session(&self) -> Ref<'_, Session> {
        Ref::map(self.workspace(), Workspace::session)
    }

    pub fn profiles(&self) -> Rc<Profiles> {
        self.workspace().profiles().clone()
    }

    pub fn librarian(&self) -> Librarian {
        self.0.state().librarian.clone()
    }

    /// Stops a running clock until the hold is dropped.
    pub fn hold_clock(&self) -> ClockHold {
        self.send(Request::HoldClock);
        ClockHold(self.0.sender())
    }
}

pub struct ClockHold(Sender<Request>);

impl Drop for ClockHold {
    fn drop(&mut self) {
        self.0.send(Request::ReleaseClock);
    }
}

/// The workspace with what runs beside it: workers, engines and timers. Each ends when dropped.
struct Runner {
    workspace: Workspace,
    engines: ExternalEngines,
    organiser: Organiser,
    librarian: Librarian,
    switchboard: Switchboard,
    sender: Sender<Request>,
    thinker: Thinker,
    coach: Option<Worker>,
    tick: Option<Timer>,
    typing: Option<Timer>,
}

impl Handler for Runner {
    type Request = Request;
    type Event = Event;

    fn handle(&mut self, request: Request) -> Vec<Event> {
        let link = self.workspace.session().play().link();
        let (mut events, requests) = match request {
            Request::Errand(errand) => (vec![Event::Online], self.switchboard.obey(errand)),
            Request::Network(news) => (vec![Event::Online], self.switchboard.hear(news, link)),
            request => (Vec::new(), vec![request]),
        };
        events.extend(requests.into_iter().flat_map(|request| self.work(request)));
        self.switchboard.follow(self.workspace.session().play().link(), &events);
        if events.iter().any(|event| matches!(event, Event::Closed)) {
            self.switchboard.shut_down();
        }
        events
    }
}

impl Runner {
    fn work(&mut self, request: Request) -> Vec<Event> {
        match request {
            Request::Notify(news) => return vec![Event::Notice(news)],
            Request::Heard(engine, messages) => return vec![Event::Heard(engine, messages)],
            Request::Organise(order) => return Vec::from_iter(self.organiser.obey(order)),
            Request::Report(heading, cause) => return vec![Event::Failed { heading, cause }],
            Request::Searched(ticket, progress) => {
                let is_awaited = self.workspace.session().play().awaited() == Some(ticket);
                return Vec::from_iter(is_awaited.then_some(Event::Searched(progress)));
            }
            Request::Session(Command::Comment(..)) => {
                self.typing = Some(self.sender.send_after(TYPING_PAUSE, Request::Store));
            }
            _ => {}
        }
        let events = self.workspace.handle(request, Instant::now());
        // Before any engine of the next game is started.
        let ends_game =
            |event: &Event| matches!(event, Event::Began { .. } | Event::Session(Effect::Ended(_)));
        if events.iter().any(ends_game) {
            self.engines.dismiss();
            self.thinker.forget();
        }
        for event in &events {
            match event {
                Event::Session(Effect::Think(thought)) => self.think(thought.clone()),
                Event::Session(Effect::CancelThinking) => self.thinker.cancel(),
                Event::Session(Effect::Hurry) => self.thinker.hurry(),
                Event::Session(Effect::Consult(job)) => self.consult(job.clone()),
                _ => {}
            }
        }
        self.thinker.ponder(self.workspace.session().to_ponder());
        self.schedule_tick();
        events
    }

    fn think(&mut self, thought: Thought) {
        let asker = self.engines.asker(&thought, self.sender.clone());
        self.thinker.think(thought, asker, self.sender.clone());
    }

    fn consult(&mut self, job: Option<(Ticket, Job)>) {
        self.coach = job.map(|(ticket, job)| {
            let found = move |finding| Command::Coach(Ask::Found { ticket, finding }).into();
            Worker::start(self.sender.clone(), found(Finding::Nothing), move |stop, report| {
                found(job.run(stop, &mut |finding| report(found(finding))))
            })
        });
    }

    /// Wakes when the running clock next shows another second, each second while there is a friend
    /// to wait for, and never otherwise.
    fn schedule_tick(&mut self) {
        let play = self.workspace.session().play();
        let to_next_face = |left: Duration| match left.is_zero() {
            // A friend's clock stays there until their computer says more.
            true => 1000,
            false => u64::from(left.subsec_millis()) + 1,
        };
        let online = play.link().filter(|link| link.is_waiting(play.game())).map(|_| 1000);
        let delay = play.running_clock().map(to_next_face).or(online).map(Duration::from_millis);
        self.tick = delay.map(|delay| self.sender.send_after(delay, Command::Tick.into()));
    }
}

#[cfg(test)]
mod failure_tests;
#[cfg(test)]
mod keeping_tests;
#[cfg(test)]
mod library_tests;
#[cfg(test)]
pub mod testing;
