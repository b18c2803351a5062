//! Finding somebody to play: an open invitation, those nearby, old friends, and joining any of them.

use std::{collections::BTreeMap, mem};

use super::{
    Address, Friend, GameId, GameOffer, Invitation, Key, Meeting, Name, Objection, Packet, Refusal,
};
use crate::message::Message;

/// Anybody on the local network can add to these lists.
const MOST_NEARBY: usize = 20;
const MOST_KNOCKS: usize = 5;
/// The first refusal may be a slip.
const MOST_TRIES: u8 = 2;

#[derive(Clone, Debug, PartialEq)]
pub enum Outgoing {
    Send(Key, Packet),
    Meet(Meeting),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    #[default]
    Away,
    Here,
    Challenging(GameId, GameOffer),
    /// At the board of a game with this computer.
    Waiting(GameId),
    /// With what was wrong with their last packet.
    Unintelligible(Message),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Acquaintance {
    pub friend: Friend,
    pub presence: Presence,
    pub is_challenged: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Joining {
    pub invitation: Invitation,
    /// Whether the inviter has been reached, and is being asked.
    pub has_knocked: bool,
    pub failure: Option<Message>,
}

pub struct Lobby {
    own: Key,
    offer: GameOffer,
    /// `None` if the player has only come to join.
    secret: Option<GameId>,
    is_listed: bool,
    joining: Option<Joining>,
    knocks: Vec<(Key, Name)>,
    turned_away: BTreeMap<Key, u8>,
    nearby: BTreeMap<Key, Invitation>,
    acquaintances: Vec<Acquaintance>,
    outgoing: Vec<Outgoing>,
}

impl Presence {
    fn is_listening(&self) -> bool {
        matches!(self, Self::Here | Self::Challenging(..))
    }
}

impl Lobby {
    pub fn inviting(own: Key, offer: GameOffer, secret: GameId, friends: &[Friend]) -> Self {
        let away = |friend: &Friend| Acquaintance {
            friend: friend.clone(),
            presence: Presence::Away,
            is_challenged: false,
        };
        let acquaintances = friends.iter().map(away).collect();
        Self { offer, secret: Some(secret), acquaintances, ..Self::visiting(own, Name::default()) }
    }

    /// With no invitation of its own.
    pub fn visiting(own: Key, name: Name) -> Self {
        Self {
            own,
            offer: GameOffer { name, ..GameOffer::default() },
            secret: None,
            is_listed: false,
            joining: None,
            knocks: Vec::new(),
            turned_away: BTreeMap::new(),
            nearby: BTreeMap::new(),
            acquaintances: Vec::new(),
            outgoing: Vec::new(),
        }
    }

    pub fn offer(&self) -> &GameOffer {
        &self.offer
    }

    pub fn is_inviting(&self) -> bool {
        self.secret.is_some()
    }

    pub fn invitation(&self, address: Address) -> Option<Invitation> {
        self.secret.map(|_| Invitation { address, secret: self.secret, offer: self.offer.clone() })
    }

    pub fn is_listed(&self) -> bool {
        self.is_listed
    }

    pub fn joining(&self) -> Option<&Joining> {
        self.joining.as_ref()
    }

    /// Those who have seen the listing, and wait to be let in.
    pub fn knocks(&self) -> &[(Key, Name)] {
        &self.knocks
    }

    pub fn nearby(&self) -> impl Iterator<Item = &Invitation> {
        self.nearby.values()
    }

    pub fn acquaintances(&self) -> &[Acquaintance] {
        &self.acquaintances
    }

    /// Those to keep a connection with. One who knocks keeps their own.
    pub fn calls(&self) -> impl Iterator<Item = &Address> {
        let joined = self.host().map(|invitation| &invitation.address);
        joined.into_iter().chain(self.acquaintances.iter().map(|it| &it.friend.address))
    }

    /// Returns its last words.
    pub fn close(mut self) -> Vec<Outgoing> {
        self.list(false);
        let gone: Vec<_> = self.calls().map(|it| Outgoing::Send(it.key, Packet::Gone)).collect();
        [self.outgoing, gone].concat()
    }

    pub fn take_outgoing(&mut self) -> Vec<Outgoing> {
        mem::take(&mut self.outgoing)
    }

    pub fn list(&mut self, is_listed: bool) {
        self.is_listed = is_listed && self.is_inviting();
        while let (false, Some(&(key, _))) = (is_listed, self.knocks.first()) {
            self.knocks.remove(0);
            self.refuse(key, Refusal::NoInvitation);
        }
    }

    pub fn join(&mut self, invitation: Invitation) {
        let key = invitation.address.key;
        self.joining = Some(Joining { invitation, has_knocked: false, failure: None });
        self.greet(key);
    }

    pub fn stop_joining(&mut self) {
        let Some(key) = self.joining.take().map(|it| it.invitation.address.key) else { return };
        self.outgoing.push(Outgoing::Send(key, Packet::Gone));
        self.greet(key);
    }

    pub fn answer_knock(&mut self, key: Key, lets_in: bool) {
        let Some(index) = self.knocks.iter().position(|(it, _)| *it == key) else { return };
        let (_, name) = self.knocks.remove(index);
        if lets_in {
            self.admit(key, name);
        } else {
            *self.turned_away.entry(key).or_default() += 1;
            self.refuse(key, Refusal::Declined);
        }
    }

    pub fn challenge(&mut self, key: Key, is_challenged: bool) {
        self.acquaintance(key).into_iter().for_each(|it| it.is_challenged = is_challenged);
        self.greet(key);
    }

    pub fn forget(&mut self, key: Key) {
        self.acquaintances.retain(|it| it.friend.address.key != key);
    }

    /// A listing on the local network has appeared, changed or gone.
    pub fn see(&mut self, address: Address, offer: Option<GameOffer>) {
        self.nearby.remove(&address.key);
        if let Some(offer) = offer.filter(|_| self.nearby.len() < MOST_NEARBY) {
            self.nearby.insert(address.key, Invitation { address, secret: None, offer });
        }
    }

    /// Says all that a computer may not have heard. That can be repeated without harm.
    pub fn greet(&mut self, key: Key) {
        if let Some(&mut Acquaintance { is_challenged, .. }) = self.acquaintance(key) {
            let challenge =
                self.secret.filter(|_| is_challenged).map(|it| (it, self.offer.clone()));
            self.outgoing.push(Outgoing::Send(key, Packet::Here { challenge }));
        }
        if let Some(Invitation { secret, offer, .. }) =
            self.host().filter(|it| it.address.key == key)
        {
            let offer = GameOffer { name: self.offer.name.clone(), conditions: offer.conditions };
            self.outgoing.push(Outgoing::Send(key, Packet::Join { secret: *secret, offer }));
        }
    }

    pub fn lose(&mut self, key: Key) {
        self.knocks.retain(|(it, _)| *it != key);
        let friend = self.acquaintance(key);
        let friend = friend.filter(|it| !matches!(it.presence, Presence::Unintelligible(_)));
        friend.into_iter().for_each(|it| it.presence = Presence::Away);
        self.joined(key).into_iter().for_each(|it| it.has_knocked = false);
    }

    pub fn object(&mut self, key: Key, objection: Objection) {
        self.note(key, Presence::Unintelligible(objection.into()));
        self.fail(key, objection.into());
    }

    pub fn hear(&mut self, key: Key, packet: Packet) {
        match packet {
            Packet::Here { challenge } => {
                let challenging = |(id, offer)| Presence::Challenging(id, offer);
                self.note(key, challenge.map_or(Presence::Here, challenging));
            }
            Packet::Gone => self.lose(key),
            Packet::Report(report) => {
                // Their game goes on under their own list.
                if self.acquaintance(key).is_some_and(|it| !it.presence.is_listening()) {
                    self.note(key, Presence::Waiting(report.id));
                }
            }
            Packet::Join { secret, offer } => self.hear_join(key, secret, offer),
            Packet::Wait => self.joined(key).into_iter().for_each(|it| it.has_knocked = true),
            Packet::Refuse { reason } => self.fail(key, reason.into()),
            Packet::Welcome { id, offer: GameOffer { name, conditions } } => {
                let is_it = |Joining { invitation: it, .. }: &&mut Joining| {
                    it.secret.is_none_or(|it| it == id) && it.offer.conditions == conditions
                };
                if self.joined(key).filter(is_it).is_some() {
                    self.meet(Meeting { id, friend: key, name, conditions, is_host: false });
                }
            }
        }
    }

    fn fail(&mut self, key: Key, reason: Message) {
        self.joined(key).into_iter().for_each(|it| it.failure = Some(reason.clone()));
    }

    fn hear_join(&mut self, key: Key, secret: Option<GameId>, offer: GameOffer) {
        let is_open = self.is_inviting() && offer.conditions == self.offer.conditions;
        let is_invited = if secret.is_some() { secret == self.secret } else { self.is_listed };
        // Of two who take up each other's invitations at once, the lower key is the host.
        let is_crossing = self.joined(key).is_some();
        if is_crossing && key < self.own {
            return;
        }
        if !is_open || !is_invited || self.host().is_some() && !is_crossing {
            self.refuse(key, Refusal::NoInvitation);
        } else if secret.is_some() || is_crossing {
            self.admit(key, offer.name);
        } else {
            self.knocks.retain(|(it, _)| *it != key);
            if self.turned_away.get(&key) == Some(&MOST_TRIES) || self.knocks.len() == MOST_KNOCKS {
                return self.refuse(key, Refusal::Declined);
            }
            self.knocks.push((key, offer.name));
            self.outgoing.push(Outgoing::Send(key, Packet::Wait));
        }
    }

    /// A friend who has only now come to their own list is told of this side in return.
    fn note(&mut self, key: Key, presence: Presence) {
        let Some(acquaintance) = self.acquaintance(key) else { return };
        let has_come = presence.is_listening() && !acquaintance.presence.is_listening();
        acquaintance.presence = presence;
        if has_come {
            self.greet(key);
        }
    }

    fn admit(&mut self, friend: Key, name: Name) {
        if let Some(id) = self.secret {
            self.meet(Meeting {
                id,
                friend,
                name,
                conditions: self.offer.conditions,
                is_host: true,
            });
        }
    }

    /// Nobody else can be met from here after this.
    fn meet(&mut self, meeting: Meeting) {
        self.list(false);
        (self.secret, self.joining) = (None, None);
        self.outgoing.push(Outgoing::Meet(meeting));
    }

    fn refuse(&mut self, key: Key, reason: Refusal) {
        self.outgoing.push(Outgoing::Send(key, Packet::Refuse { reason }));
    }

    fn host(&self) -> Option<&Invitation> {
        self.joining.as_ref().filter(|it| it.failure.is_none()).map(|it| &it.invitation)
    }

    fn joined(&mut self, key: Key) -> Option<&mut Joining> {
        self.joining.as_mut().filter(|it| it.failure.is_none() && it.invitation.address.key == key)
    }

    fn acquaintance(&mut self, key: Key) -> Option<&mut Acquaintance> {
        self.acquaintances.iter_mut().find(|it| it.friend.address.key == key)
    }
}
