//! The tie between a game here and its copy on a friend's computer: who is in touch, what each
//! side wishes, and when there is something to report.

use std::{
    mem,
    time::{Duration, Instant},
};

use super::{
    Chat, Contact, GameReport, Key, Matter, Pact,
    attendance::{Attendance, Moment},
    pact::Wishes,
    report::{self, End, Replica, copies_differ, reach_of_take_back},
    stopwatch::Stopwatch,
};
use crate::{
    game::{Action, Concession, Game, Seat},
    message::Message,
};

/// A report goes out at least this often, and tells the friend that this side is still there.
const HEARTBEAT: Duration = Duration::from_secs(3);
/// It keeps a report within its size.
const MOST_TAKE_BACKS: usize = 200;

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
    /// Whether the game has ended otherwise there, as it can after a claim.
    pub is_disputed: bool,
}

pub struct Link {
    pact: Pact,
    friend: Key,
    own: Seat,
    attendance: Attendance,
    /// The position that the wishes and the stopwatch are for.
    place: (usize, usize),
    friends_wishes: Wishes,
    /// Whether the friend is known to have reached it.
    is_level: bool,
    stopwatch: Stopwatch,
    is_disputed: bool,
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
            attendance: Attendance::default(),
            place: report::place(game, &pact),
            pact,
            friends_wishes: Wishes::default(),
            is_level: false,
            stopwatch: Stopwatch::default(),
            is_disputed: false,
            is_moving_on: false,
            told: None,
            chat: Chat::default(),
        })
    }

    /// For a game that has just been agreed on. A rematch goes on where the last game's link was.
    pub fn begin(&mut self, last: Option<Self>) {
        self.attendance = Attendance::fresh();
        if let Some(last) = last.filter(|last| last.pact.id == self.pact.id) {
            (self.attendance, self.chat) = (last.attendance, last.chat);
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
        self.attendance.is_online()
    }

    /// Whether time alone can change anything. A friend who was dropped can still be outwaited.
    pub fn is_waiting(&self, game: &Game) -> bool {
        let may_earn_claim =
            game.time_control.is_some() && game.outcome().is_none() && !self.pact.was_left;
        self.is_online() || may_earn_claim && self.attendance.has_heard()
    }

    pub fn is_in_touch(&self) -> bool {
        self.attendance.contact == Contact::InTouch
    }

    pub fn has_heard(&self) -> bool {
        self.attendance.has_heard()
    }

    /// How many take-backs there have been, and how many actions stand.
    pub fn place_in(&self, game: &Game) -> (usize, usize) {
        report::place(game, &self.pact)
    }

    /// Whether it is this side that may change the game.
    pub fn leads(&self, game: &Game) -> bool {
        report::leader(game, &self.pact, self.own) == Some(self.own)
    }

    /// No clock runs until the friend has come, and theirs only while it is known to.
    pub fn runs_clock(&self, game: &Game) -> bool {
        self.leads(game) && self.attendance.has_heard() || self.times_friend(game)
    }

    fn times_friend(&self, game: &Game) -> bool {
        self.is_in_touch() && self.is_level && game.seat_to_act() == Some(self.own.other())
    }

    pub fn footing(&self, game: &Game) -> Footing {
        let (own, other) = (&self.pact.wishes, &self.friends_wishes);
        let is_open = |&&matter: &&Matter| {
            matter != Matter::TakeBack(self.own) && self.can_propose(game, matter)
        };
        let proposal = own.agrees.iter().rfind(|matter| !other.agrees.contains(matter));
        let is_on = game.outcome().is_none();
        Footing {
            contact: self.attendance.contact.clone(),
            can_claim: self.pact.was_left && is_on && !own.resigns,
            question: other.agrees.iter().find(is_open).copied(),
            proposal: proposal
                .filter(|&&matter| is_on != (matter == Matter::Rematch))
                .map(|&matter| (matter, other.declines.contains(&matter))),
            is_resigning: own.resigns && is_on,
            is_disputed: self.is_disputed,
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
        // This game may not have made way for the rematch, if it could not be kept.
        let is_stuck = matter == Matter::Rematch && self.is_moving_on;
        let is_new = !self.pact.wishes.has_word_on(matter);
        is_stuck || fits && is_new && self.is_in_touch()
    }

    /// It says so once, until the player asks again.
    pub fn has_just_agreed_to_rematch(&mut self) -> bool {
        self.has_agreed(Matter::Rematch) && !mem::replace(&mut self.is_moving_on, true)
    }

    fn has_agreed(&self, matter: Matter) -> bool {
        self.pact.wishes.agrees.contains(&matter) && self.friends_wishes.agrees.contains(&matter)
    }

    pub fn connect(&mut self) {
        if !self.is_online() {
            (self.attendance.contact, self.stopwatch) = (Contact::Calling, Stopwatch::default());
            self.greet();
        }
    }

    /// A new connection may lead to a program that has just been started, and knows less.
    pub fn greet(&mut self) {
        (self.told, self.is_level) = (None, false);
    }

    pub fn lose(&mut self) {
        self.attendance.lose();
    }

    pub fn drop_for(&mut self, reason: Message) {
        self.attendance.contact = Contact::Dropped(reason);
    }

    /// Proposes a matter, or answers the friend on it.
    pub fn wish(&mut self, game: &Game, matter: Matter, agrees: bool) {
        if self.can_propose(game, matter) {
            self.pact.wishes.say(matter, agrees);
            self.is_moving_on = false;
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
        self.stopwatch.run(elapsed);
        game.turn_time += elapsed;
    }

    /// Returns the friend's new lines of chat. After an error the game is as it was.
    pub fn hear(
        &mut self,
        game: &mut Game,
        report: &GameReport,
        moment: Moment,
        is_muted: bool,
    ) -> Result<Vec<String>, Message> {
        let is_up_to_date = match i64::from(report.number) - i64::from(game.seats.series.games()) {
            0 => self.follow(game, report, moment)?,
            // The friend has yet to learn that the rematch is on.
            ..0 => false,
            1 if self.pact.wishes.agrees.contains(&Matter::Rematch) => {
                self.friends_wishes.say(Matter::Rematch, true);
                self.pact.is_settled = true;
                true
            }
            _ => return Err(copies_differ()),
        };
        // One who only repeats old news is as good as away.
        if is_up_to_date {
            self.told.take_if(|_| self.attendance.contact != Contact::InTouch);
            self.attendance.hear(moment);
            self.pact.was_left = false;
        }
        Ok(self.chat.hear(&report.chat, is_muted))
    }

    /// Does what is due, and returns whether the game's file has to be written for its pact.
    pub fn settle(&mut self, game: &mut Game, now: Instant) -> bool {
        self.attendance.watch(now, self.pact.is_settled);
        let left = game.to_move().and(game.time_left(game.seats.side(self.own.other())));
        self.pact.was_left |= left.is_some_and(|left| self.attendance.has_waited_enough(now, left));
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

    /// Returns whether the friend has all that has happened here.
    fn follow(
        &mut self,
        game: &mut Game,
        report: &GameReport,
        moment: Moment,
    ) -> Result<bool, Message> {
        let millis = |count: u32| Duration::from_millis(count.into());
        if game.outcome().is_none() {
            let (mut ahead, mut pact) = (game.clone(), self.pact.clone());
            let may_be_claimed =
                game.time_control.is_some() && self.attendance.may_have_been_missed(moment);
            Replica { game: &mut ahead, pact: &mut pact, own: self.own }
                .follow(report, may_be_claimed)?;
            let is_of_this_turn = report.place() >= self.place && report.place().0 == self.place.0;
            if self.times_friend(game) && is_of_this_turn && report.end.is_none() {
                let spent = report.actions.get(self.place.1).map_or(report.turn_ms, |it| it.1);
                self.stopwatch.check(game, millis(spent))?;
            }
            self.stopwatch.interrupt();
            (*game, self.pact) = (ahead, pact);
            self.keep_in_step(game);
        }
        if let Some((own, other)) = End::of(game).zip(report.end) {
            (self.pact.is_settled, self.is_disputed) = (true, own != other);
        } else if report.place() != self.place {
            return Ok(false);
        }
        self.friends_wishes.add(&report.wishes);
        self.is_level = true;
        if game.seat_to_act() == Some(self.own.other()) {
            // A report that was slow on its way must not turn the clock back.
            game.turn_time = game.turn_time.max(millis(report.turn_ms));
        }
        Ok(true)
    }

    fn keep_in_step(&mut self, game: &Game) {
        let place = self.place_in(game);
        if place != self.place {
            (self.place, self.is_level, self.stopwatch) = (place, false, Stopwatch::default());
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
