//! The session and its document, kept in step: each change is stored before anybody is told of it,
//! and no game is replaced until it is safe. There are no threads or timers here.

mod files;
mod leaving;

use std::{mem, path::Path, rc::Rc, time::Instant};

pub use files::display_name;
use wuzi_core::{
    message,
    message::Message,
    players::RatingChange,
    session::{Arrival, Command, Effect, Session, WithFriend, coaching::Ask},
};

use super::{
    Event, Next, Request,
    disk::Disk,
    document::{Document, Origin},
    mistakes::UnsavedMistakes,
    profiles::Profiles,
};

pub struct Workspace {
    session: Session,
    document: Document,
    profiles: Rc<Profiles>,
    /// Counts the games that were started, opened or continued.
    serial: u64,
    before_set_up: Option<(Arrival, Origin)>,
    /// Whether the game has changed since the document was last asked to store it.
    has_changed: bool,
    /// Whether that failed, which the player has then been told.
    is_failing: bool,
    clock_holds: usize,
    /// Whether it is one of those that has paused the game.
    is_held: bool,
    rating_changes: Option<Vec<RatingChange>>,
    mistakes: UnsavedMistakes,
    now: Instant,
    events: Vec<Event>,
}

/// A heading, and what was wrong with one of Wuzi's own files.
pub type Trouble = (Message, Message);

impl Workspace {
    /// A game that the last run left is in the session, paused.
    pub fn open(disk: Disk, folder: &Path, seed: u64, now: Instant) -> (Self, Vec<Trouble>) {
        let (profiles, players_trouble) = Profiles::open(disk.clone(), folder.to_owned());
        let profiles = Rc::new(profiles);
        let (document, recovered) = Document::open(disk, folder, profiles.clone());
        let mut workspace = Self {
            session: Session::new(seed),
            document,
            profiles,
            serial: 0,
            before_set_up: None,
            has_changed: false,
            is_failing: false,
            clock_holds: 0,
            is_held: false,
            rating_changes: None,
            mistakes: UnsavedMistakes::default(),
            now,
            events: Vec::new(),
        };
        let mut troubles = Vec::new();
        troubles.extend(players_trouble.map(|it| (message!("Could Not Read the Players"), it)));
        match recovered {
            Ok(Some(loaded)) => {
                workspace.take_up(Arrival::Recovered(loaded.game));
                let heading = || message!("Part of the Record Is Damaged");
                troubles.extend(loaded.warnings.into_iter().map(|it| (heading(), it)));
            }
            Ok(None) => {}
            Err(cause) => troubles.push((message!("Could Not Continue the Last Game"), cause)),
        }
        workspace.events.clear();
        (workspace, troubles)
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn profiles(&self) -> &Rc<Profiles> {
        &self.profiles
    }

    /// Tells the present game from the others. It is 0 until the player has picked one.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    pub fn has_game(&self) -> bool {
        self.serial > 0
    }

    /// What the game that has just ended did to the ratings. `None` if it ended at another time.
    pub fn rating_changes(&self) -> Option<&[RatingChange]> {
        self.rating_changes.as_deref()
    }

    pub fn handle(&mut self, request: Request, now: Instant) -> Vec<Event> {
        self.now = now;
        let is_typing = matches!(request, Request::Session(Command::Comment(..)));
        let is_routine = matches!(
            request,
            Request::Session(Command::Tick | Command::Friend(WithFriend::Heard(..)))
        );
        if !matches!(request, Request::Session(_)) {
            // The clock may run out in this very instant, and a file should have it as it stands.
            self.apply(Command::Tick);
        }
        match request {
            Request::Session(command @ Command::Coach(Ask::Review)) => {
                // The game that has just ended may have moved the ratings that a review goes by.
                self.pass_on_roster();
                self.apply(command);
            }
            Request::Session(command) => self.apply(command),
            Request::Leave(next) if self.would_abandon(&next) => {
                self.events.push(Event::WouldAbandon(next))
            }
            Request::Leave(next) | Request::Abandon(next) => self.leave(next, false),
            Request::Discard(next) => self.leave(next, true),
            Request::Continue => self.begin(Vec::new()),
            Request::Save => self.save(),
            Request::SaveAs { path, next } => {
                if self.save_as(path) {
                    next.into_iter().for_each(|next| self.leave(next, true));
                }
            }
            Request::Export { path, bytes, is_whole } => self.export(&path, &bytes, is_whole),
            Request::Describe(details, encoding) => self.describe(*details, encoding),
            Request::Refuse(reason) => self.note(vec![Effect::Refused(reason)]),
            Request::HoldClock => self.clock_holds += 1,
            Request::ReleaseClock => self.clock_holds -= 1,
            Request::Store
            | Request::Searched(..)
            | Request::Heard(..)
            | Request::Organise(_)
            | Request::Errand(_)
            | Request::Network(_)
            | Request::Notify(_)
            | Request::Report(..) => {}
        }
        if self.events.iter().any(|event| event.effect() == Some(&Effect::RematchAgreed)) {
            self.leave(Next::Rematch, false);
        }
        self.follow_clock_holds();
        if is_typing {
            // Neither the disk nor a screen reader should hear of every key.
            self.events.retain(|event| !matches!(event, Event::Session(Effect::Changed)));
        } else {
            self.store();
        }
        let shows = |event: &Event| !matches!(event.effect(), Some(Effect::Tell(_)));
        if !is_routine || self.events.iter().any(shows) {
            self.events.push(Event::Updated);
        }
        mem::take(&mut self.events)
    }

    fn apply(&mut self, command: Command) {
        let effects = self.session.apply(command, self.now);
        self.note(effects);
    }

    fn take_up(&mut self, arrival: Arrival) {
        (self.is_held, self.rating_changes) = (false, None);
        let effects = self.session.take_up(arrival, self.now);
        self.note(effects);
    }

    fn note(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match &effect {
                Effect::Changed => self.has_changed = true,
                // Or a kill, or opening the game again, would give back the whole turn.
                Effect::Tell(_) if self.session.play().times_person() => {
                    self.has_changed = true;
                    self.document.note_edit();
                }
                Effect::Edited => self.document.note_edit(),
                Effect::Erred { profile, mistakes } => {
                    self.mistakes.add(profile.as_deref(), mistakes)
                }
                Effect::Count(finish) => {
                    self.document.note_result(finish.clone(), self.session.game())
                }
                Effect::Told(news) => self.events.push(Event::Notice(news.clone())),
                _ => {}
            }
            self.events.push(Event::Session(effect));
        }
        self.rating_changes.take_if(|_| self.session.game().outcome().is_none());
    }

    fn store(&mut self) {
        if !mem::take(&mut self.has_changed) {
            return;
        }
        if self.document.file_if_adrift(self.session.game()) {
            self.apply(Command::ForgetEdits);
            self.has_changed = false;
            self.events.push(Event::Notice(message!("The whole library is now in My Games")));
        }
        let writes = self.document.store(self.session.game());
        let was_failing = mem::replace(&mut self.is_failing, writes.game.is_err());
        if let (Err(cause), false) = (writes.game, was_failing) {
            self.warn(message!("The game is not being saved: {cause}"), cause);
        }
        let has_just_erred = |event: &Event| matches!(event, Event::Session(Effect::Erred { .. }));
        if let Err(cause) = self.mistakes.save(&self.profiles)
            && self.events.iter().any(has_just_erred)
        {
            self.warn(message!("Your mistakes are not being kept as puzzles: {cause}"), cause);
        }
        // A result that is counted late is no news.
        let has_just_ended = |event: &Event| matches!(event, Event::Session(Effect::Count(_)));
        if self.events.iter().any(has_just_ended) {
            match writes.result.transpose() {
                Ok(changes) => self.rating_changes = Some(changes.unwrap_or_default()),
                Err(cause) => {
                    self.warn(message!("The result is not being recorded: {cause}"), cause)
                }
            }
        }
    }

    fn warn(&mut self, warning: Message, cause: Message) {
        self.events.push(Event::Notice(warning.with_message("cause", cause)));
    }

    fn follow_clock_holds(&mut self) {
        let play = self.session.play();
        if self.clock_holds > 0 && play.running_clock().is_some() && play.can_pause() {
            self.is_held = true;
            self.apply(Command::Pause);
        } else if self.clock_holds == 0 && mem::take(&mut self.is_held) {
            self.apply(Command::Resume);
        }
    }

    fn begin(&mut self, warnings: Vec<Message>) {
        self.serial += 1;
        self.pass_on_roster();
        self.events.push(Event::Began { warnings });
    }

    fn pass_on_roster(&mut self) {
        self.apply(Command::Rename(Box::new((*self.profiles.roster()).clone())));
    }
}

/// The date of a game that begins now.
pub fn date() -> Option<String> {
    glib::DateTime::now_local().and_then(|now| now.format("%FT%T%:z")).ok().map(String::from)
}
