//! What the page says of each computer in the lobby, and what can be done about it.

use gettextrs::gettext;
use wuzi_core::online::{Acquaintance, Invitation, Key, Lobby, Name, Presence};

use super::people::Person;
use crate::app::{
    controller::{Next, online::Errand},
    platform::language::translate,
    widgets::names::{conditions_in_brief, friend_name},
};

pub fn knocking(lobby: &Lobby) -> Vec<Person> {
    let asking = |&(key, ref name): &(Key, Name)| Person {
        lesser: Some((gettext("Decline"), Errand::AnswerKnock(key, false).into())),
        main: Some((gettext("Accept"), Errand::AnswerKnock(key, true).into())),
        is_asking: true,
        ..person(key, name, gettext("Wants to join your game"))
    };
    lobby.knocks().iter().map(asking).collect()
}

pub fn nearby(lobby: &Lobby) -> Vec<Person> {
    let inviting = |it: &Invitation| Person {
        main: Some((gettext("Join"), Errand::Join(it.clone().into()).into())),
        ..person(it.address.key, &it.offer.name, conditions_in_brief(&it.offer.conditions, false))
    };
    lobby.nearby().map(inviting).collect()
}

pub fn friends(lobby: &Lobby) -> Vec<Person> {
    lobby.acquaintances().iter().map(friend).collect()
}

fn friend(Acquaintance { friend, presence, is_challenged }: &Acquaintance) -> Person {
    let key = friend.address.key;
    let saying = |about| Person {
        lesser: Some((gettext("Forget"), Errand::Forget(key).into())),
        ..person(key, &friend.name, about)
    };
    match presence {
        Presence::Away => saying(gettext("Not on this page now")),
        Presence::Unintelligible(why) => saying(translate(why)),
        Presence::Here if *is_challenged => Person {
            main: Some((gettext("Withdraw"), Errand::Challenge(key, false).into())),
            ..saying(gettext("Waiting for an answer…"))
        },
        Presence::Here => Person {
            main: Some((gettext("Challenge"), Errand::Challenge(key, true).into())),
            ..saying(gettext("Ready to play"))
        },
        Presence::Challenging(id, offer) => {
            let (address, offer) = (friend.address.clone(), offer.clone());
            let terms = conditions_in_brief(&offer.conditions, false);
            let invitation = Invitation { address, secret: Some(*id), offer };
            Person {
                main: Some((gettext("Play"), Errand::Join(invitation.into()).into())),
                is_asking: true,
                ..saying(format!("{}\n{terms}", gettext("Challenges you")))
            }
        }
        &Presence::Waiting(id) => Person {
            main: Some((gettext("Continue"), Next::Reunion(id).into())),
            is_asking: true,
            ..saying(gettext("Is waiting in your game"))
        },
    }
}

fn person(key: Key, name: &Name, about: String) -> Person {
    let name = translate(&friend_name(name.given()));
    Person { key, name, about, lesser: None, main: None, is_asking: false }
}
