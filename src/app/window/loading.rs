//! Asking for a game from outside: a file, a drop or the clipboard.

use std::{path::PathBuf, rc::Rc};

use adw::prelude::*;

use glib::clone;
use gtk::gdk;
use wuzi_core::{
    formats::{self, Assumed, Stored},
    message,
    message::Message,
    online::Invitation,
    practice::ProblemSets,
    session::{Command, Terms},
};

use super::{
    Window, chooser, inviting, launching::ask_for_mode_unless_playing, paging, questions::as_lines,
    studying,
};
use crate::app::{
    controller::{Next, source::Source},
    dialogs::{file_chooser::Purpose, game_chooser},
    pages::practice::Place,
};

pub fn drop_target(window: &Window) -> gtk::DropTarget {
    let target = gtk::DropTarget::new(gio::File::static_type(), gdk::DragAction::COPY);
    target.connect_drop(clone!(
        #[weak]
        window,
        #[upgrade_or]
        false,
        move |_, dropped, _, _| {
            dropped.get().map(|file| open(&window, &file, Assumed::default())).is_ok()
        }
    ));
    target
}

pub fn choose_file(window: &Window) {
    chooser::ask(window, Purpose::OpenGame, None, |window, file| {
        open(window, &file, Assumed::default())
    });
}

pub fn open(window: &Window, file: &gio::File, assumed: Assumed) {
    let source = read(file).and_then(|(path, bytes)| match ProblemSets::is_named_in(&bytes) {
        true => open_problems(window, &bytes).map(|()| None),
        false => window.controller().workspace().document().source(&path, bytes, assumed).map(Some),
    });
    source
        .transpose()
        .into_iter()
        .for_each(|source| pick_game(window, source, could_not_open(file)));
}

/// Every game of the file goes into the study.
pub fn merge_file(window: &Window) {
    chooser::ask(window, Purpose::OpenGame, None, |window, file| {
        let workspace = window.controller().workspace();
        let start = workspace.session().game().start();
        let source = read(&file).and_then(|(path, bytes)| {
            workspace.document().source(&path, bytes, Assumed::terms(start.rule(), start.size()))
        });
        match source.and_then(|source| source.all_in_one()) {
            Ok((game, warnings)) => {
                window.send(Command::Merge(Box::new(game)));
                if !warnings.is_empty() {
                    window.show_error(
                        &message!("Part of the Record Is Damaged"),
                        &as_lines(&warnings),
                    );
                }
            }
            Err(cause) => _ = window.show_error(&could_not_open(&file), &cause),
        }
    });
}

fn read(file: &gio::File) -> Result<(PathBuf, Vec<u8>), Message> {
    let path = chooser::local_path(file)?;
    formats::read_file(&path).map(|bytes| (path, bytes))
}

fn open_problems(window: &Window, bytes: &[u8]) -> Result<(), Message> {
    let mut sets = ProblemSets::read(bytes)?.sets;
    sets.retain(|set| set.exercises().next().is_some());
    sets.first().ok_or_else(|| message!("The file holds no problems"))?;
    studying::keep_sets(window, sets).inspect(|&index| paging::practise(window, Place::Set(index)));
    Ok(())
}

pub fn paste(window: &Window) {
    let window = window.clone();
    glib::spawn_future_local(async move {
        let text = window.clipboard().read_text_future().await.ok().flatten().unwrap_or_default();
        if Invitation::is_in(&text) {
            return inviting::ask_to_join(&window, &text);
        }
        let terms = Terms::like(window.controller().session().game());
        pick_game(&window, Source::pasted(&text, &terms), message!("Could Not Paste a Game"));
    });
}

/// `failure` heads any error.
fn pick_game(window: &Window, source: Result<Source, Message>, failure: Message) {
    let source = match source {
        Ok(source) => Rc::new(source),
        Err(cause) => return fail(window, &failure, &cause),
    };
    let on_close = clone!(
        #[weak]
        window,
        #[strong]
        source,
        move |chosen: Option<usize>| match chosen.map(|index| source.game(index)) {
            Some(Ok(loaded)) => window.send(Next::Opened(loaded)),
            Some(Err(cause)) => fail(&window, &failure, &cause),
            None => ask_for_mode_unless_playing(&window),
        }
    );
    if source.collection.game_count() == 1 {
        return on_close(Some(0));
    }
    let (parent, collection) = (window.foremost(), source.collection.clone());
    window.present_over_game(&game_chooser::new(&parent, window.settings(), collection, on_close));
}

fn fail(window: &Window, heading: &Message, cause: &Message) {
    window.show_error(heading, cause).when_closed(clone!(
        #[weak]
        window,
        move || ask_for_mode_unless_playing(&window)
    ));
}

pub fn could_not_open(file: &gio::File) -> Message {
    message!("Could Not Open “{name}”", name = chooser::name_of(file))
}
