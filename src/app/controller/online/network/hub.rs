//! Keeps up the connections that the plan asks for, and ends the others.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use iroh::{
    Endpoint, EndpointAddr, Watcher,
    endpoint::{Connection, Incoming, TransportAddrUsage},
};
use n0_future::StreamExt;
use tokio::{
    select,
    sync::mpsc,
    task::JoinSet,
    time::{interval, timeout},
};
use wuzi_core::{
    message::Message,
    online::{Key, Packet},
};

use super::{
    Identity, News, Plan, Relays, Task, Tell,
    connection::{PARTING_TIME, converse},
    endpoint::{self, PROTOCOL, address_of, key_of},
    nearby::Nearby,
};

const RELAY_TIME: Duration = Duration::from_secs(5);
const CALL_TIME: Duration = Duration::from_secs(8);
const REDIAL_PAUSE: Duration = Duration::from_secs(2);
/// A stranger has this long to show an invitation.
const STRANGERS_TIME: Duration = Duration::from_secs(5);
/// Beyond those that the plan names.
const MOST_STRANGERS: usize = 16;
const OUTBOX_LENGTH: usize = 256;

struct Peer {
    /// The latest last. There are two if each side has called the other, or one is dead.
    outboxes: Vec<mpsc::Sender<Packet>>,
    wanted_at: Instant,
}

struct Hub {
    endpoint: Endpoint,
    relays: Relays,
    tell: Tell,
    plan: Plan,
    peers: BTreeMap<Key, Peer>,
    /// When each may be called again. `None` while a call is under way.
    redials: BTreeMap<Key, Option<Instant>>,
    calls: JoinSet<(Key, Option<Connection>)>,
    answers: JoinSet<Option<Connection>>,
    conversations: JoinSet<Key>,
    nearby: Option<Nearby>,
}

/// Runs until the tasks' sender is dropped.
pub async fn serve(
    identity: Identity,
    relays: Relays,
    mut tasks: mpsc::UnboundedReceiver<Task>,
    tell: Tell,
) -> Result<(), Message> {
    let endpoint = endpoint::bind(identity, &relays).await?;
    tokio::spawn(tell_own_address(endpoint.clone(), relays != Relays::None, tell.clone()));
    let (mut own_address, mut round) = (endpoint.watch_addr().stream(), interval(REDIAL_PAUSE / 2));
    let (plan, peers, redials, calls, answers, conversations, nearby) = Default::default();
    let mut hub =
        Hub { endpoint, relays, tell, plan, peers, redials, calls, answers, conversations, nearby };
    loop {
        select! {
            task = tasks.recv() => match task {
                Some(Task::Follow(plan)) => hub.follow(plan).await,
                Some(Task::Send(key, packet)) => hub.send(key, packet),
                None => break,
            },
            Some(incoming) = hub.endpoint.accept() => hub.answer(incoming),
            Some(answered) = hub.answers.join_next() => {
                if let Ok(Some(connection)) = answered {
                    hub.take(connection).await;
                }
            }
            Some(Ok((key, connection))) = hub.calls.join_next() => {
                hub.redials.insert(key, Some(Instant::now() + REDIAL_PAUSE));
                if let Some(connection) = connection {
                    hub.take(connection).await;
                }
            }
            Some(Ok(key)) = hub.conversations.join_next() => hub.tidy(key).await,
            Some(_) = own_address.next() => hub.list(),
            _ = round.tick() => hub.keep_up().await,
        }
    }
    hub.peers.clear();
    timeout(PARTING_TIME, hub.conversations.join_all()).await.ok();
    timeout(PARTING_TIME / 3, hub.endpoint.close()).await.ok();
    Ok(())
}

async fn tell_own_address(endpoint: Endpoint, has_relay: bool, tell: Tell) {
    if has_relay {
        timeout(RELAY_TIME, endpoint.online()).await.ok();
    }
    endpoint.watch_addr().stream().for_each(|own| tell(News::Reachable(address_of(&own)))).await;
}

impl Hub {
    async fn follow(&mut self, plan: Plan) {
        self.plan = plan;
        self.keep_up().await;
        self.list();
    }

    fn list(&self) {
        self.nearby
            .as_ref()
            .inspect(|it| it.list(self.plan.listing.as_ref(), &self.endpoint.addr()));
    }

    fn wants(&self, key: Key) -> bool {
        self.plan.calls.iter().any(|it| it.key == key) || self.plan.callers.contains(&key)
    }

    async fn keep_up(&mut self) {
        let now = Instant::now();
        for key in Vec::from_iter(self.peers.keys().copied()) {
            let is_wanted = self.wants(key);
            match self.peers.get_mut(&key) {
                Some(peer) if is_wanted => peer.wanted_at = now,
                Some(peer) if now > peer.wanted_at + STRANGERS_TIME => peer.outboxes.clear(),
                _ => {}
            }
        }
        self.redials.retain(|_, due| due.is_none_or(|due| now < due));
        for address in &self.plan.calls {
            let (key, endpoint) = (address.key, self.endpoint.clone());
            let is_due = !self.peers.contains_key(&key) && !self.redials.contains_key(&key);
            if let Some(way) = self.relays.way_to(address).filter(|_| is_due) {
                self.redials.insert(key, None);
                self.calls.spawn(async move {
                    let called = timeout(CALL_TIME, endpoint.connect(way, PROTOCOL)).await;
                    (key, called.ok().and_then(Result::ok))
                });
            }
        }
        if !self.plan.looks_nearby {
            self.nearby = None;
        } else if self.nearby.is_none() {
            self.nearby = Nearby::watch(&self.endpoint, self.tell.clone()).await;
            self.list();
        }
    }

    fn answer(&mut self, incoming: Incoming) {
        if self.answers.len() < MOST_STRANGERS {
            self.answers.spawn(async move { timeout(CALL_TIME, incoming).await.ok()?.ok() });
        }
    }

    async fn take(&mut self, connection: Connection) {
        let key = key_of(connection.remote_id());
        let strangers = self.peers.keys().filter(|&&it| !self.wants(it)).count();
        let is_full = self.conversations.len() > 2 * (MOST_STRANGERS + self.plan.calls.len());
        if is_full || strangers >= MOST_STRANGERS && !self.wants(key) {
            return;
        }
        let (outbox, packets) = mpsc::channel(OUTBOX_LENGTH);
        let new = || Peer { outboxes: Vec::new(), wanted_at: Instant::now() };
        let outboxes = &mut self.peers.entry(key).or_insert_with(new).outboxes;
        outboxes.drain(..outboxes.len().saturating_sub(1));
        outboxes.push(outbox);
        self.tell_connected(key).await;
        let conversation = converse(connection, packets, self.tell.clone());
        self.conversations.spawn(async move {
            conversation.await;
            key
        });
    }

    /// After a conversation has ended.
    async fn tidy(&mut self, key: Key) {
        let Some(peer) = self.peers.get_mut(&key) else { return };
        peer.outboxes.retain(|outbox| !outbox.is_closed());
        if peer.outboxes.is_empty() {
            self.peers.remove(&key);
            self.redials.entry(key).or_insert(Some(Instant::now() + REDIAL_PAUSE / 2));
            (self.tell)(News::Disconnected(key));
        } else {
            self.tell_connected(key).await;
        }
    }

    async fn tell_connected(&self, key: Key) {
        let Ok(id) = iroh::EndpointId::from_bytes(&key.0) else { return };
        let known = self.endpoint.remote_info(id).await;
        let ways = known.into_iter().flat_map(|it| it.into_addrs());
        // The others may be from long ago.
        let ways = ways
            .filter(|it| matches!(it.usage(), TransportAddrUsage::Active))
            .map(|it| it.into_addr());
        (self.tell)(News::Connected(address_of(&EndpointAddr::from_parts(id, ways))));
    }

    /// One who does not read is hung up on.
    fn send(&mut self, key: Key, packet: Packet) {
        if let Some(Peer { outboxes, .. }) = self.peers.get_mut(&key) {
            outboxes.pop_if(|outbox| outbox.try_send(packet).is_err());
        }
    }
}
