//! A peer for the tests that takes up an invitation and then says what it is told to.
//!
//! Usage: `test-rogue LINK TEXT COUNT`. It prints all that it has heard when it is hung up on.

use std::env;

use iroh::{Endpoint, EndpointAddr, EndpointId, TransportAddr, endpoint::presets};
use wuzi_core::online::{Invitation, Packet};

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let [link, text, count] = Vec::from_iter(env::args().skip(1)).try_into().unwrap();
    let Invitation { address, secret, offer } = link.parse().unwrap();
    let id = EndpointId::from_bytes(&address.key.0).unwrap();
    let host = EndpointAddr::from_parts(id, address.sockets.into_iter().map(TransportAddr::Ip));
    let endpoint = Endpoint::bind(presets::Minimal).await.unwrap();
    let connection = endpoint.connect(host, b"wuzi").await.unwrap();
    let mut own = connection.open_uni().await.unwrap();
    own.write_all((Packet::Join { secret, offer }.encode() + "\n").as_bytes()).await.unwrap();

    let (mut other, mut first) = (connection.accept_uni().await.unwrap(), [0]);
    other.read_exact(&mut first).await.unwrap();
    own.write_all(text.repeat(count.parse().unwrap()).as_bytes()).await.ok();
    let rest = other.read_to_end(1 << 20).await.unwrap();
    print!("{}", String::from_utf8_lossy(&[&first[..], &rest].concat()));
}
