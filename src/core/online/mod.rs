//! Playing a friend on another computer: all that is said and decided, with no network and no
//! clock. `docs/online.md` describes the protocol.

mod address;
mod attendance;
mod chat;
mod conditions;
mod friends;
mod invitation;
mod link;
mod lobby;
mod pact;
mod report;
mod stopwatch;
mod text;
mod wire;

pub use address::{Address, GameId, Ident, Key};
pub use attendance::Contact;
pub use chat::{Chat, LONGEST_LINE};
pub use conditions::{Conditions, Meeting};
pub use friends::{Friend, Friends};
pub use invitation::{GameOffer, Invitation};
pub use link::{Footing, Link};
pub use lobby::{Acquaintance, Joining, Lobby, Outgoing, Presence};
pub use pact::{Matter, Pact};
pub use report::GameReport;
pub use text::Name;
pub use wire::{LONGEST_PACKET, Objection, Packet, Refusal, Throttle};

#[cfg(test)]
mod lobby_tests;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod wire_tests;
