//! The list of keyboard shortcuts. GTK's own window for this does not fit a narrow screen.

use adw::prelude::*;
use gettextrs::gettext;

use super::Action;
use crate::app::preferences::page_window;

pub fn present(parent: &impl IsA<gtk::Window>) {
    let keys = |action: Action| action.shortcuts()[0];
    let board = [
        (gettext("Move the Cursor"), "Left+Up+Down+Right"),
        (gettext("Go to a Point by Its Name"), "h+8"),
        (gettext("Place a Stone"), "Return"),
    ];
    let game = [
        (gettext("New Game"), keys(Action::NewGame)),
        (gettext("Mode"), keys(Action::Mode)),
        (gettext("Undo"), keys(Action::Undo)),
        (gettext("Redo"), keys(Action::Redo)),
        (gettext("Hint"), keys(Action::Hint)),
        (gettext("Pause or Resume"), keys(Action::Pause)),
        (gettext("Step"), keys(Action::Step)),
        (gettext("Resign"), keys(Action::Resign)),
    ];
    let general = [
        (gettext("Open Game"), keys(Action::Open)),
        (gettext("Save Game"), keys(Action::Save)),
        (gettext("Save As"), keys(Action::SaveAs)),
        (gettext("Main Menu"), "F10"),
        (gettext("Preferences"), keys(Action::Preferences)),
        (gettext("Keyboard Shortcuts"), keys(Action::Shortcuts)),
        (gettext("How to Play"), keys(Action::Help)),
        (gettext("Quit"), keys(Action::Quit)),
    ];
    let groups = [
        group(&gettext("Board"), &board),
        group(&gettext("Game"), &game),
        group(&gettext("General"), &general),
    ];
    page_window(parent, &gettext("Keyboard Shortcuts"), &groups).present();
}

fn group(title: &str, shortcuts: &[(String, &str)]) -> adw::PreferencesGroup {
    let group = adw::PreferencesGroup::builder().title(title).build();
    for (title, keys) in shortcuts {
        let row = adw::ActionRow::builder().title(title).build();
        row.add_suffix(
            &gtk::ShortcutLabel::builder().accelerator(*keys).valign(gtk::Align::Center).build(),
        );
        group.add(&row);
    }
    group
}
