//! A relay for the tests, which start it in a network of their own. It is never installed.

use std::{future, net::Ipv4Addr};

use iroh_relay::server::{RelayConfig, Server, ServerConfig};

/// Prints its port when it is ready.
#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut config = ServerConfig::default();
    config.relay = Some(RelayConfig::new((Ipv4Addr::UNSPECIFIED, 0)));
    let server = Server::spawn(config).await.unwrap();
    println!("{}", server.http_addr().unwrap().port());
    future::pending().await
}
