//! An invitation, as a link and as a listing on the local network.

use std::{fmt, str::FromStr};

use data_encoding::{BASE32_NOPAD_NOCASE, BASE64URL_NOPAD};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Address, Conditions, GameId, Name,
    wire::{Objection, VERSION},
};
use crate::{message, message::Message};

const PREFIX: &str = "wuzi://join/";
/// What a record of the local network's directory has room for.
const LONGEST_LISTING: usize = 245;
const LONGEST_TEXT: usize = 10_000;

/// Who would play, and what.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameOffer {
    pub name: Name,
    pub conditions: Conditions,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub address: Address,
    /// One that everybody nearby can see has none, and the inviter is asked instead.
    pub secret: Option<GameId>,
    pub offer: GameOffer,
}

impl GameOffer {
    /// A long name is cut to fit.
    pub fn listing(mut self) -> String {
        loop {
            let listing = BASE64URL_NOPAD.encode(&pack(&self));
            if listing.len() <= LONGEST_LISTING || !self.name.drop_a_letter() {
                return listing;
            }
        }
    }

    pub fn from_listing(listing: &str) -> Option<Self> {
        unpack(&BASE64URL_NOPAD.decode(listing.as_bytes()).ok()?).ok()
    }
}

impl Invitation {
    /// Whether this text is meant as one, whole or not.
    pub fn is_in(text: &str) -> bool {
        after_prefix(text).is_some()
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}{}", BASE32_NOPAD_NOCASE.encode(&pack(self)).to_ascii_lowercase())
    }
}

/// It may stand among other words, and be broken over the lines of a quoted letter.
impl FromStr for Invitation {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let rest = after_prefix(text).ok_or_else(|| {
            message!("This is not an invitation. One begins with {start}", start = PREFIX)
        })?;
        let letters = rest.bytes().filter(|&it| !it.is_ascii_whitespace() && it != b'>');
        let is_digit = |it: &u8| it.is_ascii_alphabetic() || (b'2'..=b'7').contains(it);
        let mut letters: Vec<_> = letters.take_while(is_digit).take(LONGEST_TEXT).collect();
        // Words that follow it become bytes that are never read.
        letters.truncate(letters.len() / 8 * 8);
        let mut invitation: Self =
            unpack(&BASE32_NOPAD_NOCASE.decode(&letters).unwrap_or_default())?;
        invitation.address.sockets.truncate(Address::MOST_SOCKETS);
        Ok(invitation)
    }
}

fn after_prefix(text: &str) -> Option<&str> {
    let is_prefix = |letters: &[u8]| letters.eq_ignore_ascii_case(PREFIX.as_bytes());
    text.get(text.as_bytes().windows(PREFIX.len()).position(is_prefix)? + PREFIX.len()..)
}

/// The version, the value and a check of both, filled up to whole groups of base 32.
fn pack(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_stdvec(&(VERSION, value)).expect("it is plain data");
    bytes.extend(check(&bytes));
    bytes.resize(bytes.len().next_multiple_of(5), 0);
    bytes
}

fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Message> {
    let damaged = || message!("The invitation is damaged or cut short. Copy all of it again.");
    let (version, rest) = postcard::take_from_bytes(bytes).map_err(|_| damaged())?;
    if version != VERSION {
        return Err(Objection::Version(version).into());
    }
    let (value, rest) = postcard::take_from_bytes(rest).map_err(|_| damaged())?;
    let is_whole = rest.starts_with(&check(&bytes[..bytes.len() - rest.len()]));
    is_whole.then_some(value).ok_or_else(damaged)
}

fn check(bytes: &[u8]) -> [u8; 2] {
    (xxhash_rust::xxh3::xxh3_64(bytes) as u16).to_le_bytes()
}
