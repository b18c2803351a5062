//! Games that come from outside: files, drops, the clipboard and My Games.

use std::{path::PathBuf, rc::Rc};

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use gtk::{FileChooserAction, gdk};
use wuzi_core::{
    formats::{self, Assumed, Collection, Format, Opened},
    message,
    message::Message,
    session::{Command, Playable},
};

use super::{
    Window,
    chooser::{display_name, filter, local_path},
};
use crate::app::{
    dialogs::game_chooser,
    pages::games::{self, Source, Wish},
};

/// Where a game comes from.
#[derive(Clone)]
struct Origin {
    path: Option<PathBuf>,
    /// The heading of an error.
    failure: Message,
}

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

    pub(super) fn choose_file_to_open(&self) {
        let chooser = self.chooser(&gettext("Open Game"), FileChooserAction::Open);
        let games = filter(&gettext("Games"), &Format::ALL.map(Format::extension));
        games.add_suffix(formats::OWN_EXTENSION);
        chooser.add_filter(&games);
        let all = filter(&gettext("All Files"), &[]);
        all.add_pattern("*");
        chooser.add_filter(&all);
        self.with_chosen_file(chooser, |window, file| window.open(&file, Assumed::default()));
    }

    pub(super) fn open(&self, file: &gio::File, assumed: Assumed) {
        let collection = local_path(file).and_then(|path| Collection::load(&path, assumed));
        self.open_collection(
            collection,
            Origin { path: file.path(), failure: could_not_open(file) },
        );
    }

    /// Move text does not give its rule or size, so it takes those of the game in the window.
    pub(super) fn paste(&self) {
        let window = self.clone();
        glib::spawn_future_local(async move {
            let text =
                window.clipboard().read_text_future().await.ok().flatten().unwrap_or_default();
            let read = |assumed| Collection::read(text.as_bytes(), None, assumed);
            let terms = window.session().terms();
            let collection =
                read(Assumed::default()).and_then(|collection| match collection.format() {
                    Format::MoveText => {
                        read(Assumed { rule: Some(terms.rule), size: Some(terms.size) })
                    }
                    _ => Ok(collection),
                });
            window.open_collection(
                collection,
                Origin { path: None, failure: message!("Could Not Paste a Game") },
            );
        });
    }

    /// Those of the profile with this id, of the guest if it is empty, or with none of everybody.
    pub(super) fn show_games_of(&self, player: Option<&str>) {
        let folder = self.parts().storage.borrow().archive_folder();
        let on_wish = clone!(
            #[weak(rename_to = window)]
            self,
            move |wish, path: &std::path::Path| match wish {
                Wish::Open => window.open(&gio::File::for_path(path), Assumed::default()),
                Wish::Export => match formats::load(path, Assumed::default()) {
                    Ok(Opened { game, .. }) => window.export(game.position().clone(), game),
                    Err(cause) => window.show_error(
                        &could_not_open(&gio::File::for_path(path)),
                        &cause,
                        |_| {}
                    ),
                },
            }
        );
        let roster = self.parts().profiles.roster().clone();
        let source = Source { folder, roster, player: player.map(str::to_owned) };
        let parent = self.foremost();
        self.present_over_game(&games::new(&parent, self.settings(), source, on_wish));
    }

    fn open_collection(&self, collection: Result<Collection, Message>, origin: Origin) {
        let collection = match collection {
            Ok(collection) if collection.game_count() == 1 => {
                return self.open_game(&collection, 0, origin);
            }
            Ok(collection) => Rc::new(collection),
            Err(cause) => {
                return self.show_error(&origin.failure, &cause, Self::ask_for_mode_unless_playing);
            }
        };
        let on_close = clone!(
            #[weak(rename_to = window)]
            self,
            #[strong]
            collection,
            move |chosen| match chosen {
                Some(index) => window.open_game(&collection, index, origin.clone()),
                None => window.ask_for_mode_unless_playing(),
            }
        );
        self.present_over_game(&game_chooser::new(
            self.upcast_ref(),
            self.settings(),
            collection,
            on_close,
        ));
    }

    fn open_game(&self, collection: &Collection, index: usize, origin: Origin) {
        let format = collection.format();
        let opened = collection.game(index).and_then(|Opened { game, warnings, .. }| {
            // Somebody's record is for reading; one's own unfinished game is for playing on.
            let is_for_study =
                game.outcome().is_some() || !matches!(format, Format::Json | Format::MoveText);
            Ok((Playable::try_from(game)?, warnings, is_for_study))
        });
        let (game, warnings, is_for_study) = match opened {
            Ok(opened) => opened,
            Err(cause) => {
                return self.show_error(&origin.failure, &cause, Self::ask_for_mode_unless_playing);
            }
        };
        // Saving over any other format would drop some of what the file holds.
        let save_to = origin.path.filter(|_| format == Format::Json);
        self.unless_game_would_be_lost(move |window| {
            window.take_up(Command::Open(Box::new(game.clone())), save_to.clone());
            if let Some(path) = save_to.clone() {
                let (session, mut storage) =
                    (window.session(), window.parts().storage.borrow_mut());
                storage.note_opened(session.game(), session.serial(), path);
            }
            window.imp().flap.set_reveal_flap(is_for_study && !window.imp().flap.is_folded());
            if !warnings.is_empty() {
                window.show_error(
                    &message!("Part of the Record Is Damaged"),
                    &super::questions::as_lines(&warnings),
                    |_| {},
                );
            }
        });
    }
}

fn could_not_open(file: &gio::File) -> Message {
    message!("Could Not Open “{name}”", name = display_name(&file.basename().unwrap_or_default()))
}
