//! The database, from the window's side. All work on it is done on a worker, and nothing opens it
//! until a page or a panel asks.

use std::{
    cell::{Cell, OnceCell, RefCell},
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use gettextrs::gettext;
use glib::{prelude::*, subclass::prelude::*};
use wuzi_core::{
    formats::Assumed,
    library::database::{self, Database, ImportProgress, Imported, Listed, Location},
    message,
    message::Message,
    players::Roster,
};

use super::{Request, queue::Sender};
use crate::app::platform::language::translate;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Librarian)]
    pub struct Librarian {
        /// Whether a collection is being imported, exported or removed.
        #[property(get, set)]
        pub(super) busy: Cell<bool>,
        #[property(get, set)]
        pub(super) cancellable: Cell<bool>,
        #[property(get, set)]
        pub(super) fraction: Cell<f64>,
        #[property(get, set)]
        pub(super) status: RefCell<String>,
        pub(super) ties: OnceCell<(Location, Sender<Request>)>,
        pub(super) stop: Arc<AtomicBool>,
        /// The same trouble comes with every query, and is told once.
        pub(super) told: RefCell<Option<Message>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Librarian {
        const NAME: &str = "WuziLibrarian";
        type Type = super::Librarian;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Librarian {}
}

glib::wrapper! {
    pub struct Librarian(ObjectSubclass<imp::Librarian>);
}

type Tell<'a> = &'a mut dyn FnMut(Message);

impl Librarian {
    pub(super) fn new(location: Location, sender: Sender<Request>) -> Self {
        let librarian: Self = glib::Object::new();
        librarian.imp().ties.get_or_init(|| (location, sender));
        librarian
    }

    /// With `is_fresh`, the player's own files are looked at first. `None` after a failure, of which
    /// the player has been told.
    pub async fn ask<T: Send + 'static>(
        &self,
        is_fresh: bool,
        work: impl FnMut(&Database) -> database::Result<T> + Send + 'static,
    ) -> Option<T> {
        let answer = self.on_worker(move |location, tell| match is_fresh {
            true => location.read(tell, work),
            false => location.glance(tell, work),
        });
        answer.await.map_err(|cause| self.tell(cause)).ok()
    }

    /// Calls `act` whenever the collections may have changed, for as long as `owner` lives.
    pub fn on_change<W: IsA<glib::Object>>(&self, owner: &W, act: impl Fn(&W) + 'static) {
        let weak = owner.downgrade();
        let handler = self.connect_busy_notify(move |librarian| {
            weak.upgrade().filter(|_| !librarian.busy()).inspect(&act);
        });
        let librarian = self.clone();
        owner.add_weak_ref_notify_local(move || librarian.disconnect(handler));
    }

    /// `None` if it was cancelled.
    pub async fn import(
        &self,
        paths: Vec<PathBuf>,
        name: String,
        assumed: Assumed,
    ) -> Option<Result<Imported, Message>> {
        let (stop, (sender, news)) = (self.imp().stop.clone(), async_channel::unbounded());
        stop.store(false, Relaxed);
        let mut reported = Instant::now();
        let mut report = move |progress| {
            if progress == ImportProgress::Indexing || reported.elapsed() >= PROGRESS_INTERVAL {
                reported = Instant::now();
                sender.try_send(progress).ok();
            }
        };
        let librarian = self.clone();
        glib::spawn_future_local(async move {
            while let Ok(progress) = news.recv().await {
                librarian.show(progress);
            }
        });
        self.set_cancellable(true);
        let import =
            move |it: &mut Database| it.import((&paths, &name), assumed, &stop, &mut report);
        let imported = self.change(&gettext("Importing…"), import).await;
        self.set_cancellable(false);
        Some(imported).filter(|it| it.is_ok() || !self.imp().stop.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.imp().stop.store(true, Relaxed);
    }

    /// One change is made at a time.
    pub async fn change<T: Send + 'static>(
        &self,
        status: &str,
        work: impl FnMut(&mut Database) -> database::Result<T> + Send + 'static,
    ) -> Result<T, Message> {
        if self.busy() {
            return Err(message!("Another program is writing to the database"));
        }
        self.set_status(status);
        self.set_fraction(0.0);
        self.set_busy(true);
        let done = self.on_worker(move |location, tell| location.with(tell, work)).await;
        self.set_busy(false);
        done
    }

    fn show(&self, progress: ImportProgress) {
        let (status, fraction) = match progress {
            ImportProgress::Reading(games, share) => {
                (message!("Games read: {count}", count = games), share)
            }
            ImportProgress::Indexing => (message!("Indexing the positions…"), 1.0),
        };
        self.set_status(translate(&status));
        self.set_fraction(fraction);
    }

    async fn on_worker<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Location, Tell) -> Result<T, Message> + Send + 'static,
    ) -> Result<T, Message> {
        let location = self.ties().0.clone();
        let done = gio::spawn_blocking(move || {
            let mut troubles = Vec::new();
            (work(&location, &mut |trouble| troubles.push(trouble)), troubles)
        });
        let (done, troubles) = done.await.map_err(|_| message!("The database gave no answer"))?;
        if troubles.is_empty() && done.is_ok() {
            self.imp().told.take();
        }
        troubles.into_iter().for_each(|trouble| self.tell(trouble));
        done
    }

    fn tell(&self, trouble: Message) {
        if self.imp().told.replace(Some(trouble.clone())).as_ref() != Some(&trouble) {
            self.ties().1.send(Request::Report(message!("Could Not Read the Database"), trouble));
        }
    }

    fn ties(&self) -> &(Location, Sender<Request>) {
        self.imp().ties.get().expect("it is made by Librarian::new")
    }
}

/// Whoever played an imported game, it was not one of the players here.
pub fn with_present_names(mut listed: Listed, roster: &Roster) -> Listed {
    let own = listed.game.iter_mut().filter(|_| listed.file.is_some());
    own.flat_map(|game| &mut game.seats.players).for_each(|player| roster.update_name(player));
    listed
}
