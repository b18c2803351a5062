//! The pages of puzzles and lessons.

mod front;
mod learn;
mod lesson;
mod model;
mod openings;
mod parts;
mod puzzles;
mod sets;
mod view;

use std::{cell::Cell, rc::Rc};

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    message::Message,
    practice::{
        ProblemSets, Progress,
        lessons::Lesson,
        puzzles::{Theme, Topic},
    },
    rules::Position,
    session::Terms,
};

use super::page::Page;
use crate::app::{
    controller::{json_store::JsonStore, profiles::Profiles},
    dialogs::show_error,
    settings::Settings,
    widgets::avatar,
};

#[derive(Clone, Copy)]
pub enum Place {
    Puzzles,
    Theme(Theme),
    Learn,
    Openings,
    Lesson(&'static Lesson),
    /// The set of problems with this index.
    Set(usize),
}

/// Asks where to write a file with this content and suggested name.
type Export = dyn Fn(anyhow::Result<Vec<u8>>, &str);

/// What these pages share. Each reads the progress afresh, since the others change it.
pub struct Practice {
    window: glib::WeakRef<gtk::Window>,
    settings: Settings,
    profiles: Rc<Profiles>,
    profile_id: String,
    analyse: Box<dyn Fn(&Position)>,
    play: Box<dyn Fn(Terms)>,
    export: Box<Export>,
    has_told_of_damage: Cell<bool>,
}

impl Practice {
    /// For the player who is chosen now.
    pub fn new(
        window: &gtk::Window,
        settings: &Settings,
        profiles: Rc<Profiles>,
        analyse: impl Fn(&Position) + 'static,
        play: impl Fn(Terms) + 'static,
        export: impl Fn(anyhow::Result<Vec<u8>>, &str) + 'static,
    ) -> Rc<Self> {
        Rc::new(Self {
            window: window.downgrade(),
            settings: settings.clone(),
            profiles,
            profile_id: settings.string("player").into(),
            analyse: Box::new(analyse),
            play: Box::new(play),
            export: Box::new(export),
            has_told_of_damage: Cell::new(false),
        })
    }

    pub fn open(self: &Rc<Self>, place: Place) -> Page {
        match place {
            Place::Puzzles => front::page(self),
            Place::Theme(theme) => puzzles::page(self, Topic::Theme(theme)),
            Place::Learn => learn::page(self),
            Place::Openings => openings::page(self),
            Place::Set(index) => match self.problems().contents().sets.get(index) {
                Some(set) => sets::page(self, &set.name),
                None => front::page(self),
            },
            Place::Lesson(lesson) => lesson::page(self, lesson),
        }
    }

    fn store(&self) -> JsonStore<Progress> {
        self.reporting(
            self.profiles.open_progress(&self.profile_id),
            &gettext("Could Not Read Your Progress"),
        )
    }

    fn problems(&self) -> JsonStore<ProblemSets> {
        self.reporting(self.profiles.open_problems(), &gettext("Could Not Read the Problems"))
    }

    fn reporting<T>(&self, (store, damage): (T, Option<Message>), heading: &str) -> T {
        if let Some((damage, window)) = damage.zip(self.window.upgrade())
            && !self.has_told_of_damage.replace(true)
        {
            show_error(&window, heading, &damage);
        }
        store
    }

    fn blank_page(&self, title: &str) -> Page {
        let page = Page::new(title);
        page.add_css_class("practice");
        if let Some(profile) = self.profiles.roster().profile(&self.profile_id) {
            let whose = avatar::new(&profile.avatar, 16);
            whose.set_tooltip_text(Some(profile.name()));
            page.header().pack_end(&whose);
        }
        page
    }
}
