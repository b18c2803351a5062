//! The Players window: the list of profiles, and what can be done with each.

mod editor;
mod portrait;

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{message::Message, players::Roster};

use crate::app::{
    controller::profiles::Profiles,
    dialogs::{preferences::page_window, show_error},
    platform::language::translate,
    settings::Settings,
    widgets::{avatar, rows},
};

/// It holds no widget strongly, so the window can be freed.
pub struct PlayersWindow {
    pub(super) profiles: Rc<Profiles>,
    settings: Settings,
    window: glib::WeakRef<adw::PreferencesWindow>,
    list: glib::WeakRef<gtk::ListBox>,
    /// Gets a profile's id, which is empty for the guest.
    on_games: Box<dyn Fn(&str)>,
}

impl PlayersWindow {
    /// The caller presents it.
    pub fn open(
        parent: &gtk::Window,
        settings: &Settings,
        profiles: Rc<Profiles>,
        on_games: impl Fn(&str) + 'static,
    ) -> adw::PreferencesWindow {
        let list = rows::boxed_list();
        let group = adw::PreferencesGroup::builder()
            .description(gettext("Each player has their own games, puzzles and rating. Anyone can also play as the guest."))
            .build();
        group.add(&list);
        let add = gtk::Button::builder().label(gettext("Add Player")).halign(gtk::Align::Center);
        let add = add.margin_top(18).css_classes(["pill", "suggested-action"]).build();
        group.add(&add);
        let window = page_window(parent, &gettext("Players"), &[group]);
        window.set_can_navigate_back(true);
        let players = Rc::new(Self {
            profiles,
            settings: settings.clone(),
            window: window.downgrade(),
            list: list.downgrade(),
            on_games: Box::new(on_games),
        });
        players.fill();
        add.connect_clicked(move |_| players.add());
        window
    }

    fn fill(self: &Rc<Self>) {
        let (Some(list), roster) = (self.list.upgrade(), self.profiles.roster()) else { return };
        rows::empty(&list);
        let guest = gettext("Guest");
        let profiles = roster.profiles().map(|it| (it.id(), it.name(), it.avatar.as_str()));
        for (id, name, picture) in profiles.chain([("", guest.as_str(), "")]) {
            let row = rows::plain(name, &translate(&portrait::rating(roster.results(Some(id)))));
            row.set_activatable(true);
            row.add_prefix(&avatar::new(picture, 24));
            row.add_suffix(&gtk::Image::from_icon_name("go-next-symbolic"));
            let (players, id) = (self.clone(), id.to_owned());
            row.connect_activated(move |_| players.show(&id));
            list.append(&row);
        }
    }

    fn show(self: &Rc<Self>, id: &str) {
        self.window.upgrade().inspect(|window| window.present_subpage(&portrait::page(self, id)));
    }

    pub(super) fn go_back(&self) {
        self.window.upgrade().inspect(PreferencesWindowExt::close_subpage);
    }

    pub(super) fn show_games(&self, id: &str) {
        self.window.upgrade().inspect(GtkWindowExt::close);
        (self.on_games)(id);
    }

    fn add(self: &Rc<Self>) {
        let (Some(window), players) = (self.window.upgrade(), self.clone()) else { return };
        editor::show(&window, &self.profiles.roster(), None, move |name, picture| {
            let Some(id) = players.change(|roster| roster.add(name, picture, &mut rand::rng()))
            else {
                return;
            };
            // Whoever has just made a profile means to play with it.
            let (settings, roster) = (&players.settings, players.profiles.roster());
            let is_guests = |key: &&str| roster.profile(&settings.string(key)).is_none();
            let seat = ["player", "second-player"].into_iter().find(is_guests);
            drop(roster);
            seat.inspect(|key| _ = settings.set_string(key, &id));
        });
    }

    pub(super) fn edit(self: &Rc<Self>, id: &str) {
        let Some(window) = self.window.upgrade() else { return };
        let (roster, players, own_id) = (self.profiles.roster(), self.clone(), id.to_owned());
        editor::show(&window, &roster, roster.profile(id), move |name, picture| {
            players.change(|roster| roster.edit(&own_id, name, picture));
            players.show(&own_id);
        });
    }

    pub(super) fn delete(self: &Rc<Self>, id: &str) {
        let deleted = self.change(|roster| {
            roster.delete(id);
            Ok(())
        });
        let Some(window) = deleted.and(self.window.upgrade()) else { return };
        window.close_subpage();
        let toast = adw::Toast::builder()
            .title(gettext("Player deleted"))
            .button_label(gettext("Restore"))
            .timeout(10)
            .build();
        let id = id.to_owned();
        toast.connect_button_clicked(clone!(
            #[weak(rename_to = players)]
            self,
            move |_| _ = players.change(|roster| roster.restore(&id))
        ));
        window.add_toast(toast);
    }

    fn change<T>(
        self: &Rc<Self>,
        change: impl FnOnce(&mut Roster) -> Result<T, Message>,
    ) -> Option<T> {
        let changed = self.profiles.change(change);
        self.fill();
        if let (Err(cause), Some(window)) = (&changed, self.window.upgrade()) {
            show_error(&window, &gettext("Could Not Save the Players"), cause);
        }
        changed.ok()
    }
}
