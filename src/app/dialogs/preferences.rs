//! The preferences window. Every change goes straight to GSettings, which the main window watches.

use adw::prelude::*;
use gettextrs::gettext;

use wuzi_core::rules::{Position, Rule, Size};

use super::{engines, relay};
use crate::app::{
    board::{paint::theme, picture},
    settings::Settings,
    widgets::{page_window, rows},
};

const PREVIEW_SIDE: i32 = 64;

pub fn new(parent: &impl IsA<gtk::Window>, settings: &Settings) -> adw::Window {
    page_window::new(
        parent,
        &gettext("Preferences"),
        &[
            board_group(settings),
            coach_group(settings),
            sound_group(settings),
            renju_group(settings),
            relay::group(settings),
            engines::group(settings),
        ],
    )
}

fn board_group(settings: &Settings) -> adw::PreferencesGroup {
    let group = adw::PreferencesGroup::builder().title(gettext("Board")).build();
    group.add(&theme_row(settings));
    group.add(&rows::switch(settings, "show-coordinates", &gettext("Coordinates")));
    group.add(&rows::switch(settings, "show-move-numbers", &gettext("Move Numbers")));
    group
}

fn theme_row(settings: &Settings) -> adw::PreferencesRow {
    let mut sample = Position::new(Rule::default(), Size::MIN);
    for name in ["c3", "d4", "b3", "d2"] {
        sample.play(name.parse().expect("it is a point")).expect("it is free");
    }
    let previews = gtk::Box::builder().homogeneous(true).css_classes(["themes"]).build();
    for (id, name) in [
        ("wood", gettext("Wood")),
        ("paper", gettext("Paper")),
        ("slate", gettext("Slate")),
        ("high-contrast", gettext("High Contrast")),
    ] {
        let preview = picture::themed(sample.clone(), PREVIEW_SIDE, || theme::with_id(id));
        previews.append(&rows::tile(&preview, &name, "board.theme", id));
    }
    let actions = gio::SimpleActionGroup::new();
    actions.add_action(&settings.create_action("theme"));
    let row = adw::PreferencesRow::builder()
        .title(gettext("Theme"))
        .child(&previews)
        .activatable(false)
        .focusable(false)
        .build();
    row.insert_action_group("board", Some(&actions));
    // The desktop's high contrast overrides the choice.
    adw::StyleManager::default()
        .bind_property("high-contrast", &row, "visible")
        .invert_boolean()
        .sync_create()
        .build();
    row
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
    let hidden = rows::switch(settings, "hide-fouls", &gettext("Hide Foul Marks"));
    hidden.set_subtitle(&gettext("As in a tournament, you find the forbidden points yourself"));
    let group = adw::PreferencesGroup::builder().title(gettext("Renju")).build();
    group.add(&hidden);
    group.add(&strict);
    group
}
