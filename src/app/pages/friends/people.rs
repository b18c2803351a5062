//! A group of rows, one for each computer, that change in place and so keep the focus.

use std::{
    cell::RefCell,
    collections::{BTreeMap, btree_map::Entry},
    rc::Rc,
};

use adw::prelude::*;
use wuzi_core::{message, online::Key};

use crate::app::{
    controller::{Controller, Request},
    platform::{language::translate, screen_reader::set_name},
    widgets::{avatar, rows, set_class},
};

/// What a row shows.
pub struct Person {
    pub key: Key,
    pub name: String,
    pub about: String,
    pub lesser: Option<Deed>,
    pub main: Option<Deed>,
    /// Whether they wait for an answer.
    pub is_asking: bool,
}

/// A button's label, and what it asks for.
pub type Deed = (String, Request);

pub struct People {
    pub group: adw::PreferencesGroup,
    /// What it says while it has no rows. Without that it is hidden then.
    vacancy: Option<String>,
    controller: Controller,
    rows: RefCell<BTreeMap<Key, Row>>,
}

struct Row {
    row: adw::ActionRow,
    buttons: [(gtk::Button, Rc<RefCell<Option<Request>>>); 2],
}

impl People {
    pub fn new(title: &str, vacancy: Option<String>, controller: &Controller) -> Self {
        let group = adw::PreferencesGroup::builder().title(title).visible(false).build();
        Self { group, vacancy, controller: controller.clone(), rows: RefCell::default() }
    }

    /// Returns what a screen reader should say of those who have just begun to ask.
    pub fn show(&self, people: Vec<Person>) -> Vec<String> {
        let (mut rows, mut news) = (self.rows.borrow_mut(), Vec::new());
        let has_gone = |key: &Key, _: &mut Row| people.iter().all(|person| person.key != *key);
        rows.extract_if(.., has_gone).for_each(|(_, gone)| self.group.remove(&gone.row));
        self.group.set_visible(!people.is_empty() || self.vacancy.is_some());
        self.group.set_description(self.vacancy.as_deref().filter(|_| people.is_empty()));
        for Person { key, name, about, lesser, main, is_asking } in people {
            let Row { row, buttons } = match rows.entry(key) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(self.add_row()),
            };
            row.set_title(&glib::markup_escape_text(&name));
            row.set_subtitle(&glib::markup_escape_text(&about));
            if is_asking && !buttons[1].0.has_css_class("suggested-action") {
                news.push(translate(&message!("{player}: {text}", player = &name, text = about)));
            }
            set_class(&buttons[1].0, "suggested-action", is_asking);
            for ((button, request), deed) in buttons.iter().zip([lesser, main]) {
                button.set_visible(deed.is_some());
                if let Some((label, _)) =
                    deed.as_ref().filter(|it| button.label().as_deref() != Some(&it.0))
                {
                    button.set_label(label);
                    set_name(button, label);
                }
                button.update_property(&[gtk::accessible::Property::Description(&name)]);
                request.replace(deed.map(|(_, request)| request));
            }
        }
        news
    }

    fn add_row(&self) -> Row {
        let row = rows::plain("", "");
        row.set_focusable(false);
        row.add_prefix(&avatar::friend(20));
        let buttons = [(); 2].map(|()| {
            let button = gtk::Button::builder().valign(gtk::Align::Center).build();
            let request: Rc<RefCell<Option<Request>>> = Rc::default();
            let (controller, own) = (self.controller.clone(), request.clone());
            button.connect_clicked(move |_| {
                own.borrow().iter().for_each(|it| controller.send(it.clone()))
            });
            row.add_suffix(&button);
            (button, request)
        });
        buttons[0].0.add_css_class("flat");
        self.group.add(&row);
        Row { row, buttons }
    }
}
