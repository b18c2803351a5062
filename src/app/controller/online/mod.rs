//! Playing online. The [`Switchboard`] passes what comes from the network to the lobby or the game,
//! and what they say back. It is on the network only while one of the two wants it.

mod address_book;
mod identity;
mod network;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use address_book::AddressBook;
use gio::prelude::*;
pub use identity::Identity;
use network::{Closing, Network, Plan};
pub use network::{News, Relays};
use wuzi_core::{
    message,
    message::Message,
    online::{
        Address, Conditions, GameId, GameOffer, Invitation, Key, Link, Lobby, Meeting, Name,
        Outgoing, Packet, Refusal,
    },
    session::{Command, Effect, WithFriend},
};

use super::{Event, Next, Request, disk::Disk, queue::Sender};
use crate::app::settings::Settings;

/// What the player does to find somebody to play.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    /// Opens the lobby, with an invitation.
    Invite(GameOffer),
    /// Opens the lobby with no invitation.
    Visit(Name),
    Close,
    Join(Box<Invitation>),
    StopJoining,
    List(bool),
    AnswerKnock(Key, bool),
    Challenge(Key, bool),
    Forget(Key),
    /// Says where the friend of a game is to be tried, if no better place is known.
    Locate(Address),
}

pub struct Switchboard {
    disk: Disk,
    folder: PathBuf,
    settings: Settings,
    sender: Sender<Request>,
    book: AddressBook,
    lobby: Option<Lobby>,
    network: Option<Network>,
    closing: Option<Closing>,
    own_address: Option<Address>,
    relayed: BTreeSet<Key>,
    /// The secret of a link that may have been sent, and holds again under the same conditions.
    unused: Option<(Conditions, GameId)>,
    /// It goes with each report until the guest has answered.
    welcome: Option<(GameId, GameOffer)>,
    /// For the controller to handle next.
    requests: Vec<Request>,
}

impl Switchboard {
    pub fn new(disk: Disk, folder: &Path, settings: Settings, sender: Sender<Request>) -> Self {
        Self {
            book: AddressBook::new(disk.clone(), folder),
            disk,
            folder: folder.to_owned(),
            settings,
            sender,
            lobby: None,
            network: None,
            closing: None,
            own_address: None,
            relayed: BTreeSet::new(),
            unused: None,
            welcome: None,
            requests: Vec::new(),
        }
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        self.lobby.as_ref()
    }

    /// `None` until it is known where this computer can be found.
    pub fn invitation(&self) -> Option<Invitation> {
        self.lobby()?.invitation(self.own_address.clone()?)
    }

    pub fn is_own(&self, key: Key) -> bool {
        Identity::stored_key(&self.folder) == Some(key)
    }

    pub fn is_relayed(&self, key: Key) -> bool {
        self.relayed.contains(&key)
    }

    pub(super) fn obey(&mut self, errand: Errand) -> Vec<Request> {
        match (errand, &mut self.lobby) {
            (Errand::Invite(offer), _) => {
                self.unused.take_if(|(conditions, _)| *conditions != offer.conditions);
                let fresh = (offer.conditions, GameId::random(&mut rand::rng()));
                let (secret, friends) = (self.unused.get_or_insert(fresh).1, self.book.friends());
                self.open_lobby(|own| Lobby::inviting(own, offer, secret, friends.all()));
            }
            (Errand::Visit(name), _) => self.open_lobby(|own| Lobby::visiting(own, name)),
            (Errand::Close, _) => self.close_lobby(),
            (Errand::Locate(address), _) => self.book.point_out(address),
            (Errand::Join(invitation), Some(lobby)) => {
                lobby.join(*invitation.clone());
                self.book.point_out(invitation.address);
            }
            (Errand::StopJoining, Some(lobby)) => lobby.stop_joining(),
            (Errand::List(is_listed), Some(lobby)) => lobby.list(is_listed),
            (Errand::AnswerKnock(key, lets_in), Some(lobby)) => lobby.answer_knock(key, lets_in),
            (Errand::Challenge(key, is_on), Some(lobby)) => lobby.challenge(key, is_on),
            (Errand::Forget(key), Some(lobby)) => {
                lobby.forget(key);
                self.book.forget(key);
            }
            (_, None) => {}
        }
        self.take_requests()
    }

    /// `link` is that of the game on the board.
    pub(super) fn hear(&mut self, news: News, link: Option<&Link>) -> Vec<Request> {
        let link = link.filter(|link| link.is_online());
        let is_friend = |key| link.is_some_and(|link| link.friend() == key);
        match news {
            News::Reachable(address) => self.own_address = Some(address),
            News::Nearby(address, offer) => self.in_lobby(|lobby| lobby.see(address, offer)),
            News::Routed { key, is_relayed: true } => _ = self.relayed.insert(key),
            News::Routed { key, is_relayed: false } => _ = self.relayed.remove(&key),
            News::Connected(address) => {
                let key = address.key;
                self.book.arrive(address, is_friend(key));
                self.in_lobby(|lobby| lobby.greet(key));
                self.tell_game(is_friend(key), WithFriend::Connected);
            }
            News::Disconnected(key) => {
                self.book.depart(|it| it == key && !is_friend(key));
                self.relayed.remove(&key);
                self.in_lobby(|lobby| lobby.lose(key));
                self.tell_game(is_friend(key), WithFriend::Disconnected);
            }
            News::Objected(key, objection) => {
                self.in_lobby(|lobby| lobby.object(key, objection));
                self.tell_game(is_friend(key), WithFriend::Dropped(objection.into()));
            }
            News::Failed(cause) => {
                self.go_offline();
                self.fail(cause);
            }
            News::Heard(key, packet, date) => {
                let game = link.filter(|_| is_friend(key)).map(|link| link.pact().id);
                match *packet {
                    Packet::Report(report) if Some(report.id) == game => {
                        self.welcome = None;
                        self.tell_game(true, WithFriend::Heard(report.into(), date));
                    }
                    Packet::Refuse { reason: reason @ Refusal::Objection } if game.is_some() => {
                        self.tell_game(true, WithFriend::Dropped(reason.into()));
                    }
                    // The welcome is on its way.
                    Packet::Join { .. } if game.is_some() && self.is_welcoming(game) => {}
                    Packet::Join { .. } if self.lobby.is_none() => {
                        self.send(key, Packet::Refuse { reason: Refusal::NoInvitation });
                    }
                    packet => self.in_lobby(|lobby| lobby.hear(key, packet)),
                }
            }
        }
        self.take_requests()
    }

    /// Follows every request, once the game is stored. What goes wrong here waits in the queue.
    pub(super) fn follow(&mut self, link: Option<&Link>, events: &[Event]) {
        let friend = link.filter(|link| link.is_online()).map(Link::friend);
        if friend.is_some()
            && self.network.is_none()
            && let Err(cause) = self.go_online()
        {
            self.fail(cause);
        }
        if let Some(link) = link {
            events.iter().filter_map(Event::effect).for_each(|it| self.tell_friend(link, it));
        }
        if friend.is_none() && self.lobby.is_none() {
            self.go_offline();
        } else {
            let plan = self.plan(friend);
            self.network.iter_mut().for_each(|network| network.follow(plan.clone()));
        }
        self.requests.extend(self.book.take_troubles());
        self.requests.drain(..).for_each(|request| self.sender.send(request));
    }

    /// Waits until the others have been told.
    pub(super) fn shut_down(&mut self) {
        self.go_offline();
        self.closing.take().into_iter().for_each(Closing::wait);
    }

    fn tell_friend(&self, link: &Link, effect: &Effect) {
        let key = link.friend();
        match effect {
            // The last game may have had something to say just as it made way for this one.
            Effect::Tell(report) if report.id == link.pact().id => {
                if let Some((id, offer)) = self.welcome.clone().filter(|it| it.0 == report.id) {
                    self.send(key, Packet::Welcome { id, offer });
                }
                self.send(key, Packet::Report(*report.clone()));
            }
            Effect::Objected => self.send(key, Packet::Refuse { reason: Refusal::Objection }),
            _ => {}
        }
    }

    fn is_welcoming(&self, game: Option<GameId>) -> bool {
        let is_inviting = self.lobby().is_some_and(Lobby::is_inviting);
        !is_inviting && self.welcome.as_ref().map(|it| it.0) == game
    }

    fn plan(&mut self, friend: Option<Key>) -> Plan {
        let friend = friend.map(|key| self.book.address(key));
        let lobby = self.lobby();
        Plan {
            calls: lobby.into_iter().flat_map(Lobby::calls).cloned().chain(friend).collect(),
            callers: lobby.into_iter().flat_map(Lobby::knocks).map(|(key, _)| *key).collect(),
            looks_nearby: lobby.is_some_and(Lobby::is_inviting),
            listing: lobby.filter(|it| it.is_listed()).map(|it| it.offer().clone()),
        }
    }

    fn open_lobby(&mut self, lobby: impl FnOnce(Key) -> Lobby) {
        self.close_lobby();
        match self.go_online() {
            Ok(own) => {
                let lobby = self.lobby.insert(lobby(own));
                self.book.present().for_each(|key| lobby.greet(key));
            }
            Err(cause) => self.fail(cause),
        }
    }

    fn close_lobby(&mut self) {
        let last_words = self.lobby.take().map(Lobby::close);
        self.pass_on(last_words.unwrap_or_default());
    }

    fn in_lobby(&mut self, act: impl FnOnce(&mut Lobby)) {
        self.lobby.as_mut().map(act);
    }

    fn tell_game(&mut self, concerns_it: bool, news: WithFriend) {
        self.requests.extend(concerns_it.then(|| Command::Friend(news).into()));
    }

    fn take_requests(&mut self) -> Vec<Request> {
        let outgoing = self.lobby.as_mut().map(Lobby::take_outgoing);
        self.pass_on(outgoing.unwrap_or_default());
        std::mem::take(&mut self.requests)
    }

    fn pass_on(&mut self, outgoing: Vec<Outgoing>) {
        for each in outgoing {
            match each {
                Outgoing::Send(key, packet) => self.send(key, packet),
                Outgoing::Meet(meeting) => self.meet(meeting),
            }
        }
    }

    fn meet(&mut self, meeting: Meeting) {
        let offer = self.lobby().filter(|_| meeting.is_host).map(|lobby| lobby.offer().clone());
        self.unused.take_if(|(_, secret)| *secret == meeting.id);
        self.welcome = offer.map(|offer| (meeting.id, offer));
        self.book.remember(meeting.friend, meeting.name.clone());
        self.requests.push(Next::Meeting(meeting, self.settings.person("player")).into());
    }

    /// Returns this computer's key.
    fn go_online(&mut self) -> Result<Key, Message> {
        let identity = Identity::load(&self.disk, &self.folder)?;
        let key = identity.key();
        if self.network.is_none() {
            let (relays, sender) = (self.settings.string("relay").parse()?, self.sender.clone());
            let tell = move |news| sender.send(Request::Network(news));
            self.network = Some(Network::start(identity, relays, self.closing.take(), tell));
        }
        Ok(key)
    }

    fn go_offline(&mut self) {
        if let Some(network) = self.network.take() {
            self.closing = Some(network.close());
            (self.own_address, self.relayed) = Default::default();
            self.book.depart(|_| true);
        }
    }

    fn fail(&mut self, cause: Message) {
        self.lobby = None;
        self.tell_game(true, WithFriend::Dropped(cause.clone()));
        self.requests.push(Request::Report(message!("Could Not Go Online"), cause));
    }

    fn send(&self, key: Key, packet: Packet) {
        self.network.as_ref().inspect(|network| network.send(key, packet));
    }
}

#[cfg(test)]
mod failure_tests;
