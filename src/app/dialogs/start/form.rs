//! The rows of the start dialog. Each changes a draft of the settings.

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    engine::Level,
    game::OpeningRule,
    message::printable,
    players::Roster,
    rules::{Rule, Side},
};

use crate::app::{
    platform::language::translate,
    settings::{AUTO, ENGINE_PREFIX, Settings},
    widgets::{
        player_card::set_class,
        rows::{self, Alternative},
    },
};

/// Somebody who has made no profile is never asked for one.
pub fn players_group(draft: &Settings, roster: &Roster) -> adw::PreferencesGroup {
    let group = adw::PreferencesGroup::new();
    let add = |modes, row: adw::ComboRow| {
        rows::show_when(draft, "mode", modes, &row);
        group.add(&row);
    };
    if roster.profiles().next().is_some() {
        add(&["computer"], rows::choice(draft, "player", &gettext("Player"), people(roster)));
        add(&["two-players"], seat_row(draft, "player", Side::Black, people(roster)));
        add(&["two-players"], seat_row(draft, "second-player", Side::White, people(roster)));
    } else {
        rows::show_when(draft, "mode", &["computer", "watch"], &group);
    }
    let auto = Alternative {
        description: gettext("Picks the level that you beat about half the time"),
        ..Alternative::new(AUTO, gettext("Auto"))
    };
    let opponents = [auto].into_iter().chain(computers(draft)).collect();
    add(&["computer"], rows::choice(draft, "level", &gettext("Level"), opponents));
    add(&["watch"], seat_row(draft, "black-level", Side::Black, computers(draft)));
    add(&["watch"], seat_row(draft, "white-level", Side::White, computers(draft)));
    colour_rows(draft).iter().for_each(|row| group.add(row));
    group
}

fn people(roster: &Roster) -> Vec<Alternative> {
    let profiles = roster.profiles().map(|it| Alternative::new(it.id(), it.name().to_owned()));
    [Alternative::new("", gettext("Guest"))].into_iter().chain(profiles).collect()
}

fn computers(draft: &Settings) -> Vec<Alternative> {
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

fn colours_are_picked(draft: &Settings) -> bool {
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
        Alternative::new("white", gettext("Computer")),
    ];
    [(false, gettext("Your Colour"), colours), (true, gettext("Who Opens"), openers)].map(
        |(is_for_swaps, title, choices)| {
            let row = rows::choice(draft, "colour", &title, choices);
            rows::follow(draft, &row, move |draft, row| {
                row.set_visible(
                    draft.string("mode") == "computer" && colours_are_picked(draft) == is_for_swaps,
                );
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
        let fault = terms.opening.check_size(terms.size).err();
        set_class(row, "error", fault.is_some());
        row.set_subtitle(&translate(&fault.unwrap_or(terms.opening.summary())));
    };
    rows::follow(draft, &row, describe);
    row
}

pub fn board_group(draft: &Settings) -> adw::PreferencesGroup {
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

    let group = adw::PreferencesGroup::new();
    group.add(&rows::choice(draft, "rule", &gettext("Rule"), rules.into()));
    group.add(&rows::number(draft, "size", &gettext("Board Size"), 1.0));
    group.add(&opening_row(draft));
    group.add(&pace);
    group
}

pub fn clock_group(draft: &Settings) -> adw::PreferencesGroup {
    let clocks = vec![
        Alternative::new("none", gettext("None")),
        Alternative::new("per-move", gettext("Per Move")),
        Alternative::new("per-game", gettext("Per Game")),
    ];
    let group = adw::PreferencesGroup::new();
    group.add(&rows::choice(draft, "clock", &gettext("Clock"), clocks));
    for (clocks, row) in [
        (&["per-move"], rows::number(draft, "move-seconds", &gettext("Seconds per Move"), 5.0)),
        (&["per-game"], rows::number(draft, "game-minutes", &gettext("Minutes per Player"), 1.0)),
        (
            &["per-game"],
            rows::number(draft, "increment-seconds", &gettext("Seconds Added per Move"), 1.0),
        ),
    ] {
        rows::show_when(draft, "clock", clocks, &row);
        group.add(&row);
    }
    rows::show_when(draft, "mode", &["two-players", "computer"], &group);
    group
}
