//! The pages of puzzles and lessons.

mod lessons;
mod model;
mod puzzles;
mod view;

use adw::prelude::*;
use gettextrs::gettext;

use super::page::Page;
use crate::app::{
    controller::profiles::Profiles, dialogs::show_error, settings::Settings, widgets::avatar,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Puzzles,
    Lessons,
}

pub fn open(window: &gtk::Window, settings: &Settings, kind: Kind, profiles: &Profiles) -> Page {
    let profile_id = settings.string("player");
    let (progress, damage) = profiles.open_progress(&profile_id);
    let page = match kind {
        Kind::Puzzles => puzzles::page(settings, progress),
        Kind::Lessons => lessons::page(settings, progress),
    };
    page.add_css_class("practice");
    if let Some(profile) = profiles.roster().profile(&profile_id) {
        let whose = avatar::new(&profile.avatar, 16);
        whose.set_tooltip_text(Some(profile.name()));
        page.header().pack_end(&whose);
    }
    damage.inspect(|damage| show_error(window, &gettext("Could Not Read Your Progress"), damage));
    page
}
