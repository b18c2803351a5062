//! The games of one round, with arrows to the others. Its rows are made once and only refilled.

use std::cell::Cell;

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    message,
    message::{printable, shorten},
    tournament::{Entry, Tournament},
};

use super::words;
use crate::app::{
    platform::{language::translate, screen_reader::set_name},
    widgets::rows,
};

const LONGEST_REASON: usize = 100;

pub struct Round {
    pub widget: adw::PreferencesGroup,
    /// To the previous round, and to the next.
    pub arrows: [gtk::Button; 2],
    pub boards: Vec<Board>,
    /// Counted from 0.
    pub shown: Cell<usize>,
    list: gtk::ListBox,
    bye: adw::ActionRow,
    /// The games that were begun on the board.
    unfinished: Vec<usize>,
}

pub struct Board {
    /// It plays the game, or opens it once it has been played.
    pub game_button: gtk::Button,
    pub score_button: gtk::Button,
    row: adw::ActionRow,
}

impl Round {
    /// It begins at the first round that waits for a person, or else for any game.
    pub fn new(tournament: &Tournament, unfinished: Vec<usize>) -> Self {
        let (widget, schedule) = (adw::PreferencesGroup::new(), tournament.schedule());
        widget.set_description(Some(&match tournament.terms().course().rule().has_choice() {
            true => gettext("Whoever is named first opens"),
            false => gettext("Whoever is named first has Black"),
        }));
        let arrows = [
            rows::icon_button("go-previous-symbolic", &gettext("Previous Round")),
            rows::icon_button("go-next-symbolic", &gettext("Next Round")),
        ];
        let both = gtk::Box::builder().visible(schedule.round_count() > 1).build();
        arrows.iter().for_each(|arrow| both.append(arrow));
        widget.set_header_suffix(Some(&both));
        let boards: Vec<_> = (0..schedule.boards()).map(|_| Board::new()).collect();
        let list = rows::boxed_list();
        widget.add(&list);
        boards.iter().for_each(|board| list.append(&board.row));
        let bye = rows::plain("", "");
        if schedule.bye(0).is_some() {
            list.append(&bye);
        }
        let with_person = tournament.pending().find(|&it| !tournament.is_between_computers(it));
        let next = with_person.or(tournament.pending().next()).unwrap_or(schedule.game_count() - 1);
        Self {
            widget,
            arrows,
            boards,
            shown: Cell::new(schedule.pairing(next).round),
            list,
            bye,
            unfinished,
        }
    }

    /// `playing` is the game between computers that is going on.
    pub fn is_begun(&self, number: usize, playing: Option<usize>) -> bool {
        playing == Some(number) || self.unfinished.contains(&number)
    }

    pub fn refresh(&self, tournament: &Tournament, playing: Option<usize>) {
        let (schedule, round) = (tournament.schedule(), self.shown.get());
        let title = message!(
            "Round {number} of {count}",
            number = round + 1,
            count = schedule.round_count()
        );
        self.widget.set_title(&translate(&title));
        set_name(&self.list, &self.widget.title());
        let leads_on = [round > 0, round + 1 < schedule.round_count()];
        let focused = self.arrows.iter().position(WidgetExt::is_focus);
        self.arrows
            .iter()
            .zip(leads_on)
            .for_each(|(arrow, leads_on)| arrow.set_sensitive(leads_on));
        focused.filter(|&it| !leads_on[it]).map(|it| self.arrows[1 - it].grab_focus());

        for (board, number) in self.boards.iter().zip(schedule.games_of(round)) {
            board.refresh(tournament, number, self.is_begun(number, playing));
        }
        if let Some(entrant) = schedule.bye(round) {
            let bye = message!(
                "{player} has a bye",
                player = words::name(&tournament.entrants()[entrant])
            );
            self.bye.set_title(&glib::markup_escape_text(&translate(&bye)));
        }
    }
}

impl Board {
    fn new() -> Self {
        let row = adw::ActionRow::builder().focusable(false).build();
        let [game_button, score_button] = ["game", "result"].map(|class| {
            let button =
                gtk::Button::builder().valign(gtk::Align::Center).css_classes([class]).build();
            row.add_suffix(&button);
            button
        });
        score_button.set_tooltip_text(Some(&gettext("Type In the Result")));
        Self { game_button, score_button, row }
    }

    fn refresh(&self, tournament: &Tournament, number: usize, is_begun: bool) {
        let has_person = !tournament.is_between_computers(number);
        let (pairing, result) = (words::pairing(tournament, number), tournament.result(number));
        let state = match result {
            Some(entry) => ending(tournament, number, entry),
            None if is_begun && has_person => gettext("Unfinished"),
            None if is_begun => gettext("Playing…"),
            None => gettext("Not played yet"),
        };
        self.row.set_title(&glib::markup_escape_text(&pairing));
        self.row.set_subtitle(&glib::markup_escape_text(&state));

        let offer = match result {
            Some(entry) => entry.has_game().then(|| gettext("Open")),
            None if is_begun => has_person.then(|| gettext("Continue")),
            None => has_person.then(|| gettext("Play")),
        };
        self.game_button.set_visible(offer.is_some());
        if let Some(offer) = offer {
            self.game_button.set_label(&offer);
            set_name(&self.game_button, &format!("{offer}: {pairing}"));
        }
        match result {
            Some(entry) => self.score_button.set_label(&words::score(entry.score)),
            None => self.score_button.set_icon_name("document-edit-symbolic"),
        }
        set_name(&self.score_button, &format!("{}: {pairing}", gettext("Result")));
        self.score_button.update_property(&[gtk::accessible::Property::Description(&state)]);
    }
}

/// With the reason for a forfeit.
fn ending(tournament: &Tournament, number: usize, entry: &Entry) -> String {
    let verdict = words::verdict(tournament, number, Some(entry.score));
    let game = tournament.played_game(number).and_then(Result::ok);
    match game.as_ref().and_then(|game| game.forfeit_reason()) {
        Some(reason) => {
            format!("{verdict} · {}", shorten(&printable(&translate(reason)), LONGEST_REASON))
        }
        None => verdict,
    }
}
