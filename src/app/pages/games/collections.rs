//! The imported collections: adding one, watching it come in, exporting and removing it.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::library::database::Holding;

use super::{Games, Wish};
use crate::app::{
    controller::database::Librarian,
    pages::page::Page,
    platform::screen_reader::name_widgets,
    widgets::{
        names::{game_count, in_brief},
        rows,
    },
};

pub fn page(games: &Rc<Games>) -> Page {
    let (page, content, librarian) =
        (Page::new(&gettext("Collections")), adw::PreferencesPage::new(), &games.librarian);
    let (ways, held) = (rows::boxed_list(), rows::boxed_list());
    for (title, is_folder) in
        [(gettext("Import Files…"), false), (gettext("Import a Folder…"), true)]
    {
        let games = games.clone();
        ways.append(&rows::link(&title, "", move || (games.on_wish)(Wish::Import { is_folder })));
    }
    let about = gettext(
        "Other people’s games, to search in Games and to count in the explorer. Wuzi reads SGF, PSQ, PlayOK, RenLib and RenjuNet files, gzipped too.",
    );
    let top = adw::PreferencesGroup::builder().description(about).build();
    top.add(&ways);
    content.add(&top);
    let (work, progress) = (adw::PreferencesGroup::new(), progress(librarian));
    work.add(&progress);
    librarian.bind_property("busy", &work, "visible").sync_create().build();
    content.add(&work);
    let bottom = adw::PreferencesGroup::new();
    bottom.add(&held);
    content.add(&bottom);
    for list in [&ways, &held] {
        librarian.bind_property("busy", list, "sensitive").invert_boolean().sync_create().build();
    }
    page.set_content(&content);

    let own = games.clone();
    let refill = move |list: &gtk::ListBox| {
        _ = glib::spawn_future_local(fill(own.clone(), list.downgrade()))
    };
    held.set_visible(false);
    refill(&held);
    librarian.on_change(&held, refill);
    page
}

/// It is in view while a collection is being changed.
pub fn progress(librarian: &Librarian) -> gtk::Box {
    let bar = gtk::ProgressBar::builder()
        .show_text(true)
        .hexpand(true)
        .valign(gtk::Align::Center)
        .build();
    let cancel = gtk::Button::builder()
        .label(gettext("_Cancel"))
        .use_underline(true)
        .valign(gtk::Align::Center)
        .build();
    let row = gtk::Box::new(gtk::Orientation::Horizontal, 12);
    row.append(&bar);
    row.append(&cancel);
    librarian.bind_property("fraction", &bar, "fraction").sync_create().build();
    librarian.bind_property("status", &bar, "text").sync_create().build();
    librarian.bind_property("cancellable", &cancel, "visible").sync_create().build();
    librarian.bind_property("busy", &row, "visible").sync_create().build();
    let librarian = librarian.clone();
    cancel.connect_clicked(move |_| librarian.cancel());
    row
}

async fn fill(games: Rc<Games>, list: glib::WeakRef<gtk::ListBox>) {
    let held = games.librarian.ask(false, |database| database.collections()).await;
    let Some((list, held)) = list.upgrade().zip(held) else { return };
    rows::empty(&list);
    list.set_visible(!held.is_empty());
    for Holding { name, games: count } in held {
        let row = rows::plain(&in_brief(&name), &game_count(count));
        let add_button = |icon, label: String, wish: fn(String) -> Wish| {
            let (button, games, name) =
                (rows::icon_button(icon, &label), games.clone(), name.clone());
            button.connect_clicked(move |_| (games.on_wish)(wish(name.clone())));
            row.add_suffix(&button);
        };
        add_button("document-save-as-symbolic", gettext("Export"), Wish::ExportCollection);
        add_button("user-trash-symbolic", gettext("Remove"), Wish::RemoveCollection);
        list.append(&row);
    }
    name_widgets(list.upcast_ref());
}
