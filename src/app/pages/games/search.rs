//! The page of games: a search by name, the filters, and the list.

use std::{cell::RefCell, rc::Rc};

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::library::database::{Filter, Scope, Who};

use super::{Games, collections, dossier, list::GameList};
use crate::app::{
    dialogs::filters::{self, Narrowed, Narrowing},
    pages::page::Page,
    platform::screen_reader::{name_widgets, set_name},
    widgets::{
        filter_bar::{FilterBar, FilterBarWeak},
        names::{game_count, in_brief},
        rows,
    },
};

const SUGGESTED_PLAYERS: usize = 3;

/// It holds no widget strongly, so the page can be freed.
struct Search {
    games: Rc<Games>,
    page: glib::WeakRef<Page>,
    list: Rc<GameList>,
    narrowing: RefCell<Narrowing>,
    bar: FilterBarWeak,
    players: glib::WeakRef<gtk::ListBox>,
    empty: glib::WeakRef<adw::StatusPage>,
}

/// The filter's player stays, whatever is searched for.
pub fn page(games: &Rc<Games>, filter: Filter) -> Page {
    let page = Page::new(&title(games, &filter));
    let (pages, bar, players) =
        (gtk::Stack::builder().vexpand(true).build(), FilterBar::new(), rows::boxed_list());
    let show_count = clone!(
        #[weak]
        page,
        #[weak]
        pages,
        move |count| {
            pages.set_visible_child_name(if count == 0 { "empty" } else { "games" });
            page.title().set_subtitle(&game_count(count));
        }
    );
    let search = Rc::new(Search {
        games: games.clone(),
        page: page.downgrade(),
        list: GameList::new(games, &page, show_count),
        bar: glib::clone::Downgrade::downgrade(&bar),
        players: players.downgrade(),
        empty: glib::WeakRef::new(),
        narrowing: RefCell::new(Narrowing { rest: filter.clone(), ..Narrowing::default() }),
    });
    pages.add_named(&search.scrolled_list(), Some("games"));
    let empty = adw::StatusPage::builder()
        .icon_name("system-search-symbolic")
        .title(gettext("No Games Found"))
        .build();
    pages.add_named(&empty, Some("empty"));
    search.empty.set(Some(&empty));

    let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
    players.add_css_class("games-search");
    players.set_visible(false);
    column.append(&search.field(&page));
    column.append(&bar.widget);
    column.append(&players);
    column.append(&pages);
    let progress = collections::progress(&games.librarian);
    progress.add_css_class("games-search");
    column.append(&progress);
    if filter.player.is_none() {
        let button = rows::icon_button("folder-symbolic", &gettext("Collections"));
        let open = games.link(&page, collections::page);
        button.connect_clicked(move |_| open());
        page.header().pack_end(&button);
    }
    page.set_content(&adw::Clamp::builder().child(&column).build());

    let own = search.clone();
    bar.clear.connect_clicked(move |_| {
        let Narrowing { players, order, rest: Filter { player, .. }, .. } = own.narrowing.take();
        own.narrow(Narrowing {
            players,
            order,
            rest: Filter { player, ..Filter::default() },
            ..Narrowing::default()
        });
    });
    let own = search.clone();
    games
        .librarian
        .on_change(&page, move |_| _ = glib::spawn_future_local(own.clone().follow_collections()));
    search.run();
    page
}

fn title(games: &Games, filter: &Filter) -> String {
    match &filter.player {
        Some(Who::Profile(id)) => games.roster.name_of(id).map_or(gettext("Guest"), str::to_owned),
        Some(Who::Named(name)) => in_brief(name),
        _ => gettext("Games"),
    }
}

impl Search {
    fn field(self: &Rc<Self>, page: &Page) -> gtk::Box {
        let field = gtk::SearchEntry::builder()
            .placeholder_text(gettext("Search players"))
            .hexpand(true)
            .build();
        page.set_first_focus(&field);
        field.set_key_capture_widget(Some(page));
        field.connect_stop_search(|field| _ = field.activate_action("win.go-back", None));
        let search = self.clone();
        field.connect_search_changed(move |field| {
            let mut narrowing = search.narrowing.take();
            (narrowing.players, narrowing.rest.opponent) = (field.text().into(), None);
            search.narrow(narrowing);
        });
        let list = self.list.clone();
        field.connect_activate(move |_| list.open(0));
        let (button, search) =
            (rows::icon_button("wuzi-filter-symbolic", &gettext("Filters")), self.clone());
        button.remove_css_class("flat");
        button.connect_clicked(move |_| {
            _ = glib::spawn_future_local(search.clone().ask_for_filters())
        });
        let row = gtk::Box::builder().spacing(6).css_classes(["games-search"]).build();
        row.append(&field);
        row.append(&button);
        row
    }

    fn scrolled_list(&self) -> gtk::ScrolledWindow {
        let scrolled = gtk::ScrolledWindow::builder()
            .child(&self.list.view())
            .hscrollbar_policy(gtk::PolicyType::Never)
            .build();
        let list = self.list.clone();
        let fill = move |view: &gtk::Adjustment| {
            if view.page_size() > 0.0 && view.value() + 2.0 * view.page_size() >= view.upper() {
                list.fetch_more();
            }
        };
        scrolled.vadjustment().connect_value_changed(fill.clone());
        scrolled.vadjustment().connect_changed(fill);
        scrolled
    }

    async fn ask_for_filters(self: Rc<Self>) {
        let Some(held) = self.games.librarian.ask(false, |it| it.collections()).await else {
            return;
        };
        let page = self.page.upgrade().filter(|page| page.navigator().is_some());
        let Some(window) = page.and_then(|page| page.root()).and_downcast::<gtk::Window>() else {
            return;
        };
        let now = (self.narrowing.borrow().clone(), Narrowed::List);
        filters::present(&window, now, held, move |narrowing| self.narrow(narrowing));
    }

    /// One that has been removed no longer narrows the list.
    async fn follow_collections(self: Rc<Self>) {
        let held = self.games.librarian.ask(false, |it| it.collections()).await;
        let mut narrowing = self.narrowing.take();
        if let (Scope::Collection(name), Some(held)) = (&narrowing.rest.scope, held)
            && held.iter().all(|it| it.name != *name)
        {
            narrowing.rest.scope = Scope::All;
        }
        self.narrow(narrowing);
    }

    fn narrow(self: &Rc<Self>, narrowing: Narrowing) {
        self.narrowing.replace(narrowing);
        self.run();
    }

    fn run(self: &Rc<Self>) {
        let narrowing = self.narrowing.borrow().clone();
        glib::clone::Upgrade::upgrade(&self.bar)
            .inspect(|bar| bar.show(&narrowing.summary(Narrowed::List)));
        let filter = narrowing.filter(&self.games.roster);
        let advice = match filter == Filter::default() {
            true => gettext(
                "Your games are kept here when they end or are replaced. The folder button imports others.",
            ),
            false => gettext("Try another name, or fewer filters"),
        };
        self.empty.upgrade().inspect(|empty| empty.set_description(Some(&advice)));
        self.list.search(filter, narrowing.order);
        glib::spawn_future_local(self.clone().suggest_players(narrowing));
    }

    /// Each leads to that player's page.
    async fn suggest_players(self: Rc<Self>, narrowing: Narrowing) {
        let text = narrowing.players.clone();
        let is_wanted = narrowing.rest.player.is_none()
            && narrowing.rest.scope != Scope::Own
            && !text.trim().is_empty();
        let found = match is_wanted {
            true => {
                self.games
                    .librarian
                    .ask(false, move |it| it.players(&text, SUGGESTED_PLAYERS))
                    .await
            }
            false => None,
        };
        let (Some(list), Some(page)) = (self.players.upgrade(), self.page.upgrade()) else {
            return;
        };
        if *self.narrowing.borrow() != narrowing {
            return;
        }
        rows::empty(&list);
        for (name, count) in found.into_iter().flatten() {
            let title = in_brief(&name);
            let row =
                rows::link(&title, "", self.games.link(&page, move |it| dossier::page(it, &name)));
            row.add_prefix(&gtk::Image::from_icon_name("avatar-default-symbolic"));
            let games =
                gtk::Label::builder().label(game_count(count)).css_classes(["dim-label"]).build();
            rows::add_before_arrow(&row, &games);
            set_name(&row, &format!("{title}, {}", game_count(count)));
            list.append(&row);
        }
        list.set_visible(list.first_child().is_some());
        name_widgets(list.upcast_ref());
    }
}
