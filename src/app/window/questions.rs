//! The dialogs that ask before something is given up, or ask what a command still needs to know.

use std::path::Path;

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    engine::Level,
    game::{Action, Seats},
    message,
    message::{Message, printable},
    rules::Side,
    session::{Command, Terms},
};

use super::{Window, launching, saving};
use crate::app::{
    controller::{Next, Request, display_name},
    dialogs::{
        self,
        alert::{
            Alert,
            Look::{self, Destructive, Suggested},
        },
    },
    platform::language::translate,
    widgets::names::{friend_in, given_name},
};

/// A dialog with Cancel, to which answers are added. The last suggested one is the default.
pub struct Question<'a> {
    window: &'a Window,
    dialog: Alert,
}

impl<'a> Question<'a> {
    pub fn new(window: &'a Window, heading: &str, body: &str) -> Self {
        Self { window, dialog: Alert::question(&window.foremost(), heading, body) }
    }

    pub fn answer(self, label: &str, look: Look, act: impl Fn(&Window) + 'static) -> Self {
        let Self { window, dialog } = &self;
        dialog.add_answer(
            label,
            look,
            clone!(
                #[weak]
                window,
                move || act(&window)
            ),
        );
        self
    }

    pub fn with_form(self, form: &impl IsA<gtk::Widget>) -> Self {
        self.dialog.add_form(form);
        self
    }

    /// Whether it was answered or not.
    pub fn when_closed(self, then: impl FnOnce() + 'static) -> Self {
        self.dialog.when_closed(then);
        self
    }

    pub fn ask(self) {
        self.window.present_over_game(&self.dialog);
    }

    fn while_enabled(self, action: &str) -> Self {
        let dialog = &self.dialog;
        let withdraw = glib::closure_local!(
            #[watch]
            dialog,
            move |action: gio::Action, _: glib::ParamSpec| {
                if !action.is_enabled() && dialog.is_visible() {
                    dialog.close();
                }
            }
        );
        let action = self.window.lookup_action(action).expect("the window has it");
        action.connect_closure("notify::enabled", false, withdraw);
        self
    }

    fn request(self, label: &str, look: Look, request: impl Into<Request>) -> Self {
        let request = request.into();
        self.answer(label, look, move |window| window.send(request.clone()))
    }
}

/// An error is no question, and stays.
pub fn withdraw_all() {
    dialogs::all().filter(Alert::is_question).for_each(|question| question.close());
}

pub fn ask_for_new_game(window: &Window) {
    let session = window.controller().session();
    if session.play().link().is_some() {
        return launching::ask_for_mode(window);
    }
    let next = Next::NewGame(Terms::like(session.game()));
    if !session.game().is_under_way() {
        return window.send(next);
    }
    let body = gettext("This game is not finished. It will be kept in My Games.");
    Question::new(window, &gettext("Start a New Game?"), &body)
        .request(&gettext("_New Game"), Suggested, next)
        .ask();
}

pub fn ask_to_resign(window: &Window) {
    let session = window.controller().session();
    let (Some(seat), game) = (session.resigning_seat(), session.game()) else { return };
    let body = match game.seats.side(seat) {
        _ if !game.course().has_settled_colours() => gettext("The other player wins the game."),
        Side::Black => gettext("Black gives up, and White wins the game."),
        Side::White => gettext("White gives up, and Black wins the game."),
    };
    Question::new(window, &gettext("Resign?"), &body)
        .request(&gettext("_Resign"), Destructive, Command::Act(seat, Action::Resign))
        .while_enabled("resign")
        .ask();
}

pub fn ask_to_quit(window: &Window) {
    if !window.controller().librarian().busy() {
        return window.send(Next::Quit);
    }
    withdraw_all();
    let body = gettext("Wuzi is still at work on a collection. Quitting cancels that.");
    Question::new(window, &gettext("Quit Now?"), &body)
        .request(&gettext("_Quit"), Destructive, Next::Quit)
        .ask();
}

pub fn ask_to_abandon(window: &Window, next: &Next) {
    withdraw_all();
    let body = message!("{player} can claim a win unless you come back to it soon.")
        .with_message("player", friend_in(window.controller().session().game()));
    Question::new(window, &gettext("Leave the Game?"), &translate(&body))
        .request(&gettext("_Leave"), Destructive, Request::Abandon(next.clone()))
        .ask();
}

pub fn ask_to_save(window: &Window, cause: &Message, next: &Next) {
    let warning =
        gettext("It could not be saved automatically, and will be lost unless you save it.");
    let (body, next) = (format!("{warning}\n\n{}", translate(cause)), next.clone());
    Question::new(window, &gettext("Save This Game?"), &body)
        .request(&gettext("_Discard"), Destructive, Request::Discard(next.clone()))
        .answer(&gettext("Save _As…"), Suggested, move |window| {
            saving::save_as(window, Some(next.clone()))
        })
        .ask();
}

pub fn ask_to_overwrite(window: &Window, path: &Path) {
    let body = message!(
        "“{name}” has changed since Wuzi last read or saved it. Overwriting it drops those changes.",
        name = display_name(path)
    );
    let overwrite = Request::SaveAs { path: path.to_owned(), next: None };
    Question::new(window, &gettext("Overwrite the File?"), &translate(&body))
        .request(&gettext("_Overwrite"), Destructive, overwrite)
        .answer(&gettext("Save _As…"), Suggested, |window| saving::save_as(window, None))
        .ask();
}

/// Only stones that were set up leave it open who moves first.
pub fn ask_to_play_from_here(window: &Window) {
    let mut players = [window.settings().person("player"), window.settings().computer("level")];
    window.controller().profiles().roster().prepare(&mut players, &mut rand::rng());
    let play_as = |to_move| {
        let mut seats = Seats::new(players[0].clone(), players[1].clone());
        if to_move == Side::White {
            seats.exchange();
        }
        Next::FromHere { seats, to_move }
    };
    let session = window.controller().session();
    if let (None, Some(side)) = (session.setting_up(), session.shown_position().to_move()) {
        return window.send(play_as(side));
    }
    let body = message!("You play that side against {level}.")
        .with_message("level", given_name(&players[1]).unwrap_or(Level::default().name()));
    let mut question = Question::new(window, &gettext("Who Moves First?"), &translate(&body));
    for side in Side::BOTH {
        question = question.request(&translate(&side.name()), Look::Plain, play_as(side));
    }
    question.ask();
}

pub fn as_lines(messages: &[Message]) -> Message {
    let lines: Vec<_> = messages.iter().map(|message| printable(&translate(message))).collect();
    Message::verbatim(lines.join("\n"))
}
