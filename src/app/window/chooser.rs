//! Asking for a file.

use std::path::{Path, PathBuf};

use adw::{prelude::*, subclass::prelude::*};
use wuzi_core::{
    message,
    message::{Message, printable},
};

use super::Window;

impl Window {
    pub(super) fn chooser(
        &self,
        title: &str,
        action: gtk::FileChooserAction,
    ) -> gtk::FileChooserNative {
        let chooser = gtk::FileChooserNative::new(Some(title), Some(self), action, None, None);
        chooser.set_modal(true);
        if let Some(folder) = self.imp().file.borrow().as_deref().and_then(Path::parent) {
            // If the folder has gone, the chooser starts where it always does.
            chooser.set_current_folder(Some(&gio::File::for_path(folder))).ok();
        }
        chooser
    }

    /// `then` is dropped if another launch has brought in another game meanwhile.
    pub(super) fn with_chosen_file(
        &self,
        chooser: gtk::FileChooserNative,
        then: impl FnOnce(&Self, gio::File) + 'static,
    ) {
        let (window, serial, release) = (self.clone(), self.session().serial(), self.hold_clock());
        glib::spawn_future_local(async move {
            let is_accepted = chooser.run_future().await == gtk::ResponseType::Accept;
            release();
            let is_same_game = window.session().serial() == serial;
            if let Some(file) = chooser.file().filter(|_| is_accepted && is_same_game) {
                then(&window, file);
            }
        });
    }
}

pub fn filter(name: &str, suffixes: &[&str]) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(name));
    suffixes.iter().for_each(|suffix| filter.add_suffix(suffix));
    filter
}

pub fn local_path(file: &gio::File) -> Result<PathBuf, Message> {
    file.path().ok_or_else(|| message!("The file is not on this computer"))
}

pub fn display_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}
