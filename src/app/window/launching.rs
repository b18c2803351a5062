//! The command line and the start dialog, and the other windows that these lead to.

use adw::prelude::*;
use glib::clone;
use wuzi_core::session::{Command, Pausing, Terms};

use super::{Window, loading};
use crate::app::{
    controller::{Next, Request, Trouble},
    dialogs::{
        self,
        start::{Answer, StartDialog},
    },
    launch::Launch,
    pages::{players::PlayersWindow, practice},
};

/// Serves a command line: this process's own, or that of a later launch.
pub fn launch(window: &Window, launch: Launch, troubles: Vec<Trouble>) {
    window.present();
    match launch {
        Launch::Start(terms) => window.send(Next::NewGame(*terms)),
        Launch::Open(file, assumed) => loading::open(window, &file, assumed),
        Launch::Ask if troubles.is_empty() => ask_for_mode_unless_playing(window),
        Launch::Ask => {}
    }
    report_in_turn(window, troubles);
}

fn report_in_turn(window: &Window, mut troubles: Vec<Trouble>) {
    let Some((heading, body)) = troubles.pop() else { return };
    let dialog = window.show_error(&heading, &body);
    dialog.connect_response(
        None,
        clone!(
            #[weak]
            window,
            move |_, _| match troubles.is_empty() {
                true => ask_for_mode_unless_playing(&window),
                false => report_in_turn(&window, troubles.clone()),
            }
        ),
    );
}

fn has_game(window: &Window) -> bool {
    window.controller().workspace().serial() > 0
}

pub fn ask_for_mode_unless_playing(window: &Window) {
    if !has_game(window) {
        ask_for_mode(window);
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
    if !has_game(window) && session.play().is_paused() {
        dialog.offer_to_continue(session.game());
    }
    window.present_over_game(&dialog);
}

fn take_answer(window: &Window, answer: Answer) {
    match answer {
        Answer::Start(terms) => window.send(Next::NewGame(*terms)),
        Answer::Continue => {
            window.send(Request::Continue);
            window.send(Command::Resume);
        }
        Answer::Practise(kind) => practise(window, kind),
        Answer::Closed if !has_game(window) => show_a_board(window),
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

pub fn practise(window: &Window, kind: practice::Kind) {
    let (profiles, id) = (window.controller().profiles(), window.settings().string("player"));
    let practice = practice::open(window.upcast_ref(), window.settings(), kind, &profiles, &id);
    practice.connect_close_request(clone!(
        #[weak]
        window,
        #[upgrade_or]
        glib::Propagation::Proceed,
        move |_| {
            glib::idle_add_local_once(move || ask_for_mode_unless_playing(&window));
            glib::Propagation::Proceed
        }
    ));
    window.present_over_game(&practice);
}

pub fn show_players(window: &Window) {
    let on_games = clone!(
        #[weak]
        window,
        move |id: &str| loading::show_games_of(&window, Some(id))
    );
    let (controller, parent) = (window.controller().clone(), window.foremost());
    let players = PlayersWindow::open(&parent, window.settings(), controller.profiles(), on_games);
    players.connect_unmap(move |_| {
        let roster = controller.profiles().roster();
        dialogs::find::<StartDialog>().inspect(|dialog| dialog.show_players(&roster));
        controller.send(Command::Rename(Box::new((*roster).clone())));
    });
    window.present_over_game(&players);
}
