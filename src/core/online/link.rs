//! The tie between a game here and its copy on a friend's computer: who is in touch, what each
//! side wishes, and when there is something to report.

use std::{
    mem,
    time::{Duration, Instant, SystemTime},
};

use super::{
    Chat, GameReport, Key, Matter, Pact,
    pact::Wishes,
    report::{self, Replica, copies_differ, reach_of_take_back},
};
use crate::{
    game::{Action, Concession, Game, Seat},
    message,
    message::Message,
};

/// A report goes out at least this often, and tells the friend that this side is still there.
const HEARTBEAT: Duration = Duration::from_secs(3);
const SILENCE: Duration = Duration::from_secs(10);
/// A friend may be away for what their clock has left, but within these bounds.
const PATIENCE: [Duration; 2] = [Duration::from_secs(20), Duration::from_secs(120)];
/// How far the friend's own count of a turn may fall short of the time that it took here.
const MOST_DELAY: Duration = Duration::from_secs(30);
/// It keeps a report within its size.
const MOST_TAKE_BACKS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contact {
    /// The player has not asked to go online.
    Off,
    /// The friend has not been heard since then.
    Calling,
    InTouch,
    Lost,
    /// Nothing more is heard until the player asks again.
    Dropped(Message),
}

/// All that the player is shown of it, but for the chat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Footing {
    pub contact: Contact,
    pub can_claim: bool,
    /// What the friend asks.
    pub question: Option<Matter>,
    /// The latest thing that was asked from here, and whether the friend has declined it.
    pub proposal: Option<(Matter, bool)>,
    /// Whether a resignation has yet to reach the friend.
    pub is_resigning: bool,
}

pub struct Link {
    pact: Pact,
    friend: Key,
    own: Seat,
    contact: Contact,
    /// The position that the wishes are for.
    place: (usize, usize),
    friends_wishes: Wishes,
    /// Whether the friend is known to have reached it.
    is_level: bool,
    /// How long the friend has been at this turn, by the clock here.
    waited: Duration,
    /// Also by the calendar, which goes on while the computer sleeps.
    heard: Option<(Instant, SystemTime)>,
    /// Whether the friend can have missed this side for long enough to claim the game.
    was_away: bool,
    has_waited_enough: bool,
    is_moving_on: bool,
    told: Option<(Instant, GameReport)>,
    chat: Chat,
}

impl Link {
    /// `None` unless the game is one with a friend.
    pub fn of(game: &Game) -> Option<Self> {
        let (pact, seat) = Pact::of(game).zip(game.seats.friends_seat())?;
        game.seats[seat.other()].is_person().then_some(())?;
        Some(Self {
            friend: game.seats[seat].friend()?.parse().ok()?,
            own: seat.other(),
            contact: Contact::Off,
            place: report::place(game, &pact),
            pact,
            friends_wishes: Wishes::default(),
            is_level: false,
            waited: Duration::ZERO,
            heard: None,
            was_away: true,
            has_waited_enough: false,
            is_moving_on: false,
            told: None,
            chat: Chat::default(),
        })
    }

    /// For a game that has just been agreed on. A rematch goes on where the last game's link was.
    pub fn begin(&mut self, last: Option<Self>) {
        (self.contact, self.was_away) = (Contact::Calling, false);
        if let Some(last) = last.filter(|last| last.pact.id == self.pact.id) {
            (self.contact, self.heard, self.chat) = (last.contact, last.heard, last.chat);
        }
    }

    pub fn pact(&self) -> &Pact {
        &self.pact
    }

    pub fn friend(&self) -> Key {
        self.friend
    }

    pub fn own_seat(&self) -> Seat {
        self.own
    }

    pub fn chat(&self) -> &Chat {
        &self.chat
    }

    pub fn is_online(&self) -> bool {
        matches!(self.contact, Contact::Calling | Contact::InTouch | Contact::Lost)
    }

    pub fn has_heard(&self) -> bool {
        self.heard.is_some()
    }

    /// How many take-backs there have been, and how many actions stand.
    pub fn place_in(&self, game: &Game) -> (usize, usize) {
        report::place(game, &self.pact)
    }

    /// Whether it is this side that may change the game.
    pub fn leads(&self, game: &Game) -> bool {
        report::leader(game, &self.pact, self.own) == Some(self.own)
    }

    /// The friend's clock is shown running only while it is known to.
    pub fn times_friend(&self, game: &Game) -> bool {
        self.contact == Contact::InTouch
            && self.is_level
            && game.seat_to_act() == Some(self.own.other())
    }

    pub fn footing(&self, game: &Game) -> Footing {
        let (own, other) = (&self.pact.wishes, &self.friends_wishes);
        let is_open = |matter: &&Matter| self.can_propose(game, **matter);
        let proposal = own.agrees.iter().rfind(|matter| !other.agrees.contains(matter));
        let is_on = game.outcome().is_none();
        Footing {
            contact: self.contact.clone(),
            can_claim: self.has_waited_enough && is_on && !own.resigns,
            question: other.agrees.iter().find(is_open).copied(),
            proposal: proposal
                .filter(|&&matter| is_on != (matter == Matter::Rematch))
                .map(|&matter| (matter, other.declines.contains(&matter))),
            is_resigning: own.resigns && is_on,
        }
    }

    /// Each matter can be raised once in a position.
    pub fn can_propose(&self, game: &Game, matter: Matter) -> bool {
        let is_on = game.outcome().is_none() && !self.pact.wishes.resigns;
        let fits = match matter {
            Matter::Draw => is_on && game.has_begun() && game.course().has_settled_colours(),
            Matter::TakeBack(seat) => {
                let has_room = self.pact.take_backs.len() < MOST_TAKE_BACKS;
                is_on && has_room && reach_of_take_back(game, seat).is_some()
            }
            Matter::Rematch => game.outcome().is_some(),
        };
        fits && self.contact == Contact::InTouch && !self.pact.wishes.has_word_on(matter)
    }

    /// It says so once.
    pub fn has_just_agreed_to_rematch(&mut self) -> bool {
        self.has_agreed(Matter::Rematch) && !mem::replace(&mut self.is_moving_on, true)
    }

    fn has_agreed(&self, matter: Matter) -> bool {
        self.pact.wishes.agrees.contains(&matter) && self.friends_wishes.agrees.contains(&matter)
    }

    pub fn connect(&mut self) {
        if !self.is_online() {
            (self.contact, self.told) =
                (if self.has_heard() { Contact::Lost } else { Contact::Calling }, None);
        }
    }

    /// A new connection may lead to a program that has just been started, and knows less.
    pub fn greet(&mut self) {
        (self.told, self.is_level) = (None, false);
    }

    pub fn lose(&mut self) {
        if self.contact == Contact::InTouch {
            (self.contact, self.is_level) = (Contact::Lost, false);
        }
    }

    pub fn drop_for(&mut self, reason: Message) {
        (self.contact, self.is_level) = (Contact::Dropped(reason), false);
    }

    /// Proposes a matter, or answers the friend on it.
    pub fn wish(&mut self, game: &Game, matter: Matter, agrees: bool) {
        if self.can_propose(game, matter) {
            self.pact.wishes.say(matter, agrees);
        }
    }

    pub fn resign(&mut self) {
        self.pact.wishes.resigns = true;
    }

    pub fn claim(&mut self, game: &mut Game) {
        if self.footing(game).can_claim {
            let absent = self.own.other();
            self.replica(game).forfeit(absent);
        }
    }

    pub fn say(&mut self, id: u32, text: &str) {
        self.chat.say(id, text);
    }

    /// Only the friend's own computer can say that their time is up.
    pub fn time_friend(&mut self, game: &mut Game, elapsed: Duration) {
        self.waited += elapsed;
        game.turn_time += elapsed;
    }

    /// Returns the friend's new lines of chat. After an error the game is as it was.
    pub fn hear(
        &mut self,
        game: &mut Game,
        report: &GameReport,
        (now, date): (Instant, SystemTime),
        is_muted: bool,
    ) -> Result<Vec<String>, Message> {
        let silence = self.heard.and_then(|(_, then)| date.duration_since(then).ok());
        self.was_away |= silence >= Some(SILENCE);
        match i64::from(report.number) - i64::from(game.seats.series.games()) {
            0 => self.follow(game, report)?,
            // The friend has yet to learn that the rematch is on.
            ..0 => {}
            1 if self.pact.wishes.agrees.contains(&Matter::Rematch) => {
                self.friends_wishes.say(Matter::Rematch, true);
                self.pact.is_settled = true;
            }
            _ => return Err(copies_differ()),
        }
        if self.contact != Contact::InTouch {
            self.told = None;
        }
        (self.contact, self.heard, self.has_waited_enough) =
            (Contact::InTouch, Some((now, date)), false);
        Ok(self.chat.hear(&report.chat, is_muted))
    }

    /// Does what is due, and returns whether the game's file has to be written for its pact.
    pub fn settle(&mut self, game: &mut Game, now: Instant) -> bool {
        self.watch_silence(game, now);
        self.keep_in_step(game);
        if self.leads(game) {
            self.conclude(game);
            self.keep_in_step(game);
        }
        let has_changed = Pact::of(game).as_ref() != Some(&self.pact);
        if has_changed {
            self.pact.mark(game);
        }
        has_changed
    }

    /// If anything has changed, or it is time for a sign of life.
    pub fn report(&mut self, game: &Game, now: Instant) -> Option<GameReport> {
        let turn_time = if self.leads(game) { game.turn_time } else { Duration::ZERO };
        let report = GameReport::of(game, &self.pact, turn_time, self.chat.latest_own());
        let is_old = |(then, told): &(Instant, GameReport)| {
            now < *then + HEARTBEAT
                && *told == GameReport { turn_ms: told.turn_ms, ..report.clone() }
        };
        (self.is_online() && !self.told.as_ref().is_some_and(is_old)).then(|| {
            self.told = Some((now, report.clone()));
            report
        })
    }

    fn follow(&mut self, game: &mut Game, report: &GameReport) -> Result<(), Message> {
        let (place, was_timed) = (self.place, self.times_friend(game));
        if game.outcome().is_none() {
            let (mut ahead, mut pact) = (game.clone(), self.pact.clone());
            let may_be_claimed = self.was_away && game.time_control.is_some();
            Replica { game: &mut ahead, pact: &mut pact, own: self.own }
                .follow(report, may_be_claimed)?;
            if was_timed && report.place() >= place && report.place().0 == place.0 {
                self.check_time(game, report)?;
            }
            (*game, self.pact) = (ahead, pact);
            self.keep_in_step(game);
        }
        if report.place() == self.place || game.outcome().is_some() && report.end.is_some() {
            self.friends_wishes.add(&report.wishes);
            self.is_level = true;
        }
        self.pact.is_settled |= game.outcome().is_some() && report.end.is_some();
        if self.is_level
            && report.place() == self.place
            && game.seat_to_act() == Some(self.own.other())
        {
            let reported = Duration::from_millis(report.turn_ms.into());
            if was_timed && place == self.place {
                // A report that was slow on its way must not turn the clock back.
                game.turn_time = game.turn_time.max(reported);
            } else {
                (game.turn_time, self.waited) = (reported, reported);
            }
        }
        Ok(())
    }

    /// For a report of the turn that is being timed here, or of its end.
    fn check_time(&self, game: &Game, report: &GameReport) -> Result<(), Message> {
        let spent_ms = report.actions.get(self.place.1).map_or(report.turn_ms, |&(_, spent)| spent);
        let mut fresh = game.clone();
        fresh.turn_time = Duration::ZERO;
        let whole = game.side_to_act().and_then(|side| fresh.time_left(side));
        let admitted = whole.map(|whole| Duration::from_millis(spent_ms.into()).min(whole));
        match admitted.is_some_and(|it| it + MOST_DELAY < self.waited) && report.end.is_none() {
            true => Err(message!("The other computer’s clock does not keep time")),
            false => Ok(()),
        }
    }

    fn watch_silence(&mut self, game: &Game, now: Instant) {
        let Some(silence) = self.heard.map(|(then, _)| now.saturating_duration_since(then)) else {
            return;
        };
        if silence >= SILENCE {
            self.lose();
        }
        let [least, most] = PATIENCE;
        let left = game.time_left(game.seats.side(self.own.other()));
        self.has_waited_enough = left.is_some_and(|left| silence >= left.clamp(least, most));
        if self.contact == Contact::Lost && self.pact.is_settled && silence >= most {
            self.contact = Contact::Off;
        }
    }

    fn keep_in_step(&mut self, game: &Game) {
        let place = self.place_in(game);
        if place != self.place {
            (self.place, self.is_level) = (place, false);
            self.pact.wishes.lapse();
            self.friends_wishes.lapse();
        }
    }

    fn conclude(&mut self, game: &mut Game) {
        let wishes = [(self.own, &self.pact.wishes), (self.own.other(), &self.friends_wishes)];
        if let Some((seat, _)) = wishes.into_iter().find(|(_, wishes)| wishes.resigns) {
            game.act(Some(seat), Action::Resign).expect("a game that is led is not over");
        } else if self.has_agreed(Matter::Draw) {
            game.concede(Concession::DrawAgreed);
        } else if let Some(seat) =
            Seat::BOTH.into_iter().find(|&seat| self.has_agreed(Matter::TakeBack(seat)))
        {
            self.replica(game).take_back(seat);
        }
    }

    fn replica<'a>(&'a mut self, game: &'a mut Game) -> Replica<'a> {
        Replica { game, pact: &mut self.pact, own: self.own }
    }
}
