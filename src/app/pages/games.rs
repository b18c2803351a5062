//! My Games: the archive as a list to search, open, export and delete from.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use adw::prelude::*;
use gettextrs::{gettext, ngettext};
use glib::{BoxedAnyObject, clone};
use wuzi_core::{
    formats::{self, Assumed},
    message::printable,
    players::Roster,
};

use super::page::Page;
use crate::app::{
    controller::archive::{Archive, Deleted, newest_first},
    settings::Settings,
    widgets::{
        game_row::{self, Summary},
        rows, toast,
    },
};

/// Enough to fill the first screen. Each later batch is twice the one before.
const FIRST_BATCH: usize = 16;

/// What the player wants the main window to do with a file.
pub enum Wish {
    Open,
    Export,
}

type OnWish = dyn Fn(Wish, &Path);

struct ListedGame {
    /// Its place among all the games, newest first.
    rank: usize,
    path: PathBuf,
    summary: Summary,
    /// In lower case.
    searchable: String,
}

/// Which games to list.
pub struct Listing {
    /// For the names that the players have now.
    pub roster: Roster,
    /// Only those of the profile with this id, or of the guest if it is empty.
    pub player: Option<String>,
    /// The id of whoever is called “you” in the list of everybody’s games.
    pub reader: String,
}

impl Listing {
    fn title(&self) -> String {
        match self.player.as_deref() {
            Some(id) => self.roster.name_of(id).map_or(gettext("Guest"), str::to_owned),
            None => gettext("My Games"),
        }
    }

    fn read(&self, rank: usize, path: PathBuf) -> Option<ListedGame> {
        let mut game = formats::load(&path, Assumed::default()).map(|opened| opened.game);
        let players = game.as_mut().map_or(&mut [][..], |game| &mut game.seats.players[..]);
        let is_theirs = |id: &str| {
            players.iter().any(|player| match player.profile() {
                Some(own) => own == id,
                None => id.is_empty() && player.label().is_none(),
            })
        };
        self.player.as_deref().is_none_or(is_theirs).then_some(())?;
        players.iter_mut().for_each(|player| self.roster.update_name(player));
        let event = game.as_ref().ok().and_then(|game| game.event.clone()).unwrap_or_default();
        let summary = Summary::of(
            game,
            Some(self.player.as_deref().unwrap_or(&self.reader)),
            &printable(&path.file_name().unwrap_or_default().to_string_lossy()),
        );
        let searchable = format!("{} {event}", summary.words()).to_lowercase();
        Some(ListedGame { rank, path, summary, searchable })
    }
}

fn entry(item: &glib::Object) -> std::cell::Ref<'_, ListedGame> {
    item.downcast_ref::<BoxedAnyObject>().expect("the list holds only entries").borrow()
}

/// What the rows' buttons act on. It holds no widget strongly, so the page can be freed.
struct GameList {
    archive: Archive,
    store: gio::ListStore,
    page: glib::WeakRef<Page>,
    on_wish: Box<OnWish>,
    /// What the toast can still restore.
    deleted: RefCell<Vec<(glib::Object, Deleted)>>,
    toast: glib::WeakRef<gtk::Box>,
}

pub fn new(
    settings: &Settings,
    archive: Archive,
    listing: Listing,
    on_wish: impl Fn(Wish, &Path) + 'static,
) -> Page {
    let search = gtk::SearchEntry::builder()
        .placeholder_text(gettext("Search players, results and dates"))
        .css_classes(["games-search"])
        .build();
    let pages = gtk::Stack::builder().vexpand(true).build();
    let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
    column.append(&search);
    column.append(&pages);
    let page = Page::new(&listing.title());
    page.set_content(&adw::Clamp::builder().child(&column).build());
    page.set_first_focus(&search);
    search.set_key_capture_widget(Some(&page));
    search.connect_stop_search(|search| _ = search.activate_action("win.go-back", None));

    let store = gio::ListStore::new::<BoxedAnyObject>();
    let found = matching(&store, &search);
    let games = Rc::new(GameList {
        archive,
        store,
        page: page.downgrade(),
        on_wish: Box::new(on_wish),
        deleted: RefCell::default(),
        toast: glib::WeakRef::new(),
    });
    let list = games.list(&found, settings);
    search.connect_activate(clone!(
        #[weak]
        list,
        move |_| list.emit_by_name("activate", &[&0u32])
    ));
    let scrolled =
        gtk::ScrolledWindow::builder().child(&list).hscrollbar_policy(gtk::PolicyType::Never);
    pages.add_named(&scrolled.build(), Some("games"));
    let empty = adw::StatusPage::builder()
        .icon_name("system-search-symbolic")
        .title(gettext("No Games Found"))
        .description(gettext("Games are kept here when they end or are replaced"));
    pages.add_named(&empty.build(), Some("empty"));
    let choose_page = clone!(
        #[weak]
        pages,
        move |count: u32| pages.set_visible_child_name(if count == 0 { "empty" } else { "games" })
    );
    found.connect_items_changed(clone!(
        #[strong]
        choose_page,
        move |found, _, _, _| choose_page(found.n_items())
    ));
    glib::spawn_future_local(async move {
        games.fill(Arc::new(listing)).await;
        choose_page(found.n_items());
    });
    page
}

fn matching(store: &gio::ListStore, search: &gtk::SearchEntry) -> gtk::FilterListModel {
    let found = gtk::FilterListModel::new(Some(store.clone()), None::<gtk::Filter>);
    search.connect_search_changed(clone!(
        #[weak]
        found,
        move |search| {
            let query = search.text().to_lowercase();
            let matches = move |item: &glib::Object| {
                query.split_whitespace().all(|word| entry(item).searchable.contains(word))
            };
            found.set_filter(Some(&gtk::CustomFilter::new(matches)));
        }
    ));
    found
}

impl GameList {
    /// Reads the games on a worker thread, for as long as the page is open.
    async fn fill(&self, listing: Arc<Listing>) {
        let folder = self.archive.folder().to_owned();
        let paths = gio::spawn_blocking(move || newest_first(&folder)).await.unwrap_or_default();
        let (mut unread, mut batch_size) = (paths.into_iter().enumerate(), FIRST_BATCH);
        while unread.len() > 0 && self.page.upgrade().is_some() {
            let batch: Vec<_> = unread.by_ref().take(batch_size).collect();
            let listing = listing.clone();
            let read = move || {
                batch
                    .into_iter()
                    .filter_map(|(rank, path)| listing.read(rank, path))
                    .collect::<Vec<_>>()
            };
            let entries = gio::spawn_blocking(read).await.unwrap_or_default();
            self.store.extend_from_slice(
                &entries.into_iter().map(BoxedAnyObject::new).collect::<Vec<_>>(),
            );
            batch_size *= 2;
        }
    }

    fn list(self: &Rc<Self>, found: &gtk::FilterListModel, settings: &Settings) -> gtk::ListView {
        let (games, settings) = (self.clone(), settings.clone());
        let list = game_row::list(found, move |item, _| {
            let summary = &entry(item).summary;
            let row = summary.row(&settings);
            if !summary.is_damaged() {
                row.append(&games.button(
                    "document-save-as-symbolic",
                    &gettext("Export"),
                    item,
                    |games, item| games.grant(Wish::Export, item),
                ));
            }
            row.append(&games.button(
                "user-trash-symbolic",
                &gettext("Delete"),
                item,
                Self::delete,
            ));
            (row, summary.words())
        });
        let games = self.clone();
        list.connect_activate(move |list, index| {
            list.model()
                .and_then(|model| model.item(index))
                .inspect(|item| games.grant(Wish::Open, item));
        });
        list
    }

    fn button(
        self: &Rc<Self>,
        icon: &str,
        name: &str,
        item: &glib::Object,
        act: fn(&Rc<Self>, &glib::Object),
    ) -> gtk::Button {
        let button = rows::icon_button(icon, name);
        let (games, item) = (self.clone(), item.clone());
        button.connect_clicked(move |_| act(&games, &item));
        button
    }

    fn grant(&self, wish: Wish, item: &glib::Object) {
        let path = entry(item).path.clone();
        (self.on_wish)(wish, &path);
    }

    fn delete(self: &Rc<Self>, item: &glib::Object) {
        let Some(page) = self.page.upgrade() else { return };
        let Ok(deleted) = self.archive.delete(&entry(item).path) else {
            return drop(toast::show(page.toasts(), &gettext("The game could not be deleted")));
        };
        self.store.find(item).inspect(|&index| self.store.remove(index));

        // One toast stands for all the games that are deleted while it is on view.
        if self.toast.upgrade().is_none_or(|toast| toast.parent().is_none()) {
            self.deleted.borrow_mut().clear();
        }
        self.deleted.borrow_mut().push((item.clone(), deleted));
        let (count, games) = (self.deleted.borrow().len(), self.clone());
        let news = ngettext("{count} game deleted", "{count} games deleted", count as u32);
        let news = news.replace("{count}", &count.to_string());
        self.toast
            .set(Some(&toast::offer_to_restore(page.toasts(), &news, move || games.restore())));
    }

    fn restore(&self) {
        for (item, deleted) in self.deleted.take() {
            if self.archive.restore(&deleted).is_ok() {
                self.store
                    .insert_sorted(&item, |one, other| entry(one).rank.cmp(&entry(other).rank));
            } else if let Some(page) = self.page.upgrade() {
                toast::show(page.toasts(), &gettext("The game could not be restored"));
            }
        }
    }
}
