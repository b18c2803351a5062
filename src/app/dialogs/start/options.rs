//! The terms of a game that a newcomer need not choose, folded away behind a summary.

use std::cell::Cell;

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    game::OpeningRule,
    message,
    rules::{Rule, Side, Size},
};

use super::form::colours_are_picked;
use crate::app::{
    platform::{language::translate, screen_reader::name_widgets},
    settings::{FRIEND, Settings},
    widgets::{
        names::{clock_in_brief, terms_in_brief},
        rows::{self, Alternative},
        set_class,
    },
};

/// The rows are made when it is first unfolded.
pub fn folded(draft: &Settings) -> gtk::ListBox {
    let fold = adw::ExpanderRow::builder().title(gettext("Options")).build();
    fold.set_focus_on_click(false);
    let (own, is_filled) = (draft.clone(), Cell::new(false));
    fold.connect_expanded_notify(move |fold| {
        if !is_filled.replace(true) {
            let parts = [board_rows, clock_rows, head_start_rows, friend_rows].into_iter();
            parts.flat_map(|rows| rows(&own)).for_each(|row| fold.add_row(&row));
            name_widgets(fold.upcast_ref());
        }
    });
    rows::follow(draft, &fold, |draft, fold| {
        fold.set_subtitle(&glib::markup_escape_text(&summary(draft)));
    });
    let list = rows::boxed_list();
    list.append(&fold);
    list
}

pub fn summary(draft: &Settings) -> String {
    let terms = draft.terms();
    let clock = clock_in_brief(terms.time_control);
    let has_odds = terms.seats.players.iter().any(|player| !player.odds.is_none());
    let plays_white = has_one_player(draft) && draft.string("colour") == "white";
    let allows_help = draft.string("mode") == FRIEND && draft.boolean("online-help");
    let parts = [
        Some(terms_in_brief(terms.rule, terms.size, terms.opening)),
        terms.opening.check(terms.rule, terms.size).err().or(Some(clock)),
        plays_white.then(|| message!("You move second")),
        allows_help.then(|| message!("Hints allowed")),
        has_odds.then(|| message!("Head Start")),
    ];
    parts.iter().flatten().map(translate).collect::<Vec<_>>().join(" · ")
}

pub fn board_rows(draft: &Settings) -> Vec<adw::ActionRow> {
    let rules = Rule::ALL.map(|rule| Alternative {
        description: translate(&rule.summary()),
        ..Alternative::new(rule.id(), translate(&rule.name()))
    });
    let paces = vec![
        Alternative::new("slow", gettext("Slow")),
        Alternative::new("normal", gettext("Normal")),
        Alternative::new("fast", gettext("Fast")),
    ];
    let pace = rows::choice(draft, "pace", &gettext("Pace"), paces);
    rows::show_when(draft, "mode", &["watch"], &pace);
    let mut all = Vec::from(colour_rows(draft).map(Cast::upcast));
    all.extend([
        rows::choice(draft, "rule", &gettext("Rule"), rules.into()).upcast(),
        rows::number(draft, "size", &gettext("Board Size"), 1.0),
        opening_row(draft).upcast(),
        pace.upcast(),
    ]);
    all
}

/// One key says who begins, but under a swap rule that is not a colour.
fn colour_rows(draft: &Settings) -> [adw::ComboRow; 2] {
    let described =
        |id, name, description| Alternative { description, ..Alternative::new(id, name) };
    let colours = vec![
        described("black", translate(&Side::Black.name()), gettext("You move first")),
        described("white", translate(&Side::White.name()), gettext("You move second")),
    ];
    let openers = vec![
        Alternative::new("black", gettext("You")),
        Alternative::new("white", gettext("Opponent")),
    ];
    [(false, gettext("Your Colour"), colours), (true, gettext("Who Opens"), openers)].map(
        |(is_for_swaps, title, choices)| {
            let row = rows::choice(draft, "colour", &title, choices);
            rows::follow(draft, &row, move |draft, row| {
                row.set_visible(has_one_player(draft) && colours_are_picked(draft) == is_for_swaps);
            });
            row
        },
    )
}

fn opening_row(draft: &Settings) -> adw::ComboRow {
    let openings =
        OpeningRule::ALL.map(|rule| Alternative::new(rule.id(), translate(&rule.name())));
    let row = rows::choice(draft, "opening", &gettext("Opening"), openings.into());
    let describe = |draft: &Settings, row: &adw::ComboRow| {
        let terms = draft.terms();
        let fault = terms.opening.check(terms.rule, terms.size).err();
        set_class(row, "error", fault.is_some());
        row.set_subtitle(&translate(&fault.unwrap_or(terms.opening.summary())));
    };
    rows::follow(draft, &row, describe);
    let own = draft.clone();
    row.connect_selected_notify(move |row| {
        if OpeningRule::ALL.get(row.selected() as usize).is_some_and(|it| it.is_for_renju()) {
            own.set_string("rule", Rule::Renju.id()).ok();
            own.set_uint("size", Size::default().lines().into()).ok();
        }
    });
    row
}

pub fn clock_rows(draft: &Settings) -> Vec<adw::ActionRow> {
    let clocks = vec![
        Alternative::new("none", gettext("None")),
        Alternative::new("per-move", gettext("Per Move")),
        Alternative::new("per-game", gettext("Per Game")),
    ];
    let number = |key, title: String, step| rows::number(draft, key, &title, step);
    let per_game = |draft: &Settings| has_people(draft) && draft.string("clock") == "per-game";
    let per_move = |draft: &Settings| has_people(draft) && draft.string("clock") == "per-move";
    vec![
        shown_if(draft, has_people, rows::choice(draft, "clock", &gettext("Clock"), clocks)),
        shown_if(draft, per_move, number("move-seconds", gettext("Seconds per Move"), 5.0)),
        shown_if(draft, per_game, number("game-minutes", gettext("Minutes per Player"), 1.0)),
        shown_if(
            draft,
            per_game,
            number("increment-seconds", gettext("Seconds Added per Move"), 1.0),
        ),
    ]
}

fn head_start_rows(draft: &Settings) -> Vec<adw::ActionRow> {
    let nobody = Alternative {
        description: gettext("Evens out a game with a weaker player"),
        ..Alternative::new("none", gettext("Nobody"))
    };
    let sides = [("black", Side::Black), ("white", Side::White)];
    let sides = sides.map(|(id, side)| Alternative::new(id, translate(&side.name())));
    let who = [nobody].into_iter().chain(sides).collect();
    let who = rows::choice(draft, "head-start", &gettext("Head Start"), who);
    let own = rows::switch(draft, "own-head-start", &gettext("Head Start"));
    let stones = rows::number(draft, "handicap-stones", &gettext("Handicap Stones"), 1.0);
    let time = rows::number(draft, "time-factor", &gettext("Time Multiplied By"), 1.0);
    let coach = rows::switch(draft, "own-coach", &gettext("Own Coach"));
    coach.set_subtitle(&gettext("Hints, threat marks and warnings for this player only"));
    let is_on = |draft: &Settings| draft.helped_seat(&draft.string("mode")).is_some();
    vec![
        shown_if(draft, |draft| draft.string("mode") == "two-players", who),
        shown_if(draft, |draft| draft.string("mode") == "computer", own),
        shown_if(draft, move |draft| is_on(draft) && draft.string("opening") == "free", stones),
        shown_if(draft, move |draft| is_on(draft) && draft.string("clock") != "none", time),
        shown_if(draft, is_on, coach),
    ]
}

fn friend_rows(draft: &Settings) -> Vec<adw::ActionRow> {
    let help = rows::switch(draft, "online-help", &gettext("Allow Hints"));
    help.set_subtitle(&gettext("Hints, threat marks and analysis for both players"));
    vec![shown_if(draft, |draft| draft.string("mode") == FRIEND, help)]
}

fn has_one_player(draft: &Settings) -> bool {
    ["computer", FRIEND].contains(&draft.string("mode").as_str())
}

fn has_people(draft: &Settings) -> bool {
    draft.string("mode") != "watch"
}

fn shown_if(
    draft: &Settings,
    is_wanted: impl Fn(&Settings) -> bool + Clone + 'static,
    row: impl IsA<adw::ActionRow>,
) -> adw::ActionRow {
    let row: adw::ActionRow = row.upcast();
    rows::follow(draft, &row, move |draft, row| row.set_visible(is_wanted(draft)));
    row
}
