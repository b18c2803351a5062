//! The pages of the database: lists of games, a player's page, and the collections.

mod collections;
mod dossier;
mod list;
mod search;

use std::{path::PathBuf, rc::Rc};

use adw::prelude::*;
pub use search::page;
use wuzi_core::{game::Game, players::Roster};

use super::page::Page;
use crate::app::{
    controller::{archive::Archive, database::Librarian},
    settings::Settings,
};

/// What the player wants of the main window.
pub enum Wish {
    Open(Subject),
    Export(Subject),
    Import { is_folder: bool },
    ExportCollection(String),
    RemoveCollection(String),
}

pub enum Subject {
    /// One of the player's own games.
    File(PathBuf),
    Imported(Box<Game>),
}

/// What these pages share.
pub struct Games {
    pub settings: Settings,
    pub librarian: Librarian,
    pub archive: Archive,
    /// For the names that the players have now.
    pub roster: Roster,
    pub on_wish: Box<dyn Fn(Wish)>,
}

impl Games {
    /// A callback that lays another page over this one.
    fn link(
        self: &Rc<Self>,
        from: &Page,
        open: impl Fn(&Rc<Self>) -> Page + 'static,
    ) -> impl Fn() + 'static {
        let (games, from) = (self.clone(), from.downgrade());
        move || {
            _ = from.upgrade().and_then(|page| page.navigator()).map(|it| it.push(&open(&games)))
        }
    }
}
