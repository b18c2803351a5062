//! What two computers say to each other: one line of JSON for each packet.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{GameId, GameOffer, GameReport};
use crate::{message, message::Message};

pub(super) const VERSION: u32 = 1;
/// Three times what the report of a full board of the largest size can take.
pub const LONGEST_PACKET: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Packet {
    /// To a friend: the sender could start a game, and perhaps proposes one.
    Here {
        challenge: Option<(GameId, GameOffer)>,
    },
    /// Withdraws `Here` and `Join`.
    Gone,
    /// Takes up an invitation, under the sender's name and the conditions that it showed.
    Join {
        secret: Option<GameId>,
        offer: GameOffer,
    },
    /// The inviter is being asked.
    Wait,
    Welcome {
        id: GameId,
        offer: GameOffer,
    },
    Refuse {
        reason: Refusal,
    },
    Report(GameReport),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Refusal {
    /// The same whether there never was one, or it has been used or withdrawn.
    NoInvitation,
    Declined,
    /// What the other side sent could not be accepted.
    Objection,
}

/// Why a packet was not even read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    Version(u32),
    Garbled,
    TooLong,
    TooMany,
}

/// Every version begins so.
#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    #[serde(flatten)]
    packet: T,
}

impl Packet {
    /// Without its line's end.
    pub fn encode(&self) -> String {
        serde_json::to_string(&Envelope { version: VERSION, packet: self })
            .expect("it is plain data")
    }

    pub fn decode(line: &[u8]) -> Result<Self, Objection> {
        if line.len() > LONGEST_PACKET {
            return Err(Objection::TooLong);
        }
        let Envelope::<serde_json::Value> { version, packet } =
            serde_json::from_slice(line).map_err(|_| Objection::Garbled)?;
        match version {
            VERSION => Self::deserialize(packet).map_err(|_| Objection::Garbled),
            other => Err(Objection::Version(other)),
        }
    }
}

impl From<Refusal> for Message {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::NoInvitation => {
                message!("The invitation has been used or withdrawn. Ask for a new one.")
            }
            Refusal::Declined => message!("You were not let in"),
            Refusal::Objection => message!("The other Wuzi did not accept what this one sent"),
        }
    }
}

impl From<Objection> for Message {
    fn from(objection: Objection) -> Self {
        match objection {
            Objection::Version(other) => message!(
                "The other Wuzi speaks version {other} of online play, and this one version {own}. The older one needs an update.",
                other = other,
                own = VERSION
            ),
            Objection::Garbled => message!("The other computer sent something unreadable"),
            Objection::TooLong => message!("The other computer sent too long a message"),
            Objection::TooMany => message!("The other computer sent too many messages"),
        }
    }
}

/// Counts the packets of one connection.
pub struct Throttle {
    since: Instant,
    count: u32,
}

impl Throttle {
    const PERIOD: Duration = Duration::from_secs(5);
    const MOST_PACKETS: u32 = 200;

    pub fn new(now: Instant) -> Self {
        Self { since: now, count: 0 }
    }

    pub fn admit(&mut self, now: Instant) -> Result<(), Objection> {
        if now >= self.since + Self::PERIOD {
            *self = Self::new(now);
        }
        self.count += 1;
        if self.count > Self::MOST_PACKETS { Err(Objection::TooMany) } else { Ok(()) }
    }
}
