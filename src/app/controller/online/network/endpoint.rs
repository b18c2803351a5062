//! Setting up iroh's endpoint, and putting addresses into its terms and back.

use std::{
    net::{Ipv4Addr, UdpSocket},
    str::FromStr,
    time::Duration,
};

use iroh::{
    Endpoint, EndpointAddr, EndpointId, RelayMode, RelayUrl, TransportAddr,
    dns::DnsResolver,
    endpoint::{QuicTransportConfig, presets},
};
use iroh_mdns_address_lookup::MdnsAddressLookup;
use wuzi_core::{
    message,
    message::{Message, printable, shorten},
    online::{Address, Ident, Key, LONGEST_PACKET},
};

use super::Identity;

/// The same in every version, so that two versions can meet and name their difference.
pub const PROTOCOL: &[u8] = b"wuzi";
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
const LOOKUP_SERVICE: &str = "wuzi";
const LOOKUP_INTERVAL: Duration = Duration::from_secs(2);

/// The value of the `relay` key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Relays {
    Public,
    None,
    Own(RelayUrl),
}

impl FromStr for Relays {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        match text.trim() {
            "" => Ok(Self::Public),
            word if word.eq_ignore_ascii_case("none") => Ok(Self::None),
            url => web_address(url).map(Self::Own).ok_or_else(|| {
                message!(
                    "The relay’s address must begin with https:// or http://, and “{address}” does not.",
                    address = printable(&shorten(url, 80))
                )
            }),
        }
    }
}

fn web_address(text: &str) -> Option<RelayUrl> {
    text.parse().ok().filter(|url: &RelayUrl| matches!(url.scheme(), "http" | "https"))
}

impl Relays {
    /// Somebody who has no relay contacts none, whatever an invitation names.
    pub fn way_to(&self, address: &Address) -> Option<EndpointAddr> {
        let named = address.relay.as_deref().and_then(web_address);
        let relay = match self {
            Self::Public => named,
            Self::None => None,
            Self::Own(own) => named.or(Some(own.clone())),
        };
        let ways = address.sockets.iter().copied().map(TransportAddr::Ip);
        let id = EndpointId::from_bytes(&address.key.0).ok()?;
        Some(EndpointAddr::from_parts(id, ways.chain(relay.map(TransportAddr::Relay))))
    }
}

pub fn key_of(id: EndpointId) -> Key {
    Ident(*id.as_bytes())
}

pub fn address_of(found: &EndpointAddr) -> Address {
    Address {
        key: key_of(found.id),
        relay: found.relay_urls().next().map(RelayUrl::to_string),
        sockets: found.ip_addrs().copied().take(Address::MOST_SOCKETS).collect(),
    }
}

pub async fn bind(identity: Identity, relays: &Relays) -> Result<Endpoint, Message> {
    let builder = match relays {
        Relays::Public => Endpoint::builder(presets::N0),
        Relays::None => Endpoint::builder(presets::Minimal).relay_mode(RelayMode::Disabled),
        Relays::Own(url) => {
            Endpoint::builder(presets::Minimal).relay_mode(RelayMode::custom([url.clone()]))
        }
    };
    // One stream each way is all that the other side can fill.
    let limits = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(0u8.into())
        .max_concurrent_uni_streams(1u8.into())
        .receive_window((4 * LONGEST_PACKET as u32).into())
        .datagram_receive_buffer_size(None)
        .max_idle_timeout(LONGEST_SILENCE.try_into().ok());
    let endpoint = builder
        .bind_addr((Ipv4Addr::UNSPECIFIED, port_for(identity.key())))
        .map_err(Message::verbatim)?
        .secret_key(identity.0)
        .alpns(vec![PROTOCOL.to_vec()])
        .transport_config(limits.build())
        // Or it would also ask public name servers that the player has not chosen.
        .dns_resolver(DnsResolver::builder().with_system_defaults().disable_fallback().build())
        .bind()
        .await
        .map_err(Message::verbatim)?;
    let local = MdnsAddressLookup::builder().service_name(LOOKUP_SERVICE);
    // Where there is no multicast, the other ways remain.
    if let Ok(local) = local.discovery_cadence(LOOKUP_INTERVAL).build(endpoint.id()) {
        endpoint.address_lookup().map_err(Message::verbatim)?.add(local);
    }
    Ok(endpoint)
}

/// The same on every run if it is free, so that an address which a friend has kept still holds.
fn port_for(key: Key) -> u16 {
    const DYNAMIC_PORTS: u16 = 0xc000;
    let port = DYNAMIC_PORTS | u16::from_le_bytes([key.0[0], key.0[1]]);
    UdpSocket::bind((Ipv4Addr::UNSPECIFIED, port)).map_or(0, |_| port)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relay_is_read_as_people_type_it_and_a_slip_never_means_the_public_ones() {
        assert_eq!(" ".parse(), Ok(Relays::Public));
        assert_eq!(" None\n".parse(), Ok(Relays::None));
        let own = Relays::Own("https://relay.example/".parse().unwrap());
        assert_eq!("HTTPS://Relay.example ".parse(), Ok(own));
        for slip in ["no", "relay.example", "relay.example:3340", "file:///etc"] {
            assert!(slip.parse::<Relays>().unwrap_err().to_string().contains(slip));
        }
    }

    #[test]
    fn with_no_relay_the_one_in_an_invitation_is_not_used() {
        let key = key_of(iroh::SecretKey::from_bytes(&[1; 32]).public());
        let address = Address { relay: Some("https://relay.example".into()), ..Address::of(key) };
        let count = |relays: Relays| relays.way_to(&address).unwrap().relay_urls().count();
        assert_eq!([Relays::None, Relays::Public].map(count), [0, 1]);
    }
}
