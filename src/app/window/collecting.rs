//! What the pages of the database ask of the window: opening a game, and importing, exporting and
//! removing a collection.

use std::{path::PathBuf, rc::Rc};

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    formats::Assumed,
    game::Game,
    library::database::{Imported, collection_name},
    message,
    message::{Message, excerpt, printable},
    rules::Rule,
};

use super::{
    Window, chooser, exporting, loading,
    questions::{Question, as_lines},
};
use crate::app::{
    board::paint::diagram::Diagram,
    controller::{
        Next, completed, display_name,
        source::{Loaded, Source},
    },
    dialogs::{
        alert::Look,
        file_chooser::{self, Purpose},
    },
    pages::games::{Games, Subject, Wish},
    platform::language::translate,
    widgets::{page_window, rows, toast},
};

const SHOWN_WARNINGS: usize = 5;

pub fn games(window: &Window) -> Rc<Games> {
    let controller = window.controller();
    Rc::new(Games {
        settings: window.settings().clone(),
        librarian: controller.librarian(),
        archive: controller.workspace().document().archive().clone(),
        roster: (*controller.profiles().roster()).clone(),
        on_wish: Box::new(clone!(
            #[weak]
            window,
            move |wish| grant(&window, wish)
        )),
    })
}

fn grant(window: &Window, wish: Wish) {
    let export = |game: Game| exporting::export(window, Diagram::of(game.position().clone()), game);
    match wish {
        Wish::Open(Subject::File(path)) => {
            loading::open(window, &gio::File::for_path(path), Assumed::default())
        }
        Wish::Open(Subject::Imported(game)) => window.send(Next::Opened(Loaded::study_of(*game))),
        Wish::Export(Subject::Imported(game)) => export(*game),
        Wish::Export(Subject::File(path)) => match Source::file(&path, Assumed::default())
            .and_then(|it| it.game(0))
        {
            Ok(loaded) => export(completed(loaded).game.into()),
            Err(cause) => {
                _ = window.show_error(&loading::could_not_open(&gio::File::for_path(path)), &cause)
            }
        },
        Wish::Import { is_folder } => {
            _ = glib::spawn_future_local(choose_files(window.clone(), is_folder))
        }
        Wish::ExportCollection(name) => export_collection(window, name),
        Wish::RemoveCollection(name) => ask_to_remove(window, name),
    }
}

async fn choose_files(window: Window, is_folder: bool) {
    let purpose = if is_folder { Purpose::ImportFolder } else { Purpose::ImportFiles };
    let files = file_chooser::ask_for_several(window.upcast_ref(), purpose, None, None).await;
    match files.iter().map(chooser::local_path).collect::<Result<Vec<_>, _>>() {
        Ok(paths) if paths.is_empty() => {}
        Ok(paths) => ask_to_import(&window, paths),
        Err(cause) => _ = window.show_error(&message!("Could Not Import"), &cause),
    }
}

fn ask_to_import(window: &Window, paths: Vec<PathBuf>) {
    let (group, suggested) = (adw::PreferencesGroup::new(), collection_name(&paths));
    let name = rows::entry(&gettext("Collection"), &suggested);
    let rules = [message!("Let Wuzi Guess")].into_iter().chain(Rule::ALL.map(Rule::name));
    let rule = rows::combo(&gettext("Rule"), rules.map(|it| translate(&it)).collect());
    rule.set_subtitle(&gettext("For games that do not name one"));
    group.add(&name);
    group.add(&rule);
    let first_row = name.clone();
    let start = clone!(
        #[weak]
        window,
        move || {
            let rule = rule.selected().checked_sub(1).map(|index| Rule::ALL[index as usize]);
            let name = Some(name.text().trim().to_owned()).filter(|it| !it.is_empty());
            let (name, assumed) =
                (name.unwrap_or(suggested.clone()), Assumed { rule, ..Assumed::default() });
            glib::spawn_future_local(import(window, paths.clone(), name, assumed));
        }
    );
    let dialog = page_window::form(
        &window.foremost(),
        (&gettext("Import Games"), &gettext("_Import")),
        &[group],
        start,
    );
    dialog.set_default_height(240);
    first_row.grab_focus();
    window.present_over_game(&dialog);
}

async fn import(window: Window, paths: Vec<PathBuf>, name: String, assumed: Assumed) {
    let failure = message!("Could Not Import");
    let Imported { added, held, mut warnings, .. } =
        match window.controller().librarian().import(paths, name, assumed).await {
            Some(Ok(imported)) => imported,
            Some(Err(cause)) => return drop(window.show_error(&failure, &cause)),
            None => return tell(&window, &wuzi_core::library::database::Error::Cancelled.into()),
        };
    let news = message!("Games added: {added}. Already there: {held}", added = added, held = held);
    let further = warnings.len().saturating_sub(SHOWN_WARNINGS);
    warnings.truncate(SHOWN_WARNINGS);
    warnings.extend((further > 0).then(|| message!("Further warnings: {count}", count = further)));
    match (added + held, warnings.is_empty()) {
        (0, true) => _ = window.show_error(&failure, &message!("No file of games was found")),
        (0, false) => _ = window.show_error(&failure, &as_lines(&warnings)),
        (_, true) => tell(&window, &news),
        (_, false) => {
            warnings.insert(0, news);
            window.show_error(&message!("Imported, With Warnings"), &as_lines(&warnings));
        }
    }
}

fn export_collection(window: &Window, name: String) {
    let file_name = format!("{}.sgf", excerpt(&name).replace('/', "-"));
    chooser::ask_where(window, Purpose::Export, file_name, |window, path| {
        let (window, shown) = (window.clone(), display_name(&path));
        glib::spawn_future_local(async move {
            let librarian = window.controller().librarian();
            match librarian.change(&gettext("Exporting…"), move |it| it.export(&name, &path)).await
            {
                Ok(()) => tell(&window, &message!("Exported “{name}”", name = shown)),
                Err(cause) => {
                    _ = window
                        .show_error(&message!("Could Not Save “{name}”", name = shown), &cause)
                }
            }
        });
    });
}

fn ask_to_remove(window: &Window, name: String) {
    let body = message!(
        "The games of “{name}” leave the database. The files that they came from stay.",
        name = printable(&excerpt(&name))
    );
    let remove = move |window: &Window| {
        let (window, name) = (window.clone(), name.clone());
        glib::spawn_future_local(async move {
            let librarian = window.controller().librarian();
            if let Err(cause) =
                librarian.change(&gettext("Removing…"), move |it| it.remove(&name)).await
            {
                window.show_error(&message!("Could Not Remove the Collection"), &cause);
            }
        });
    };
    Question::new(window, &gettext("Remove the Collection?"), &translate(&body))
        .answer(&gettext("_Remove"), Look::Destructive, remove)
        .ask();
}

/// Over whatever is in view by now.
fn tell(window: &Window, news: &Message) {
    match window.navigator().top() {
        Some(page) => drop(toast::show(page.toasts(), &translate(news))),
        None => window.toast(news),
    }
}
