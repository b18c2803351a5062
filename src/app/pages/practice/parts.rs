//! What the lists of puzzles and of lessons are made of.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use gtk::accessible::Property;
use wuzi_core::{message::Message, practice::Progress};

use super::Practice;
use crate::app::{pages::page::Page, platform::language::translate, widgets::rows};

/// A page of rows while it is being filled.
pub struct Listing<'a> {
    pub practice: &'a Rc<Practice>,
    pub page: &'a Page,
    pub progress: &'a Progress,
    groups: adw::PreferencesPage,
}

/// It is filled afresh whenever it comes into view.
pub fn listing_page(
    practice: &Rc<Practice>,
    title: &str,
    fill: impl Fn(&Listing) + 'static,
) -> Page {
    let (page, practice) = (practice.blank_page(title), practice.clone());
    page.connect_map(move |page| refill(&practice, page, &fill));
    page
}

pub fn refill(practice: &Rc<Practice>, page: &Page, fill: impl Fn(&Listing)) {
    let progress = &practice.store().contents();
    let listing = Listing { practice, page, progress, groups: adw::PreferencesPage::new() };
    fill(&listing);
    page.set_content(&listing.groups);
}

impl Listing<'_> {
    pub fn group(&self, title: &str) -> adw::PreferencesGroup {
        let group = adw::PreferencesGroup::builder().title(title).build();
        self.groups.add(&group);
        group
    }

    /// A row that opens another page, with a tick if that has been done.
    pub fn row(
        &self,
        [title, subtitle]: &[Message; 2],
        is_done: bool,
        open: impl Fn(&Rc<Practice>) -> Page + 'static,
    ) -> adw::ActionRow {
        let (page, practice) = (self.page.downgrade(), self.practice.clone());
        let follow = move || {
            let navigator = page.upgrade().and_then(|page| page.navigator());
            navigator.inspect(|navigator| navigator.push(&open(&practice)));
        };
        let row = rows::link(&translate(title), &translate(subtitle), follow);
        if is_done {
            rows::add_before_arrow(&row, &tick());
        }
        row
    }
}

fn tick() -> gtk::Image {
    let tick = gtk::Image::builder().icon_name("object-select-symbolic").valign(gtk::Align::Center);
    let tick = tick.css_classes(["sign", "right"]).build();
    tick.update_property(&[Property::Label(&gettext("Done"))]);
    tick
}
