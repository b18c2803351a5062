//! The games that a search has found, to open, export and delete. They are fetched as far as the
//! list has been scrolled.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use adw::prelude::*;
use gettextrs::{gettext, ngettext};
use glib::BoxedAnyObject;
use wuzi_core::{
    library::database::{self, Database, Filter, Listed, Sorting, Who},
    message::printable,
    players::Roster,
};

use super::{Games, Subject, Wish};
use crate::app::{
    controller::{archive::Deleted, database::with_present_names},
    pages::page::Page,
    widgets::{
        game_row::{self, Summary},
        rows, toast,
    },
};

/// Enough to fill the first screen.
const FIRST_BATCH: usize = 20;
const BATCH: usize = 200;

struct Row {
    id: i64,
    file: Option<std::path::PathBuf>,
    summary: Summary,
}

/// It holds no widget strongly, so the page can be freed.
pub struct GameList {
    games: Rc<Games>,
    page: glib::WeakRef<Page>,
    store: gio::ListStore,
    /// The latest. Rows that come for an earlier one are dropped.
    query: RefCell<Rc<(Filter, Sorting)>>,
    total: Cell<usize>,
    is_fetching: Cell<bool>,
    on_count: Box<dyn Fn(usize)>,
    /// What the toast can still restore.
    deleted: RefCell<Vec<Deleted>>,
    toast: glib::WeakRef<gtk::Box>,
}

fn row_of(item: &glib::Object) -> std::cell::Ref<'_, Row> {
    item.downcast_ref::<BoxedAnyObject>().expect("the list holds only rows").borrow()
}

impl GameList {
    pub fn new(games: &Rc<Games>, page: &Page, on_count: impl Fn(usize) + 'static) -> Rc<Self> {
        Rc::new(Self {
            games: games.clone(),
            page: page.downgrade(),
            store: gio::ListStore::new::<BoxedAnyObject>(),
            query: RefCell::default(),
            total: Cell::default(),
            is_fetching: Cell::default(),
            on_count: Box::new(on_count),
            deleted: RefCell::default(),
            toast: glib::WeakRef::new(),
        })
    }

    pub fn search(self: &Rc<Self>, filter: Filter, order: Sorting) {
        self.query.replace(Rc::new((filter, order)));
        self.fetch(0..FIRST_BATCH);
    }

    pub fn view(self: &Rc<Self>) -> gtk::ListView {
        let list = self.clone();
        let view = game_row::list(&self.store, move |item, _| {
            let Row { summary, file, .. } = &*row_of(item);
            let row = summary.row(&list.games.settings);
            if !summary.is_damaged() {
                let export = |list: &Rc<Self>, item: &glib::Object| list.grant(Wish::Export, item);
                row.append(&list.button(
                    "document-save-as-symbolic",
                    &gettext("Export"),
                    item,
                    export,
                ));
            }
            if file.is_some() {
                row.append(&list.button(
                    "user-trash-symbolic",
                    &gettext("Delete"),
                    item,
                    Self::delete,
                ));
            }
            (row, summary.words())
        });
        let list = self.clone();
        view.connect_activate(move |_, index| list.open(index));
        view
    }

    pub fn open(self: &Rc<Self>, index: u32) {
        self.store.item(index).inspect(|item| self.grant(Wish::Open, item));
    }

    pub fn fetch_more(self: &Rc<Self>) {
        let shown = self.store.n_items() as usize;
        if shown < self.total.get() && !self.is_fetching.get() {
            self.fetch(shown..shown + BATCH);
        }
    }

    fn fetch(self: &Rc<Self>, places: std::ops::Range<usize>) {
        let (list, query, first) = (self.clone(), self.query.borrow().clone(), places.start);
        let ((filter, order), roster) = ((*query).clone(), self.games.roster.clone());
        let reader = match &filter.player {
            Some(Who::Profile(id)) => id.clone(),
            _ => self.games.settings.string("player").into(),
        };
        let work = move |database: &Database| {
            let ids = database.find(&filter, order, places.clone())?.into_iter();
            let rows = ids.map(|id| Ok(row(database.outline(id)?, &roster, &reader)));
            Ok((rows.collect::<database::Result<Vec<_>>>()?, database.count(&filter)?))
        };
        self.is_fetching.set(true);
        glib::spawn_future_local(async move {
            let found = list.games.librarian.ask(first == 0, work).await;
            // After a failure, the rows that are there stay.
            let Some((rows, total)) = found.or((first == 0).then(Default::default)) else { return };
            if Rc::ptr_eq(&query, &list.query.borrow()) {
                let rows: Vec<_> = rows.into_iter().map(BoxedAnyObject::new).collect();
                let first = list.store.n_items().min(first as u32);
                list.is_fetching.set(false);
                list.set_total(total);
                list.store.splice(first, list.store.n_items() - first, &rows);
            }
        });
    }

    fn set_total(&self, total: usize) {
        self.total.set(total);
        (self.on_count)(total);
    }

    fn button(
        self: &Rc<Self>,
        icon: &str,
        name: &str,
        item: &glib::Object,
        act: fn(&Rc<Self>, &glib::Object),
    ) -> gtk::Button {
        let button = rows::icon_button(icon, name);
        let (list, item) = (self.clone(), item.clone());
        button.connect_clicked(move |_| act(&list, &item));
        button
    }

    fn grant(self: &Rc<Self>, wish: fn(Subject) -> Wish, item: &glib::Object) {
        let (id, file) = (row_of(item).id, row_of(item).file.clone());
        if let Some(path) = file {
            return (self.games.on_wish)(wish(Subject::File(path)));
        }
        let list = self.clone();
        glib::spawn_future_local(async move {
            let listed = list.games.librarian.ask(false, move |database| database.game(id)).await;
            let is_in_view = list.page.upgrade().is_some_and(|page| page.navigator().is_some());
            if let Some(Listed { game: Ok(game), .. }) = listed.filter(|_| is_in_view) {
                (list.games.on_wish)(wish(Subject::Imported(Box::new(game))));
            }
        });
    }

    fn delete(self: &Rc<Self>, item: &glib::Object) {
        let Some((page, path)) = self.page.upgrade().zip(row_of(item).file.clone()) else { return };
        let Ok(deleted) = self.games.archive.delete(&path) else {
            return drop(toast::show(page.toasts(), &gettext("The game could not be deleted")));
        };
        self.store.find(item).inspect(|&index| self.store.remove(index));
        self.set_total(self.total.get().saturating_sub(1));
        // So that the next rows are counted without it.
        let librarian = self.games.librarian.clone();
        glib::spawn_future_local(async move { librarian.ask(true, |_| Ok(())).await });
        // One toast stands for all the games that are deleted while it is on view.
        if self.toast.upgrade().is_none_or(|toast| toast.parent().is_none()) {
            self.deleted.borrow_mut().clear();
        }
        self.deleted.borrow_mut().push(deleted);
        let (count, list) = (self.deleted.borrow().len(), self.clone());
        let news = ngettext("{count} game deleted", "{count} games deleted", count as u32);
        let news = news.replace("{count}", &count.to_string());
        self.toast
            .set(Some(&toast::offer_to_restore(page.toasts(), &news, move || list.restore())));
    }

    fn restore(self: &Rc<Self>) {
        let deleted = self.deleted.take();
        let failures = deleted.iter().filter(|it| self.games.archive.restore(it).is_err()).count();
        if let Some(page) = self.page.upgrade().filter(|_| failures > 0) {
            toast::show(page.toasts(), &gettext("The game could not be restored"));
        }
        self.fetch(0..FIRST_BATCH.max(self.store.n_items() as usize + deleted.len()));
    }
}

fn row(listed: Listed, roster: &Roster, reader: &str) -> Row {
    let Listed { id, file, game } = with_present_names(listed, roster);
    let name = file.as_ref().and_then(|path| path.file_name()).unwrap_or_default();
    let summary =
        Summary::of(game, file.as_ref().and(Some(reader)), &printable(&name.to_string_lossy()));
    Row { id, file, summary }
}
