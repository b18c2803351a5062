//! The list of keyboard shortcuts. GTK's own window for this does not fit a narrow screen.

use adw::prelude::*;
use gettextrs::gettext;

use crate::app::{widgets::page_window, window::actions::shortcut};

pub fn new(parent: &impl IsA<gtk::Window>) -> adw::Window {
    let board = [
        (gettext("Move the Cursor"), "Left+Up+Down+Right"),
        (gettext("Go to a Point by Its Name"), "h+8"),
        (gettext("Place a Stone"), "Return"),
    ];
    let game = [
        (gettext("New Game"), shortcut("new-game")),
        (gettext("Mode"), shortcut("mode")),
        (gettext("Undo"), shortcut("undo")),
        (gettext("Redo"), shortcut("redo")),
        (gettext("Hint"), shortcut("hint")),
        (gettext("Move Now"), shortcut("move-now")),
        (gettext("Pause or Resume"), shortcut("pause")),
        (gettext("Step"), shortcut("step")),
        (gettext("Offer a Draw"), shortcut("offer-draw")),
        (gettext("Rematch"), shortcut("rematch")),
        (gettext("Chat"), shortcut("chat")),
        (gettext("Resign"), shortcut("resign")),
    ];
    let study = [
        (gettext("Moves"), shortcut("study")),
        (gettext("Previous Move"), shortcut("back")),
        (gettext("Next Move"), shortcut("forward")),
        (gettext("First Move"), shortcut("first")),
        (gettext("Last Move"), shortcut("last")),
        (gettext("Other Variations"), "Up+Down"),
        (gettext("Move the Cursor"), "<Shift>Right"),
        (gettext("Back to the Game"), shortcut("head")),
        (gettext("Delete"), shortcut("delete")),
        (gettext("Find in Comments"), shortcut("find")),
        (gettext("Details"), shortcut("details")),
    ];
    let coach = [
        (gettext("Show Threats"), shortcut("show-threats")),
        (gettext("Analysis"), shortcut("analyse")),
        (gettext("Review"), shortcut("review")),
        (gettext("Explorer"), shortcut("explore")),
    ];
    let general = [
        (gettext("Open Game"), shortcut("open")),
        (gettext("Save Game"), shortcut("save")),
        (gettext("Save As"), shortcut("save-as")),
        (gettext("Export"), shortcut("export")),
        (gettext("Games"), shortcut("my-games")),
        (gettext("Tournaments"), shortcut("tournaments")),
        (gettext("Copy the Moves"), shortcut("copy")),
        (gettext("Paste a Game"), shortcut("paste")),
        (gettext("Back"), shortcut("go-back")),
        (gettext("Main Menu"), "F10"),
        (gettext("Preferences"), shortcut("preferences")),
        (gettext("Keyboard Shortcuts"), shortcut("shortcuts")),
        (gettext("How to Play"), shortcut("help")),
        (gettext("Quit"), shortcut("quit")),
    ];
    let groups = [
        group(&gettext("Board"), &board),
        group(&gettext("Game"), &game),
        group(&gettext("Study"), &study),
        group(&gettext("Coach"), &coach),
        group(&gettext("General"), &general),
    ];
    page_window::new(parent, &gettext("Keyboard Shortcuts"), &groups)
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
