//! What names a computer or a game, and where a computer is to be found.

use std::{fmt, net::SocketAddr, str::FromStr};

use data_encoding::HEXLOWER_PERMISSIVE;
use rand::Rng;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// Bytes that stand for something. In text they are hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ident<const LENGTH: usize>(pub [u8; LENGTH]);

/// The public key of a computer. A connection proves that the other end has its secret half.
pub type Key = Ident<32>;
/// Names a game and its rematches. Until somebody has joined, it is the invitation's secret.
pub type GameId = Ident<16>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    pub key: Key,
    pub relay: Option<String>,
    pub sockets: Vec<SocketAddr>,
}

impl Address {
    /// More would only lengthen a link, or let one send packets all over a network.
    pub const MOST_SOCKETS: usize = 6;

    /// It is left to the network to look the computer up.
    pub fn of(key: Key) -> Self {
        Self { key, relay: None, sockets: Vec::new() }
    }
}

impl<const LENGTH: usize> Ident<LENGTH> {
    pub fn random(rng: &mut impl Rng) -> Self {
        Self(rng.random())
    }
}

impl<const LENGTH: usize> fmt::Display for Ident<LENGTH> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&HEXLOWER_PERMISSIVE.encode(&self.0))
    }
}

impl<const LENGTH: usize> FromStr for Ident<LENGTH> {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let bytes = HEXLOWER_PERMISSIVE.decode(text.trim().as_bytes()).map_err(drop)?;
        bytes.try_into().map(Self).map_err(drop)
    }
}

impl<const LENGTH: usize> Serialize for Ident<LENGTH> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => serializer.collect_str(self),
            false => serializer.collect_seq(self.0),
        }
    }
}

impl<'de, const LENGTH: usize> Deserialize<'de> for Ident<LENGTH> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => String::deserialize(deserializer)?.parse().ok(),
            false => Vec::deserialize(deserializer)?.try_into().map(Self).ok(),
        }
        .ok_or_else(|| D::Error::custom(format_args!("expected {LENGTH} bytes")))
    }
}
