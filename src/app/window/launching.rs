//! The command line and the start dialog.

use adw::prelude::*;
use glib::clone;
use wuzi_core::session::{Command, Pausing, Terms};

use super::{Window, inviting, loading};
use crate::app::{
    controller::{Next, Request, Trouble},
    dialogs::{
        self,
        alert::Alert,
        start::{Answer, StartDialog},
    },
    launch::Launch,
};

/// Serves a command line: this process's own, or that of a later launch.
pub fn launch(window: &Window, launch: Launch, troubles: Vec<Trouble>) {
    window.present();
    match launch {
        Launch::Start(terms) => window.send(Next::NewGame(*terms)),
        Launch::Open(file, assumed) => loading::open(window, &file, assumed),
        Launch::Invite(conditions, from) => inviting::invite_and_print(window, conditions, from),
        Launch::Join(invitation) => inviting::ask_to_join(window, &invitation),
        Launch::Ask if troubles.is_empty() => ask_for_mode_unless_playing(window),
        Launch::Ask => {}
    }
    report_in_turn(window, troubles);
}

fn report_in_turn(window: &Window, mut troubles: Vec<Trouble>) {
    let Some((heading, body)) = troubles.pop() else { return };
    let dialog = window.show_error(&heading, &body);
    dialog.when_closed(clone!(
        #[weak]
        window,
        move || match troubles.is_empty() {
            true => ask_for_mode_unless_playing(&window),
            false => report_in_turn(&window, troubles),
        }
    ));
}

fn has_game(window: &Window) -> bool {
    window.controller().workspace().has_game()
}

fn awaits_a_game(window: &Window) -> bool {
    !has_game(window) && window.navigator().top().is_none()
}

/// An open alert is read first, or the dialog would cover it.
pub fn ask_for_mode_unless_playing(window: &Window) {
    if !awaits_a_game(window) {
        return;
    }
    match dialogs::find::<Alert>() {
        Some(alert) => alert.when_closed(clone!(
            #[weak]
            window,
            move || ask_for_mode_unless_playing(&window)
        )),
        None => ask_for_mode(window),
    }
}

pub fn ask_for_mode(window: &Window) {
    if let Some(dialog) = dialogs::find::<StartDialog>() {
        return dialog.present();
    }
    let on_answer = clone!(
        #[weak]
        window,
        move |answer| take_answer(&window, answer)
    );
    let roster = window.controller().profiles().roster();
    let dialog = StartDialog::new(window.upcast_ref(), window.settings(), &roster, on_answer);
    let session = window.controller().session();
    let is_studied = session.game().is_study() && !session.game().is_blank();
    if session.game().is_under_way()
        || is_studied
        || !has_game(window) && session.play().can_resume()
    {
        dialog.offer_to_continue(session.game(), window.settings());
    }
    window.present_over_game(&dialog);
}

fn take_answer(window: &Window, answer: Answer) {
    match answer {
        Answer::Start(terms) => window.send(Next::NewGame(*terms)),
        Answer::Invite(conditions) => inviting::invite(window, conditions),
        Answer::Continue if has_game(window) => {}
        Answer::Continue => {
            window.send(Request::Continue);
            window.send(Command::Resume);
        }
        Answer::Closed if awaits_a_game(window) => show_a_board(window),
        Answer::Closed => {}
    }
}

/// The unfinished game, or else one on the last terms. Nothing goes on in it until the player acts.
fn show_a_board(window: &Window) {
    let session = window.controller().session();
    if session.game().is_blank() {
        window.send(Next::NewGame(Terms { time_control: None, ..window.settings().terms() }));
        window.send(Command::Pause);
    } else {
        window.send(Request::Continue);
        if session.play().permits().pause == Pausing::Needless {
            window.send(Command::Resume);
        }
    }
}
