//! The preferences window. Every change goes straight to GSettings, which the main window watches.

use adw::prelude::*;
use gettextrs::gettext;

use super::engines;
use crate::app::{
    settings::Settings,
    widgets::{
        page_window,
        rows::{self, Alternative},
    },
};

pub fn new(parent: &impl IsA<gtk::Window>, settings: &Settings) -> adw::Window {
    page_window::new(
        parent,
        &gettext("Preferences"),
        &[
            board_group(settings),
            coach_group(settings),
            sound_group(settings),
            renju_group(settings),
            engines::group(settings),
        ],
    )
}

fn board_group(settings: &Settings) -> adw::PreferencesGroup {
    let themes = vec![
        Alternative::new("wood", gettext("Wood")),
        Alternative::new("paper", gettext("Paper")),
        Alternative::new("slate", gettext("Slate")),
        Alternative::new("high-contrast", gettext("High Contrast")),
    ];
    let group = adw::PreferencesGroup::builder().title(gettext("Board")).build();
    let theme = rows::choice(settings, "theme", &gettext("Theme"), themes);
    // The desktop's high contrast overrides the choice.
    adw::StyleManager::default()
        .bind_property("high-contrast", &theme, "visible")
        .invert_boolean()
        .sync_create()
        .build();
    group.add(&theme);
    group.add(&rows::switch(settings, "show-coordinates", &gettext("Coordinates")));
    group.add(&rows::switch(settings, "show-move-numbers", &gettext("Move Numbers")));
    group
}

fn coach_group(settings: &Settings) -> adw::PreferencesGroup {
    let threats = rows::switch(settings, "show-threats", &gettext("Show Threats"));
    threats.set_subtitle(&gettext("Open threes, fours and winning points are marked"));
    let warning =
        rows::switch(settings, "warn-before-losing", &gettext("Warn Before a Losing Move"));
    warning.set_subtitle(&gettext("The coach shows the threat, and you choose again"));
    let group = adw::PreferencesGroup::builder().title(gettext("Coach")).build();
    group.add(&threats);
    group.add(&warning);
    group
}

fn sound_group(settings: &Settings) -> adw::PreferencesGroup {
    let group = adw::PreferencesGroup::builder().title(gettext("Sound")).build();
    group.add(&rows::switch(settings, "sound-effects", &gettext("Sound Effects")));
    group.add(&rows::switch(settings, "music", &gettext("Music")));
    group.add(&rows::percent(settings, "volume", &gettext("Volume")));
    group
}

fn renju_group(settings: &Settings) -> adw::PreferencesGroup {
    let strict = rows::switch(settings, "strict-fouls", &gettext("Strict Fouls"));
    strict.set_subtitle(&gettext("A forbidden point can be played, and loses the game"));
    let group = adw::PreferencesGroup::builder().title(gettext("Renju")).build();
    group.add(&strict);
    group
}
