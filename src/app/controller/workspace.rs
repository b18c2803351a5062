//! The session and its document, kept in step: each change is stored before anybody is told of it,
//! and no game is replaced until it is safe. There are no threads or timers here.

use std::{
    cmp::Reverse,
    mem,
    path::{Path, PathBuf},
    rc::Rc,
    time::Instant,
};

use wuzi_core::{
    formats::Encoding,
    game::{Details, Game, Player},
    message,
    message::{Message, printable},
    online::{GameId, Pact},
    players::RatingChange,
    session::{
        Arrival, Command, Effect, Playable, Session, Terms, WithFriend, coaching::Ask, game_from,
    },
    tournament::Fixture,
};

use super::{
    Event, Next, Request,
    disk::Disk,
    document::{Document, Origin},
    mistakes::UnsavedMistakes,
    profiles::Profiles,
    source::Loaded,
};

pub struct Workspace {
    session: Session,
    document: Document,
    profiles: Rc<Profiles>,
    /// Counts the games that were started, opened or continued.
    serial: u64,
    before_set_up: Option<(Playable, Origin)>,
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

    /// The numbers of a tournament's games that have begun and not ended, here or in My Games.
    pub fn unfinished_games(&self, tournament: &str) -> Vec<usize> {
        let number = |game: &Game| {
            let is_it = |it: &Fixture| it.tournament == tournament && it.is_being_played_in(game);
            Some(Fixture::of(game).filter(|it| is_it(it) && game.has_begun())?.number)
        };
        let filed = self.document.games_of(tournament).filter_map(|it| number(it.game.game()));
        filed.chain(number(self.session.game())).collect()
    }

    /// Whether there is a game with this id to go back to, here or in My Games.
    pub fn has_game_with_friend(&self, id: GameId) -> bool {
        Pact::of(self.session.game()).is_some_and(|it| it.id == id)
            || self.filed_with_friend(id).is_some()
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

    /// One who has just met another friend has chosen already.
    fn would_abandon(&self, next: &Next) -> bool {
        let game = self.session.game();
        let Some(link) = self.session.play().link() else { return false };
        let is_at_stake =
            link.is_in_touch() && game.time_control.is_some() && game.outcome().is_none();
        let stays = matches!(*next, Next::Reunion(id) if id == link.pact().id);
        is_at_stake && !stays && !matches!(next, Next::Meeting(..))
    }

    fn leave(&mut self, next: Next, may_drop: bool) {
        let is_setting_up = self.session.setting_up().is_some();
        let kept = match next {
            Next::SetUp if is_setting_up => return,
            Next::CancelSetUp if !is_setting_up => return,
            Next::Fixture(fixture) if fixture.is_being_played_in(self.session.game()) => {
                self.begin(Vec::new());
                return self.apply(Command::Resume);
            }
            Next::Reunion(id) if Pact::of(self.session.game()).is_some_and(|it| it.id == id) => {
                self.begin(Vec::new());
                return self.apply(Command::Resume);
            }
            // Stones that were set up are cancelled, or pass to the next game.
            Next::CancelSetUp | Next::FromHere { .. } if is_setting_up => Ok(false),
            Next::Quit => {
                // They were warned of when the first write failed.
                self.mistakes.save(&self.profiles).ok();
                // This keeps the time that the turn has used.
                self.apply(Command::Pause);
                self.has_changed |= self.session.play().times_person();
                self.store();
                if may_drop {
                    self.document.replace_origin(Origin::default());
                }
                self.document.close(self.session.game()).map(|()| false)
            }
            _ => {
                self.store();
                self.document.release(self.session.game())
            }
        };
        self.document.keep_place(self.session.game());
        match kept {
            Err(cause) if !may_drop => return self.events.push(Event::WouldLose { cause, next }),
            Ok(true)
                if self.session.game().outcome().is_none() || self.session.game().is_study() =>
            {
                self.events.push(Event::Notice(message!("The last game is kept in My Games")));
            }
            _ => {}
        }
        if let Err(cause) = self.make_way(next) {
            self.note(vec![Effect::Refused(cause)]);
        }
    }

    fn make_way(&mut self, next: Next) -> Result<(), Message> {
        let mut warnings = Vec::new();
        let (arrival, origin) = match next {
            Next::Quit => {
                self.events.push(Event::Closed);
                return Ok(());
            }
            Next::NewGame(mut terms) => {
                self.profiles.roster().prepare(&mut terms.seats.players, &mut rand::rng());
                (Arrival::New(terms.into_game(date())?), Origin::default())
            }
            Next::Opened(loaded) => {
                let (loaded, origin) = self.document.prepare(loaded)?;
                warnings = loaded.warnings;
                (Arrival::Record(loaded.game), origin)
            }
            Next::Fixture(fixture) => match self.adjourned(&fixture) {
                Some(loaded) => return self.make_way(Next::Opened(loaded)),
                None => {
                    let game = self.document.tournaments().new_game(&fixture, date())?;
                    (Arrival::New(game.try_into()?), Origin::default())
                }
            },
            Next::Meeting(meeting, own) => {
                let mut players = [own, Player::default()];
                self.profiles.roster().prepare(&mut players, &mut rand::rng());
                let [own, _] = players;
                (Arrival::New(meeting.game(own, date())?.try_into()?), Origin::default())
            }
            Next::Rematch => {
                // An earlier game of the series may have been opened, whose rematch has long begun.
                let (game, number) = (self.session.game(), |it: &Game| it.seats.series.games());
                if let Some(Pact { id, .. }) = Pact::of(game)
                    && self
                        .filed_with_friend(id)
                        .is_some_and(|it| number(it.game.game()) > number(game))
                {
                    return self.make_way(Next::Reunion(id));
                }
                let Some(game) = Terms::with_friend_again(self.session.game(), date()) else {
                    return Ok(());
                };
                (Arrival::New(game), Origin::default())
            }
            Next::Reunion(id) => {
                let missing = || message!("That game is no longer in My Games");
                self.make_way(Next::Opened(self.filed_with_friend(id).ok_or_else(missing)?))?;
                self.apply(Command::Resume);
                return Ok(());
            }
            Next::FromHere { seats, to_move } => {
                let game = game_from(self.session.shown_position(), to_move, seats, date())?;
                let stones = self.session.setting_up().map(|_| self.document.origin().clone());
                (Arrival::New(game), stones.map(Origin::edited).unwrap_or_default())
            }
            Next::SetUp => (Arrival::SetUp, Origin::default()),
            Next::CancelSetUp => {
                let Some((game, origin)) = self.before_set_up.take() else { return Ok(()) };
                (Arrival::Record(game), origin)
            }
        };
        let origin = self.document.replace_origin(origin);
        self.before_set_up = match arrival {
            Arrival::SetUp => Some((self.session.game().clone().try_into()?, origin)),
            _ => None,
        };
        self.take_up(arrival);
        self.begin(warnings);
        Ok(())
    }

    /// The last of its series.
    fn filed_with_friend(&self, id: GameId) -> Option<Loaded> {
        let (text, is_it) =
            (id.to_string(), |game: &Game| Pact::of(game).is_some_and(|it| it.id == id));
        let series = self.document.games_of(&text).filter(|it| is_it(it.game.game()));
        series.min_by_key(|it| Reverse(it.game.game().seats.series.games()))
    }

    fn adjourned(&self, fixture: &Fixture) -> Option<Loaded> {
        self.document
            .games_of(&fixture.tournament)
            .find(|it| fixture.is_being_played_in(it.game.game()))
    }

    fn begin(&mut self, warnings: Vec<Message>) {
        self.serial += 1;
        self.pass_on_roster();
        self.events.push(Event::Began { warnings });
    }

    fn pass_on_roster(&mut self) {
        self.apply(Command::Rename(Box::new((*self.profiles.roster()).clone())));
    }

    /// Under another rule a record may run further, so one that is as it came is read again too.
    fn describe(&mut self, mut details: Details, encoding: Option<&'static Encoding>) {
        let (game, origin) = (self.session.game(), self.document.origin());
        let (old, line) = (game.details(), self.session.shown_position().moves().to_vec());
        let has_new_rule = details.rule != old.rule && !origin.is_edited();
        let source = origin
            .source
            .clone()
            .filter(|it| has_new_rule || encoding.is_some_and(|new| it.encoding() != Some(new)));
        if let Some(mut source) = source {
            source.encoding = encoding.map(|it| it.name().to_owned()).or(source.encoding);
            let reread = source.read_again(Some(details.rule), game.start()).and_then(|loaded| {
                loaded.changed(|game| {
                    game.bookmark = game.bookmark.map(|_| game.tree().furthest_along(&line))
                })
            });
            let serial = self.serial;
            match reread {
                Ok(loaded) => self.leave(Next::Opened(loaded), false),
                Err(cause) => self.events.push(Event::Failed {
                    heading: message!("Could Not Read the File Again"),
                    cause,
                }),
            }
            if self.serial != serial {
                details = self.session.game().details().with_changes(&old, details);
            }
        }
        self.apply(Command::Describe(Box::new(details)));
        self.document.keep_place(self.session.game());
    }

    fn export(&mut self, path: &Path, bytes: &[u8], is_whole: bool) {
        let was_linked = self.document.is_linked(self.session.game());
        let exported = self.document.export(path, bytes, is_whole);
        if was_linked && exported == Ok(true) {
            self.apply(Command::ForgetEdits);
        }
        // The file that the autosave leans on may be gone.
        self.has_changed |= was_linked;
        self.report_save(path, exported.map(drop));
    }

    fn save(&mut self) {
        match self.document.file().cloned() {
            Some(file) if file.has_changed() => self.events.push(Event::ChangedOutside(file.path)),
            Some(file) => _ = self.save_as(file.path),
            None => {}
        }
    }

    /// Returns whether it worked.
    fn save_as(&mut self, path: PathBuf) -> bool {
        self.store();
        let saved = self.document.save(self.session.game(), path.clone());
        if saved.is_ok() && self.document.is_linked(self.session.game()) {
            self.apply(Command::ForgetEdits);
        }
        self.report_save(&path, saved.clone());
        saved.is_ok()
    }

    fn report_save(&mut self, path: &Path, saved: Result<(), Message>) {
        let name = display_name(path);
        self.events.push(match saved {
            Ok(()) => Event::Notice(message!("Saved “{name}”", name = name)),
            Err(cause) => Event::Failed {
                heading: message!("Could Not Save “{name}”", name = name),
                cause,
            },
        });
    }
}

pub fn display_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// The date of a game that begins now.
pub fn date() -> Option<String> {
    glib::DateTime::now_local().and_then(|now| now.format("%FT%T%:z")).ok().map(String::from)
}
