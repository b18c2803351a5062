//! Asking for a file.
//!
//! With no portal, GTK shows a chooser of its own, which goes on watching its folder after it has
//! been freed and crashes when a file there changes. So there is one for each purpose, kept for good.

use std::cell::OnceCell;

use adw::prelude::*;
use gettextrs::gettext;
use gtk::FileChooserAction::{Open, Save, SelectFolder};
use wuzi_core::formats::{Format, OWN_EXTENSION};

#[derive(Clone, Copy)]
pub enum Purpose {
    OpenGame,
    SaveGame,
    Export,
    AddEngine,
    ImportFiles,
    ImportFolder,
}

thread_local!(static CHOOSERS: [OnceCell<gtk::FileChooserNative>; 6] = Default::default());

/// `None` if the player cancels, or is being asked already.
pub async fn ask(
    parent: &gtk::Window,
    purpose: Purpose,
    folder: Option<gio::File>,
    name: Option<String>,
) -> Option<gio::File> {
    ask_for_several(parent, purpose, folder, name).await.pop()
}

pub async fn ask_for_several(
    parent: &gtk::Window,
    purpose: Purpose,
    folder: Option<gio::File>,
    name: Option<String>,
) -> Vec<gio::File> {
    let kept = CHOOSERS.with(|all| all[purpose as usize].get_or_init(|| new(purpose)).clone());
    let Some(chooser) = Some(kept).filter(|chooser| !chooser.is_visible()) else {
        return Vec::new();
    };
    // If the folder has gone, the chooser starts where it always does.
    folder.inspect(|folder| _ = chooser.set_current_folder(Some(folder)));
    name.inspect(|name| chooser.set_current_name(name));
    chooser.set_transient_for(Some(parent));
    let is_accepted = chooser.run_future().await == gtk::ResponseType::Accept;
    chooser.set_transient_for(gtk::Window::NONE);
    if is_accepted { chooser.files().iter().flatten().collect() } else { Vec::new() }
}

fn new(purpose: Purpose) -> gtk::FileChooserNative {
    let (title, action, filters) = match purpose {
        Purpose::OpenGame => {
            let games = filter(&gettext("Games"), &Format::ALL.map(Format::extension));
            games.add_suffix(OWN_EXTENSION);
            let all = filter(&gettext("All Files"), &[]);
            all.add_pattern("*");
            (gettext("Open Game"), Open, vec![games, all])
        }
        Purpose::SaveGame => {
            let own = filter(&gettext("Games"), &[OWN_EXTENSION, "json", "lib", "sgf"]);
            (gettext("Save Game"), Save, vec![own])
        }
        Purpose::Export => (gettext("Export"), Save, Vec::new()),
        Purpose::ImportFiles => (gettext("Import Files"), Open, Vec::new()),
        Purpose::ImportFolder => (gettext("Import a Folder"), SelectFolder, Vec::new()),
        Purpose::AddEngine => (gettext("Add an Engine"), Open, Vec::new()),
    };
    let chooser = gtk::FileChooserNative::new(Some(&title), gtk::Window::NONE, action, None, None);
    chooser.set_modal(true);
    chooser.set_select_multiple(matches!(purpose, Purpose::ImportFiles));
    filters.iter().for_each(|filter| chooser.add_filter(filter));
    // It must outlive the thread's own end too, when GTK may be gone.
    std::mem::forget(chooser.clone());
    chooser
}

fn filter(name: &str, suffixes: &[&str]) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(name));
    suffixes.iter().for_each(|suffix| filter.add_suffix(suffix));
    filter
}
