//! The page of the players, and what can be done with each.

mod editor;
mod plot;
mod portrait;

use std::{fs::File, rc::Rc};

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use portrait::Portrait;
use wuzi_core::{formats::Stored, message::Message, players::Roster, practice::Progress};

use super::{page::Page, tournaments};
use crate::app::{
    controller::profiles::Profiles,
    dialogs::{self, show_error},
    platform::language::translate,
    settings::Settings,
    widgets::{avatar, rows, toast},
};

/// What the buttons act on. It holds no widget strongly, so the pages can be freed.
struct Players {
    profiles: Rc<Profiles>,
    settings: Settings,
    page: glib::WeakRef<Page>,
    list: glib::WeakRef<gtk::ListBox>,
    on_change: Box<dyn Fn()>,
    games_of: Box<dyn Fn(&str) -> Page>,
}

/// `games_of` gets a profile's id, which is empty for the guest.
pub fn new(
    settings: &Settings,
    profiles: Rc<Profiles>,
    on_change: impl Fn() + 'static,
    games_of: impl Fn(&str) -> Page + 'static,
    tournaments: impl Fn() -> Page + 'static,
) -> Page {
    let (page, list) = (Page::new(&gettext("Players")), rows::boxed_list());
    let players = Rc::new(Players {
        profiles,
        settings: settings.clone(),
        page: page.downgrade(),
        list: list.downgrade(),
        on_change: Box::new(on_change),
        games_of: Box::new(games_of),
    });
    players.fill_list();
    let add = gtk::Button::builder()
        .label(gettext("Add Player"))
        .halign(gtk::Align::Center)
        .margin_top(18)
        .css_classes(["pill", "suggested-action"])
        .build();
    add.connect_clicked(move |_| players.add());
    let group = adw::PreferencesGroup::new();
    group.set_description(Some(&gettext(
        "Each player has their own games, puzzles and rating. Anyone can also play as the guest.",
    )));
    group.add(&list);
    group.add(&add);
    let content = adw::PreferencesPage::new();
    content.add(&group);
    content.add(&way_to_tournaments(&page, tournaments));
    page.set_content(&content);
    page
}

fn way_to_tournaments(page: &Page, list: impl Fn() -> Page + 'static) -> adw::PreferencesGroup {
    let show = clone!(
        #[weak]
        page,
        move || _ = page.navigator().map(|navigator| navigator.push(&list()))
    );
    let about = gettext("All play all, among any players, levels and engines");
    let (row, group) =
        (rows::link(&gettext("Tournaments"), &about, show), adw::PreferencesGroup::new());
    let icon = gtk::Image::builder().icon_name(tournaments::ICON).pixel_size(24).width_request(36);
    row.add_prefix(&icon.accessible_role(gtk::AccessibleRole::Presentation).build());
    group.add(&row);
    group
}

impl Players {
    fn fill_list(self: &Rc<Self>) {
        let (Some(list), roster) = (self.list.upgrade(), self.profiles.roster()) else { return };
        rows::empty(&list);
        let guest = gettext("Guest");
        let profiles = roster.profiles().map(|it| (it.id(), it.name(), it.avatar.as_str()));
        for (id, name, picture) in profiles.chain([("", guest.as_str(), "")]) {
            let (players, own_id) = (self.clone(), id.to_owned());
            let rating = translate(&portrait::rating(roster.results(Some(id))));
            let row = rows::link(name, &rating, move || players.show_portrait(&own_id));
            row.add_prefix(&avatar::new(picture, 24));
            list.append(&row);
        }
    }

    fn show_portrait(self: &Rc<Self>, id: &str) {
        let Some(navigator) = self.page.upgrade().and_then(|page| page.navigator()) else { return };
        let page = Page::new("");
        type Act = fn(&Rc<Players>, &Page, &str);
        let buttons: [(_, _, Act); 2] = [
            ("user-trash-symbolic", gettext("Delete Player"), Self::delete),
            ("document-edit-symbolic", gettext("Edit Player"), Self::edit),
        ];
        for (icon, name, act) in buttons.into_iter().filter(|_| !id.is_empty()) {
            let (button, players, id) =
                (rows::icon_button(icon, &name), self.clone(), id.to_owned());
            button.connect_clicked(clone!(
                #[weak]
                page,
                move |_| act(&players, &page, &id)
            ));
            page.header().pack_end(&button);
        }
        self.fill_portrait(&page, id);
        navigator.push(&page);
    }

    fn fill_portrait(self: &Rc<Self>, page: &Page, id: &str) {
        let (roster, players, own_id) = (self.profiles.roster(), self.clone(), id.to_owned());
        let file = File::open(self.profiles.progress_file(id)).ok();
        let progress = file.and_then(|file| Progress::read(file).ok()).unwrap_or_default();
        let show_games = clone!(
            #[weak]
            page,
            move || _ = page.navigator().map(|it| it.push(&(players.games_of)(&own_id)))
        );
        page.title().set_title(roster.name_of(id).unwrap_or(&gettext("Guest")));
        page.set_content(&Portrait::new(&roster, id, &progress, show_games));
    }

    fn add(self: &Rc<Self>) {
        self.present_editor(None, |players, name, picture| {
            if let Some(id) = players.change(|roster| roster.add(name, picture, &mut rand::rng())) {
                players.give_seat(&id);
            }
        });
    }

    /// Whoever has just made a profile means to play with it.
    fn give_seat(&self, id: &str) {
        let (settings, roster) = (&self.settings, self.profiles.roster());
        let is_guests = |key: &&str| roster.profile(&settings.string(key)).is_none();
        let seat = ["player", "second-player"].into_iter().find(is_guests);
        seat.inspect(|key| _ = settings.set_string(key, id));
    }

    fn edit(self: &Rc<Self>, page: &Page, id: &str) {
        let (page, own_id) = (page.downgrade(), id.to_owned());
        self.present_editor(Some(id), move |players, name, picture| {
            players.change(|roster| roster.edit(&own_id, name, picture));
            if let Some(page) = page.upgrade() {
                players.fill_portrait(&page, &own_id);
                page.grab_focus();
            }
        });
    }

    fn present_editor(
        self: &Rc<Self>,
        id: Option<&str>,
        on_save: impl Fn(&Rc<Self>, &str, &str) + 'static,
    ) {
        // A second press may arrive after the first has opened the editor.
        let is_free = dialogs::find::<dialogs::alert::Alert>().is_none();
        let Some(window) = self.window().filter(|_| is_free) else { return };
        let (roster, players) = (self.profiles.roster(), self.clone());
        let on_save = move |name: &str, picture: &str| on_save(&players, name, picture);
        editor::new(&window, &roster, id.and_then(|id| roster.profile(id)), on_save).present();
    }

    fn delete(self: &Rc<Self>, portrait: &Page, id: &str) {
        let Some(navigator) = portrait.navigator() else { return };
        let delete = |roster: &mut Roster| {
            roster.delete(id);
            Ok(())
        };
        let Some(page) = self.change(delete).and(self.page.upgrade()) else { return };
        navigator.go_back();
        let (players, id) = (self.clone(), id.to_owned());
        let restore = move || _ = players.change(|roster| roster.restore(&id));
        toast::offer_to_restore(page.toasts(), &gettext("Player deleted"), restore);
    }

    fn window(&self) -> Option<gtk::Window> {
        self.page.upgrade()?.root().and_downcast()
    }

    fn change<T>(
        self: &Rc<Self>,
        change: impl FnOnce(&mut Roster) -> Result<T, Message>,
    ) -> Option<T> {
        let changed = self.profiles.change(change);
        self.fill_list();
        (self.on_change)();
        if let (Err(cause), Some(window)) = (&changed, self.window()) {
            show_error(&window, &gettext("Could Not Save the Players"), cause);
        }
        changed.ok()
    }
}
