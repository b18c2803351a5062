//! The player's own files: saving to one, exporting, and reading one again.

use std::path::{Path, PathBuf};

use wuzi_core::{
    formats::Encoding,
    game::Details,
    message,
    message::{Message, printable},
    session::Command,
};

use super::Workspace;
use crate::app::controller::{Event, Next};

impl Workspace {
    /// Under another rule a record may run further, so one that is as it came is read again too.
    pub(super) fn describe(&mut self, mut details: Details, encoding: Option<&'static Encoding>) {
        let (game, origin) = (self.session.game(), self.document.origin());
        let (old, line) = (game.details(), self.session.shown_position().moves().to_vec());
        let has_new_rule = details.rule != old.rule && !origin.is_edited();
        let source = origin
            .source
            .clone()
            .filter(|it| has_new_rule || encoding.is_some_and(|new| it.encoding() != Some(new)));
        if let Some(mut source) = source {
            source.encoding = encoding.map(|it| it.name().to_owned()).or(source.encoding);
            let reread = source.read_again(Some(details.rule), game.start()).and_then(|loaded| {
                loaded.changed(|game| {
                    game.bookmark = game.bookmark.map(|_| game.tree().furthest_along(&line))
                })
            });
            let serial = self.serial;
            match reread {
                Ok(loaded) => self.leave(Next::Opened(loaded), false),
                Err(cause) => self.events.push(Event::Failed {
                    heading: message!("Could Not Read the File Again"),
                    cause,
                }),
            }
            if self.serial != serial {
                details = self.session.game().details().with_changes(&old, details);
            }
        }
        self.apply(Command::Describe(Box::new(details)));
        self.document.keep_place(self.session.game());
    }

    pub(super) fn export(&mut self, path: &Path, bytes: &[u8], is_whole: bool) {
        let was_linked = self.document.is_linked(self.session.game());
        let exported = self.document.export(path, bytes, is_whole);
        if was_linked && exported == Ok(true) {
            self.apply(Command::ForgetEdits);
        }
        // The file that the autosave leans on may be gone.
        self.has_changed |= was_linked;
        self.report_save(path, exported.map(drop));
    }

    pub(super) fn save(&mut self) {
        match self.document.file().cloned() {
            Some(file) if file.has_changed() => self.events.push(Event::ChangedOutside(file.path)),
            Some(file) => _ = self.save_as(file.path),
            None => {}
        }
    }

    /// Returns whether it worked.
    pub(super) fn save_as(&mut self, path: PathBuf) -> bool {
        self.store();
        let saved = self.document.save(self.session.game(), path.clone());
        if saved.is_ok() && self.document.is_linked(self.session.game()) {
            self.apply(Command::ForgetEdits);
        }
        self.report_save(&path, saved.clone());
        saved.is_ok()
    }

    fn report_save(&mut self, path: &Path, saved: Result<(), Message>) {
        let name = display_name(path);
        self.events.push(match saved {
            Ok(()) => Event::Notice(message!("Saved “{name}”", name = name)),
            Err(cause) => Event::Failed {
                heading: message!("Could Not Save “{name}”", name = name),
                cause,
            },
        });
    }
}

pub fn display_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}
