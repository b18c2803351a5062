//! The list of the tournaments, and what can be done with each.

mod crosstable;
mod form;
mod round;
mod score;
mod status;
mod view;
mod words;

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{message::Message, tournament::Tournament};

use super::page::Page;
use crate::app::{
    controller::{
        Controller, Event,
        tournaments::{Order, TournamentFiles},
    },
    dialogs::{self, show_error},
    platform::language::translate,
    settings::Settings,
    widgets::{rows, toast},
};

pub const ICON: &str = "wuzi-tournament-symbolic";

/// Gets the bytes, and a name for their file.
type Export = dyn Fn(Result<Vec<u8>, Message>, &str);

/// What the buttons act on. It holds no widget strongly, so the pages can be freed.
pub struct Tournaments {
    controller: Controller,
    settings: Settings,
    files: TournamentFiles,
    export: Box<Export>,
    page: glib::WeakRef<Page>,
    /// By id.
    rows: RefCell<HashMap<String, glib::WeakRef<adw::ActionRow>>>,
}

impl Tournaments {
    /// With the page of the list, which keeps it.
    pub fn new(
        controller: &Controller,
        settings: &Settings,
        export: impl Fn(Result<Vec<u8>, Message>, &str) + 'static,
    ) -> (Rc<Self>, Page) {
        let page = Page::new(&gettext("Tournaments"));
        let tournaments = Rc::new(Self {
            controller: controller.clone(),
            settings: settings.clone(),
            files: controller.workspace().document().tournaments().clone(),
            export: Box::new(export),
            page: page.downgrade(),
            rows: RefCell::default(),
        });
        controller.connect_weak(&tournaments, Self::follow);
        let own = tournaments.clone();
        page.connect_map(move |_| own.fill());
        (tournaments, page)
    }

    /// Lays a tournament's page over the list, if there is such a tournament.
    pub fn open(self: &Rc<Self>, id: &str) {
        let Some(navigator) = self.page.upgrade().and_then(|page| page.navigator()) else { return };
        match self.read(id) {
            Ok(Some(tournament)) => navigator.push(&view::new(self, tournament)),
            Ok(None) => self.fill(),
            Err(cause) => self.show_error(&gettext("Could Not Read a Tournament"), &cause),
        }
    }

    fn fill(self: &Rc<Self>) {
        let (Some(page), (all, troubles)) = (self.page.upgrade(), self.files.all()) else { return };
        let add = gtk::Button::builder()
            .label(gettext("New Tournament"))
            .halign(gtk::Align::Center)
            .css_classes(["pill", "suggested-action"])
            .build();
        add.connect_clicked(clone!(
            #[weak(rename_to = tournaments)]
            self,
            move |_| tournaments.ask_for_new()
        ));
        self.rows.borrow_mut().clear();
        if all.is_empty() && troubles.is_empty() {
            let empty = adw::StatusPage::builder()
                .icon_name(ICON)
                .title(gettext("No Tournaments Yet"))
                .description(gettext("All play all, among any players, levels and engines"));
            page.set_first_focus(&add);
            return page.set_content(&empty.child(&add).build());
        }
        let group = adw::PreferencesGroup::new();
        for cause in troubles {
            let row = rows::plain(&gettext("Could Not Read a Tournament"), &translate(&cause));
            row.add_prefix(&gtk::Image::from_icon_name("dialog-warning-symbolic"));
            group.add(&row);
        }
        all.into_iter().for_each(|tournament| group.add(&self.row(tournament)));
        add.set_margin_top(18);
        group.add(&add);
        let content = adw::PreferencesPage::new();
        content.add(&group);
        page.set_content(&content);
    }

    fn row(self: &Rc<Self>, mut tournament: Tournament) -> adw::ActionRow {
        tournament.rename(&self.controller.profiles().roster());
        let (tournaments, id) = (Rc::downgrade(self), tournament.id.clone());
        let open = move || _ = tournaments.upgrade().inspect(|it| it.open(&id));
        let row = rows::link(&words::title(&tournament), &words::summary(&tournament), open);
        self.rows.borrow_mut().insert(tournament.id, row.downgrade());
        row
    }

    fn follow(self: &Rc<Self>, events: &[Event]) {
        for event in events {
            if let Event::Tournament(id) = event
                && let Some(row) = self.rows.borrow().get(id).and_then(glib::WeakRef::upgrade)
                && row.is_mapped()
                && let Ok(Some(tournament)) = self.read(id)
            {
                row.set_subtitle(&glib::markup_escape_text(&words::summary(&tournament)));
            }
        }
    }

    /// With the names that its players have now.
    fn read(&self, id: &str) -> Result<Option<Tournament>, Message> {
        let mut found = self.files.read(id)?;
        found.iter_mut().for_each(|it| it.rename(&self.controller.profiles().roster()));
        Ok(found)
    }

    fn ask_for_new(self: &Rc<Self>) {
        let Some(window) = self.free_window() else { return };
        let (tournaments, roster) = (self.clone(), self.controller.profiles().roster());
        let start = move |made: Result<Tournament, Message>| match made {
            Ok(tournament) => _ = tournaments.add(tournament).map(|id| tournaments.open(&id)),
            Err(cause) => tournaments.could_not_save(&cause),
        };
        let number = self.rows.borrow().len() + 1;
        form::new(&window, &self.settings, &roster, number, start).present();
    }

    /// Returns its id.
    fn add(&self, mut tournament: Tournament) -> Option<String> {
        let added = self.files.add(&mut tournament);
        self.attend(&tournament.id, added).map(|()| tournament.id)
    }

    fn change(&self, id: &str, change: impl FnOnce(&mut Tournament)) {
        self.attend(id, self.files.change(id, change));
    }

    fn delete(self: &Rc<Self>, view: &Page, id: &str) {
        let Some((navigator, page)) = view.navigator().zip(self.page.upgrade()) else { return };
        let Some(deleted) = self.attend(id, self.files.delete(id)) else { return };
        navigator.go_back();
        let (Some(deleted), tournaments) = (deleted, self.clone()) else { return };
        let restore = move || {
            tournaments.add(deleted.clone());
            tournaments.fill();
            tournaments.page.upgrade().map(|page| page.grab_focus());
        };
        toast::offer_to_restore(page.toasts(), &gettext("Tournament deleted"), restore);
    }

    /// Follows a write: the organiser acts on it, or the player hears why it failed.
    fn attend<T>(&self, id: &str, written: Result<T, Message>) -> Option<T> {
        match &written {
            Ok(_) => self.controller.send(Order::Attend(id.to_owned())),
            Err(cause) => self.could_not_save(cause),
        }
        written.ok()
    }

    fn could_not_save(&self, cause: &Message) {
        self.show_error(&gettext("Could Not Save the Tournament"), cause);
    }

    fn show_error(&self, heading: &str, cause: &Message) {
        self.window().inspect(|window| show_error(window, heading, cause));
    }

    fn window(&self) -> Option<gtk::Window> {
        self.page.upgrade()?.root().and_downcast()
    }

    /// `None` under a dialog, since a second press may arrive after the first has opened one.
    fn free_window(&self) -> Option<gtk::Window> {
        self.window().filter(|_| dialogs::find::<adw::Window>().is_none())
    }
}
