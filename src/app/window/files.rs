//! Opening and saving the player's own files.

use std::path::{Path, PathBuf};

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use gtk::{FileChooserAction, gdk};
use wuzi_core::{
    formats::{self, Assumed, Format},
    message,
    message::{Message, printable},
    session::{Command, Playable},
};

use super::Window;

impl Window {
    pub(super) fn accept_dropped_files(&self) {
        let target = gtk::DropTarget::new(gio::File::static_type(), gdk::DragAction::COPY);
        target.connect_drop(clone!(
            #[weak(rename_to = window)]
            self,
            #[upgrade_or]
            false,
            move |_, dropped, _, _| dropped
                .get()
                .map(|file| window.open(&file, Assumed::default()))
                .is_ok()
        ));
        self.imp().toasts.add_controller(target);
    }

    pub(super) fn file_name(&self) -> Option<String> {
        self.imp().file.borrow().as_deref().map(display_name)
    }

    pub(super) fn choose_file_to_open(&self) {
        let chooser = self.chooser(&gettext("Open Game"), FileChooserAction::Open);
        let games = filter(&gettext("Games"), &["json", "txt"]);
        games.add_mime_type("application/x-wuzi+json");
        chooser.add_filter(&games);
        let all = filter(&gettext("All Files"), &[]);
        all.add_pattern("*");
        chooser.add_filter(&all);
        let archive = gio::File::for_path(self.parts().storage.borrow().archive_folder());
        if archive.query_exists(gio::Cancellable::NONE) {
            // A chooser that takes no shortcuts is no worse for the attempt.
            chooser.add_shortcut_folder(&archive).ok();
        }
        self.with_chosen_file(chooser, |window, file| window.open(&file, Assumed::default()));
    }

    pub(super) fn open(&self, file: &gio::File, assumed: Assumed) {
        let read = || {
            let path = local_path(file)?;
            let opened = formats::load(&path, assumed)?;
            // Saving over move text would drop most of what a game holds.
            let save_to = (opened.format == Format::Json).then_some(path);
            Ok::<_, Message>((Playable::try_from(opened.game)?, save_to))
        };
        match read() {
            Ok((game, save_to)) => self.unless_game_would_be_lost(move |window| {
                window.take_up(Command::Open(Box::new(game.clone())), save_to.clone());
            }),
            Err(cause) => {
                let name = display_name(&file.basename().unwrap_or_default());
                let heading = message!("Could Not Open “{name}”", name = name);
                self.show_error(&heading, &cause, Self::ask_for_mode_unless_playing);
            }
        }
    }

    pub(super) fn save(&self) {
        let file = self.imp().file.borrow().clone();
        match file {
            Some(path) => _ = self.save_to(&gio::File::for_path(path)),
            None => self.save_as(|_| {}),
        }
    }

    /// `then` runs only if the game was saved.
    pub(super) fn save_as(&self, then: impl FnOnce(&Self) + 'static) {
        let chooser = self.chooser(&gettext("Save Game"), FileChooserAction::Save);
        chooser.add_filter(&filter(&gettext("Wuzi Games"), &["json"]));
        chooser.set_current_name(&self.file_name().unwrap_or_else(|| {
            let today =
                glib::DateTime::now_local().and_then(|now| now.format("%F")).unwrap_or_default();
            format!("{} {today}.wuzi.json", gettext("Game"))
        }));
        self.with_chosen_file(chooser, |window, file| {
            if window.save_to(&file) {
                then(window);
            }
        });
    }

    fn save_to(&self, file: &gio::File) -> bool {
        // A tick brings the clock up to this instant.
        self.apply(Command::Tick);
        let name = display_name(&file.basename().unwrap_or_default());
        let saved = local_path(file).and_then(|path| {
            formats::save(self.session().game(), &path, Format::Json).map(|_| path)
        });
        match &saved {
            Ok(path) => {
                self.imp().file.replace(Some(path.clone()));
                self.imp().at_risk.set(false);
                self.refresh();
                self.toast(&message!("Saved “{name}”", name = name));
            }
            Err(cause) => {
                self.show_error(&message!("Could Not Save “{name}”", name = name), cause, |_| {})
            }
        }
        saved.is_ok()
    }

    fn chooser(&self, title: &str, action: FileChooserAction) -> gtk::FileChooserNative {
        let chooser = gtk::FileChooserNative::new(Some(title), Some(self), action, None, None);
        chooser.set_modal(true);
        if let Some(folder) = self.imp().file.borrow().as_deref().and_then(Path::parent) {
            // If the folder has gone, the chooser starts where it always does.
            chooser.set_current_folder(Some(&gio::File::for_path(folder))).ok();
        }
        chooser
    }

    fn with_chosen_file(
        &self,
        chooser: gtk::FileChooserNative,
        then: impl FnOnce(&Self, gio::File) + 'static,
    ) {
        let window = self.clone();
        glib::spawn_future_local(async move {
            if chooser.run_future().await == gtk::ResponseType::Accept
                && let Some(file) = chooser.file()
            {
                then(&window, file);
            }
        });
    }
}

fn filter(name: &str, suffixes: &[&str]) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(name));
    suffixes.iter().for_each(|suffix| filter.add_suffix(suffix));
    filter
}

fn local_path(file: &gio::File) -> Result<PathBuf, Message> {
    file.path().ok_or_else(|| message!("The file is not on this computer"))
}

fn display_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}
