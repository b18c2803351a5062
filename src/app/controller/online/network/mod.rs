//! The connections to other computers, which iroh makes on a thread of their own. Nothing else in
//! Wuzi touches the network.

mod connection;
mod endpoint;
mod hub;
mod nearby;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
    time::SystemTime,
};

pub use endpoint::Relays;
use tokio::sync::mpsc;
use wuzi_core::{
    message::Message,
    online::{Address, GameOffer, Key, Objection, Packet},
};

use super::identity::Identity;

/// What the network is to keep up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// These are called until they answer, and again when the connection is lost.
    pub calls: Vec<Address>,
    /// These have called, and may stay. Anybody else is soon hung up on.
    pub callers: Vec<Key>,
    pub looks_nearby: bool,
    pub listing: Option<GameOffer>,
}

#[derive(Clone, Debug)]
pub enum News {
    /// Where this computer is to be found. It first comes once a relay has had time to answer.
    Reachable(Address),
    /// Also when another connection to the same computer takes over.
    Connected(Address),
    Routed {
        key: Key,
        is_relayed: bool,
    },
    Disconnected(Key),
    Heard(Key, Box<Packet>, SystemTime),
    /// The other side has been told, and is not listened to any more.
    Objected(Key, Objection),
    /// With no offer if its listing has gone.
    Nearby(Address, Option<GameOffer>),
    Failed(Message),
}

enum Task {
    Follow(Plan),
    Send(Key, Packet),
}

type Tell = Arc<dyn Fn(News) + Send + Sync>;

pub struct Network {
    tasks: mpsc::UnboundedSender<Task>,
    plan: Plan,
    is_heeded: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

/// A network that is sending its last packets, which takes a second at most.
pub struct Closing(JoinHandle<()>);

impl Network {
    /// It waits for the last one, which has the same key and port.
    pub fn start(
        identity: Identity,
        relays: Relays,
        last: Option<Closing>,
        tell: impl Fn(News) + Send + Sync + 'static,
    ) -> Self {
        let (tasks, inbox) = mpsc::unbounded_channel();
        let is_heeded = Arc::new(AtomicBool::new(true));
        let heeded = is_heeded.clone();
        let tell: Tell = Arc::new(move |news| {
            if heeded.load(Ordering::Relaxed) {
                tell(news);
            }
        });
        let thread = thread::spawn(move || {
            last.into_iter().for_each(Closing::wait);
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let served = runtime.map_err(Message::verbatim).and_then(|runtime| {
                let served = runtime.block_on(hub::serve(identity, relays, inbox, tell.clone()));
                runtime.shutdown_background();
                served
            });
            served.unwrap_or_else(|cause| tell(News::Failed(cause)));
        });
        Self { tasks, plan: Plan::default(), is_heeded, thread }
    }

    pub fn follow(&mut self, plan: Plan) {
        if plan != self.plan {
            self.plan = plan.clone();
            self.tasks.send(Task::Follow(plan)).ok();
        }
    }

    /// It is lost if there is no connection. Whoever sends says it all again on the next.
    pub fn send(&self, key: Key, packet: Packet) {
        self.tasks.send(Task::Send(key, packet)).ok();
    }

    pub fn close(self) -> Closing {
        self.is_heeded.store(false, Ordering::Relaxed);
        Closing(self.thread)
    }
}

impl Closing {
    pub fn wait(self) {
        self.0.join().ok();
    }
}
