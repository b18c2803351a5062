//! The ways into a game with a friend: inviting one, and taking up an invitation.

use std::cell::RefCell;

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    message,
    online::{Conditions, GameOffer, Invitation},
};

use super::{Window, launching::ask_for_mode_unless_playing, paging, questions::Question};
use crate::app::{
    controller::{Next, online::Errand},
    dialogs::{alert::Look, start::name_row},
    launch::print_line,
    pages::friends,
    platform::language::translate,
    widgets::{
        names::{each_condition, friend_name},
        rows,
    },
};

pub fn invite(window: &Window, conditions: Conditions) {
    open_page(window);
    let name = window.settings().online_name(&window.controller().profiles().roster());
    window.send(Errand::Invite(GameOffer { name, conditions }));
}

/// A command line that was handed over from another process ends when it is let go of.
pub fn invite_and_print(
    window: &Window,
    conditions: Conditions,
    command_line: gio::ApplicationCommandLine,
) {
    invite(window, conditions);
    let (waiting, controller) = (RefCell::new(Some(command_line)), window.controller());
    controller.connect(clone!(
        #[weak]
        window,
        move |_| {
            let switchboard = window.controller().switchboard();
            let invitation = switchboard.invitation();
            let is_decided = invitation.is_some() || switchboard.lobby().is_none();
            match (waiting.borrow_mut().take_if(|_| is_decided), invitation) {
                (Some(command_line), Some(it)) => print_line(&command_line, &it.to_string()),
                (Some(command_line), None) => command_line.set_exit_status(1),
                (None, _) => {}
            }
        }
    ));
}

/// Nothing is contacted until the player has answered.
pub fn ask_to_join(window: &Window, text: &str) {
    let back_to_start = clone!(
        #[weak]
        window,
        move || ask_for_mode_unless_playing(&window)
    );
    let from_elsewhere =
        |it: Invitation| match window.controller().switchboard().is_own(it.address.key) {
            true => Err(message!("This is your own invitation. Send it to a friend.")),
            false => Ok(it),
        };
    let invitation = match text.parse().and_then(from_elsewhere) {
        Ok(invitation) => invitation,
        Err(cause) => {
            return window
                .show_error(&message!("Could Not Join"), &cause)
                .when_closed(back_to_start);
        }
    };
    let has_game = |&id: &_| window.controller().workspace().has_game_with_friend(id);
    let begun = invitation.secret.filter(has_game);
    let GameOffer { name, conditions } = &invitation.offer;
    let (words, heading, answer) = match begun {
        Some(_) => (
            message!("{player} and you have begun this game."),
            gettext("Continue the Game?"),
            gettext("C_ontinue"),
        ),
        None => {
            (message!("{player} invites you to play."), gettext("Join the Game?"), gettext("_Join"))
        }
    };
    let words = translate(&words.with_message("player", friend_name(name.given())));
    let body = format!("{words}\n\n{}", each_condition(conditions, false).join("\n"));
    let mut question = Question::new(window, &heading, &body);
    let roster = window.controller().profiles().roster();
    if begun.is_none() && roster.profile(&window.settings().string("player")).is_none() {
        let list = rows::boxed_list();
        list.append(&name_row(window.settings()));
        question = question.with_form(&list);
    }
    let go = move |window: &Window| match begun {
        Some(id) => {
            window.send(Errand::Locate(invitation.address.clone()));
            window.send(Next::Reunion(id));
        }
        None => join(window, invitation.clone()),
    };
    question.answer(&answer, Look::Suggested, go).when_closed(back_to_start).ask();
}

fn join(window: &Window, invitation: Invitation) {
    if window.controller().switchboard().lobby().is_none() {
        open_page(window);
        let roster = window.controller().profiles().roster();
        window.send(Errand::Visit(window.settings().online_name(&roster)));
    }
    window.send(Errand::Join(invitation.into()));
}

fn open_page(window: &Window) {
    let take_up = clone!(
        #[weak]
        window,
        move |text: &str| ask_to_join(&window, text)
    );
    paging::open(window, |window| friends::page(window.controller(), take_up));
}
