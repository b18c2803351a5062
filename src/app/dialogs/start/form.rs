//! The rows of the start dialog that say who plays. Each changes a draft of the settings.

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    engine::Level, game::OpeningRule, message::printable, players::Roster, rules::Side,
};

use crate::app::{
    platform::language::translate,
    settings::{ENGINE_PREFIX, FRIEND, Settings},
    widgets::rows::{self, Alternative},
};

/// Somebody who has made no profile is never asked for one.
pub fn players_group(draft: &Settings, roster: &Roster) -> adw::PreferencesGroup {
    let group = adw::PreferencesGroup::new();
    let add = |modes, row: adw::ComboRow| {
        rows::show_when(draft, "mode", modes, &row);
        group.add(&row);
    };
    if roster.profiles().next().is_some() {
        add(
            &["computer", FRIEND],
            rows::choice(draft, "player", &gettext("Player"), people(roster)),
        );
        add(&["two-players"], seat_row(draft, "player", Side::Black, people(roster)));
        add(&["two-players"], seat_row(draft, "second-player", Side::White, people(roster)));
    } else {
        rows::show_when(draft, "mode", &["watch", FRIEND], &group);
    }
    let (name, roster) = (name_row(draft), roster.clone());
    rows::follow(draft, &name, move |draft, row| {
        let is_guest = roster.profile(&draft.string("player")).is_none();
        row.set_visible(draft.string("mode") == FRIEND && is_guest);
    });
    group.add(&name);
    add(&["watch"], seat_row(draft, "black-level", Side::Black, computers(draft)));
    add(&["watch"], seat_row(draft, "white-level", Side::White, computers(draft)));

    group
}

/// For a player who has no profile.
pub fn name_row(settings: &Settings) -> adw::EntryRow {
    let row = rows::entry(&gettext("Your Name"), "");
    settings.bind("guest-name", &row, "text").build();
    row
}

fn people(roster: &Roster) -> Vec<Alternative> {
    let profiles = roster.profiles().map(|it| Alternative::new(it.id(), it.name().to_owned()));
    [Alternative::new("", gettext("Guest"))].into_iter().chain(profiles).collect()
}

pub fn computers(draft: &Settings) -> Vec<Alternative> {
    let levels = Level::ALL.map(|level| Alternative {
        description: translate(&level.description()),
        ..Alternative::new(level.id(), translate(&level.name()))
    });
    let engines = draft.engines().into_iter().map(|(name, _)| Alternative {
        description: gettext("Another engine"),
        ..Alternative::new(&format!("{ENGINE_PREFIX}{name}"), printable(&name))
    });
    levels.into_iter().chain(engines).collect()
}

pub fn colours_are_picked(draft: &Settings) -> bool {
    draft.parsed::<OpeningRule>("opening").has_choice()
}

fn seat_row(draft: &Settings, key: &str, side: Side, choices: Vec<Alternative>) -> adw::ComboRow {
    let row = rows::choice(draft, key, "", choices);
    rows::follow(draft, &row, move |draft, row| {
        row.set_title(&match (colours_are_picked(draft), side) {
            (false, _) => translate(&side.name()),
            (true, Side::Black) => gettext("Who Opens"),
            (true, Side::White) => gettext("Who Picks a Colour"),
        });
    });
    row
}
