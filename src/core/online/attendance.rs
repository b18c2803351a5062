//! Whether a friend is there, and whether either side has been away for long.

use std::time::{Duration, Instant, SystemTime};

use crate::message::Message;

const SILENCE: Duration = Duration::from_secs(10);
/// A friend may be away for what their clock has left, but within these bounds.
const LEAST_PATIENCE: Duration = Duration::from_secs(20);
const MOST_PATIENCE: Duration = Duration::from_secs(120);

/// Also by the calendar, which goes on while the computer sleeps.
pub type Moment = (Instant, SystemTime);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Contact {
    /// The player has not asked to go online.
    #[default]
    Off,
    /// The friend has not been heard since then.
    Calling,
    InTouch,
    Lost,
    /// Nothing more is heard until the player asks again.
    Dropped(Message),
}

#[derive(Default)]
pub struct Attendance {
    pub contact: Contact,
    /// Otherwise the game was stored, for who knows how long.
    is_fresh: bool,
    heard: Option<Moment>,
    /// When the latest long silence ended.
    returned: Option<Instant>,
}

impl Attendance {
    /// For a game that has just been agreed on.
    pub fn fresh() -> Self {
        Self { contact: Contact::Calling, is_fresh: true, ..Self::default() }
    }

    pub fn is_online(&self) -> bool {
        matches!(self.contact, Contact::Calling | Contact::InTouch | Contact::Lost)
    }

    pub fn has_heard(&self) -> bool {
        self.heard.is_some()
    }

    pub fn hear(&mut self, moment: Moment) {
        self.returned = self.ends_silence(moment).then_some(moment.0).or(self.returned);
        (self.contact, self.heard) = (Contact::InTouch, Some(moment));
    }

    pub fn lose(&mut self) {
        if self.contact == Contact::InTouch {
            self.contact = Contact::Lost;
        }
    }

    /// A claim may also cross with this side's first report after a silence.
    pub fn may_have_been_missed(&self, moment: Moment) -> bool {
        self.ends_silence(moment) || self.returned.is_some_and(|then| moment.0 < then + SILENCE)
    }

    /// For a friend who has this much on their clock.
    pub fn has_waited_enough(&self, now: Instant, left: Duration) -> bool {
        self.silence(now) >= left.clamp(LEAST_PATIENCE, MOST_PATIENCE)
    }

    /// Once nothing is owed, a friend who has gone is not called for ever.
    pub fn watch(&mut self, now: Instant, is_settled: bool) {
        if self.silence(now) >= SILENCE {
            self.lose();
        }
        if self.contact == Contact::Lost && is_settled && self.silence(now) >= MOST_PATIENCE {
            self.contact = Contact::Off;
        }
    }

    fn silence(&self, now: Instant) -> Duration {
        self.heard.map_or(Duration::ZERO, |(then, _)| now.saturating_duration_since(then))
    }

    fn ends_silence(&self, (_, date): Moment) -> bool {
        let is_long_ago = |(_, then)| date.duration_since(then).is_ok_and(|gap| gap >= SILENCE);
        self.heard.map_or(!self.is_fresh, is_long_ago)
    }
}
