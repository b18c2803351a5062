use super::{testing::*, *};
use crate::rules::Rule;

const STRANGER: Key = Ident([3; 32]);

/// Computers that all reach each other.
struct Hall {
    lobbies: Vec<(Key, Lobby)>,
    meetings: Vec<(Key, Meeting)>,
    /// With its receiver.
    heard: Vec<(Key, Packet)>,
}

fn offer(called: &str) -> GameOffer {
    GameOffer { name: name(called), conditions: Conditions::default() }
}

impl Hall {
    /// The first two have played before.
    fn new() -> Self {
        let friend = |key| [Friend { name: name("Old"), address: Address::of(key) }];
        let lobbies = vec![
            (KEYS[0], Lobby::inviting(KEYS[0], offer("Ann"), ID, &friend(KEYS[1]))),
            (KEYS[1], Lobby::inviting(KEYS[1], offer("Bob"), Ident([8; 16]), &friend(KEYS[0]))),
            (STRANGER, Lobby::visiting(STRANGER, name("Eve"))),
        ];
        Self { lobbies, meetings: Vec::new(), heard: Vec::new() }
    }

    fn at(&mut self, key: Key) -> &mut Lobby {
        &mut self.lobbies.iter_mut().find(|it| it.0 == key).unwrap().1
    }

    fn link_of(&mut self, key: Key) -> Invitation {
        self.at(key).invitation(Address::of(key)).unwrap()
    }

    /// All that is waiting leaves at once, and so crosses.
    fn deliver(&mut self) {
        loop {
            let lobbies = self.lobbies.iter_mut();
            let sent =
                lobbies.flat_map(|(from, it)| it.take_outgoing().into_iter().map(|it| (*from, it)));
            let sent: Vec<_> = sent.collect();
            if sent.is_empty() {
                return;
            }
            for (from, outgoing) in sent {
                let (to, packet) = match outgoing {
                    Outgoing::Send(to, packet) => (to, packet),
                    Outgoing::Meet(meeting) => {
                        self.meetings.push((from, meeting.clone()));
                        if !meeting.is_host {
                            continue;
                        }
                        let offer = self.at(from).offer().clone();
                        (meeting.friend, Packet::Welcome { id: meeting.id, offer })
                    }
                };
                self.heard.push((to, packet.clone()));
                self.at(to).hear(from, packet);
            }
        }
    }

    fn failure(&mut self, key: Key) -> String {
        self.at(key).joining().unwrap().failure.as_ref().unwrap().to_string()
    }

    fn assert_ann_hosts_bob(&self) {
        let met = |is_host| meeting(Conditions::default(), is_host);
        assert_eq!(self.meetings, [(KEYS[0], met(true)), (KEYS[1], met(false))]);
    }
}

#[test]
fn a_link_admits_one_person_and_the_second_learns_nothing() {
    let mut hall = Hall::new();
    let link = hall.link_of(KEYS[0]);
    hall.at(KEYS[1]).join(link.clone());
    hall.at(STRANGER).join(link);
    hall.deliver();
    hall.assert_ann_hosts_bob();
    hall.heard.retain(|(to, _)| *to == STRANGER);
    assert_eq!(hall.heard, [(STRANGER, Packet::Refuse { reason: Refusal::NoInvitation })]);
}

#[test]
fn a_wrong_secret_other_conditions_or_a_knock_without_a_listing_is_refused() {
    let changes: [fn(&mut Invitation); 3] = [
        |it| it.secret = Some(Ident([0; 16])),
        |it| it.offer.conditions.rule = Rule::Caro,
        |it| it.secret = None,
    ];
    for change in changes {
        let mut hall = Hall::new();
        let mut link = hall.link_of(KEYS[0]);
        change(&mut link);
        hall.at(STRANGER).join(link);
        hall.deliver();
        assert!(hall.failure(STRANGER).contains("used or withdrawn"));
        assert!(hall.meetings.is_empty() && hall.at(KEYS[0]).knocks().is_empty());
    }
}

#[test]
fn somebody_nearby_gets_in_only_when_the_inviter_says_so_and_cannot_nag() {
    let mut hall = Hall::new();
    hall.at(KEYS[0]).list(true);
    let listing = Invitation { secret: None, ..hall.link_of(KEYS[0]) };
    [STRANGER, KEYS[1]].into_iter().for_each(|key| hall.at(key).join(listing.clone()));
    hall.deliver();
    assert!(hall.meetings.is_empty() && hall.at(KEYS[1]).joining().unwrap().has_knocked);

    for _ in 0..2 {
        assert_eq!(hall.at(KEYS[0]).knocks().len(), 2);
        hall.at(KEYS[0]).answer_knock(STRANGER, false);
        hall.deliver();
        hall.at(STRANGER).join(listing.clone());
        hall.deliver();
    }
    assert_eq!(hall.failure(STRANGER), "You were not let in");
    assert_eq!(hall.at(KEYS[0]).knocks(), [(KEYS[1], name("Bob"))]);
    hall.at(KEYS[0]).answer_knock(KEYS[1], true);
    hall.deliver();
    hall.assert_ann_hosts_bob();
}

#[test]
fn two_friends_who_take_up_each_others_challenge_at_once_get_one_game() {
    let mut hall = Hall::new();
    let pairs = [(KEYS[0], KEYS[1]), (KEYS[1], KEYS[0])];
    pairs.into_iter().for_each(|(own, other)| hall.at(own).challenge(other, true));
    hall.deliver();
    for (own, other) in pairs {
        let Presence::Challenging(id, offer) = hall.at(own).acquaintances()[0].presence.clone()
        else {
            panic!("no challenge has come");
        };
        hall.at(own).join(Invitation { address: Address::of(other), secret: Some(id), offer });
    }
    hall.deliver();
    hall.assert_ann_hosts_bob();
}

#[test]
fn only_a_friend_is_told_who_is_here_and_a_welcome_that_nobody_asked_for_starts_nothing() {
    let mut hall = Hall::new();
    hall.at(KEYS[0]).greet(STRANGER);
    hall.at(KEYS[0]).hear(STRANGER, Packet::Here { challenge: None });
    hall.at(KEYS[0]).hear(KEYS[1], Packet::Welcome { id: ID, offer: offer("Bob") });
    assert_eq!(hall.at(KEYS[0]).take_outgoing(), []);

    hall.at(KEYS[0]).greet(KEYS[1]);
    hall.deliver();
    assert!(KEYS.iter().all(|&key| hall.at(key).acquaintances()[0].presence == Presence::Here));
}

#[test]
fn a_welcome_with_other_conditions_than_were_shown_is_not_taken() {
    let mut hall = Hall::new();
    let link = hall.link_of(KEYS[0]);
    hall.at(STRANGER).join(link);
    hall.at(STRANGER).take_outgoing();
    let conditions = Conditions { allows_help: true, ..Conditions::default() };
    let offer = GameOffer { conditions, ..offer("Ann") };
    hall.at(STRANGER).hear(KEYS[0], Packet::Welcome { id: ID, offer });
    assert_eq!(hall.at(STRANGER).take_outgoing(), []);
}
