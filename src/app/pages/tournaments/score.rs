//! The dialog in which a result is typed in or put right.

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::tournament::{Entry, Score, Tournament};

use super::words;
use crate::app::{
    dialogs::{
        alert::{Alert, Look},
        shortcuts,
    },
    platform::screen_reader::set_name,
};

/// The caller presents it.
pub fn new(
    parent: &gtk::Window,
    tournament: &Tournament,
    number: usize,
    is_begun: bool,
    on_save: impl Fn(Option<Score>) + 'static,
) -> Alert {
    let (present, mut body) = (tournament.result(number), words::pairing(tournament, number));
    if present.is_some_and(Entry::has_game) {
        let warning = gettext("Another result removes this game’s moves from the tournament.");
        body += &format!("\n\n{warning}");
    } else if present.is_none() && is_begun {
        let warning = gettext("This game is unfinished. A typed result stands, however it ends.");
        body += &format!("\n\n{warning}");
    }
    // A list box would keep the arrow keys from the buttons.
    let list = gtk::Box::builder().orientation(gtk::Orientation::Vertical);
    let list = list.css_classes(["card", "scores"]).build();
    let (present, mut choices) = (present.map(|entry| entry.score), Vec::new());
    for score in Score::ALL.map(Some).into_iter().chain([None]) {
        let choice = choice(&words::verdict(tournament, number, score), score);
        choice.set_group(choices.first().map(|(_, first)| first));
        choice.set_active(score == present);
        list.append(&choice);
        choices.push((score, choice));
    }
    let enter = shortcuts(&[("Return|KP_Enter", "default.activate")]);
    enter.set_propagation_phase(gtk::PropagationPhase::Capture);
    list.add_controller(enter);

    let dialog = Alert::question(parent, &gettext("Result"), &body);
    dialog.add_form(&list);
    let chosen = move || choices.iter().find(|(_, choice)| choice.is_active()).cloned();
    let first_focus = chosen().map(|(_, choice)| choice);
    dialog.add_answer(&gettext("_Save"), Look::Suggested, move || {
        chosen().inspect(|&(score, _)| on_save(score));
    });
    GtkWindowExt::set_focus(&dialog, first_focus.as_ref());
    dialog
}

fn choice(verdict: &str, score: Option<Score>) -> gtk::CheckButton {
    let words = gtk::Label::builder().label(verdict).xalign(0.0).hexpand(true).max_width_chars(1);
    let figures = gtk::Label::new(score.map(words::score).as_deref());
    figures.add_css_class("dim-label");
    let content = gtk::Box::new(gtk::Orientation::Horizontal, 6);
    content.append(&words.ellipsize(gtk::pango::EllipsizeMode::Middle).build());
    content.append(&figures);
    let choice = gtk::CheckButton::builder().child(&content).build();
    set_name(&choice, verdict);
    choice
}
