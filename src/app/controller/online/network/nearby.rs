//! Invitations on the local network. They have a service of their own, because the one that looks
//! up addresses keeps quiet about any computer that it is looking for.

use iroh::{
    Endpoint, EndpointAddr,
    address_lookup::{AddressLookup, EndpointData},
};
use iroh_mdns_address_lookup::{DiscoveryEvent, MdnsAddressLookup};
use n0_future::{StreamExt, task::AbortOnDropHandle};
use wuzi_core::online::{Address, GameOffer};

use super::{
    News, Tell,
    endpoint::{address_of, key_of},
};

const SERVICE: &str = "wuzi-nearby";

pub struct Nearby {
    directory: MdnsAddressLookup,
    _watching: AbortOnDropHandle<()>,
}

impl Nearby {
    /// `None` where there is no local network.
    pub async fn watch(endpoint: &Endpoint, tell: Tell) -> Option<Self> {
        let directory =
            MdnsAddressLookup::builder().service_name(SERVICE).build(endpoint.id()).ok()?;
        let sightings = directory.subscribe().await.filter_map(|event| match event {
            DiscoveryEvent::Discovered { endpoint_info: found, .. } => {
                let offer = found.user_data().and_then(|it| GameOffer::from_listing(it.as_ref()));
                // Nobody can send this computer to a relay just by being near.
                let address = Address { relay: None, ..address_of(&found.into_endpoint_addr()) };
                Some(News::Nearby(address, offer))
            }
            DiscoveryEvent::Expired { endpoint_id } => {
                Some(News::Nearby(Address::of(key_of(endpoint_id)), None))
            }
            _ => None,
        });
        let watching = tokio::spawn(sightings.for_each(move |news| tell(news)));
        Some(Self { directory, _watching: AbortOnDropHandle::new(watching) })
    }

    pub fn list(&self, offer: Option<&GameOffer>, own: &EndpointAddr) {
        let mut record = EndpointData::default();
        if let Some(offer) = offer {
            record.add_ip_addrs(own.ip_addrs().copied().collect());
            record.set_user_data(offer.clone().listing().parse().ok());
        }
        self.directory.publish(&record);
    }
}
