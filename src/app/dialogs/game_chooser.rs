//! The list of games in a file that holds several.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::formats::Collection;

use crate::app::{
    settings::Settings,
    widgets::{
        game_row::{self, Summary},
        page_window,
    },
};

/// `on_close` gets the index of the game that was chosen, if any.
pub fn new(
    parent: &gtk::Window,
    settings: &Settings,
    collection: Rc<Collection>,
    on_close: impl Fn(Option<usize>) + 'static,
) -> adw::Window {
    // A row is made from its position in the list alone.
    let mut model = gio::ListStore::new::<glib::Object>();
    model.extend((0..collection.game_count()).map(|_| glib::Object::new::<glib::Object>()));
    let settings = settings.clone();
    let list = game_row::list(&model, move |_, index| {
        let summary = Summary::of(
            collection.game(index as usize).map(|opened| opened.game),
            None,
            &format!("#{}", index + 1),
        );
        (summary.row(&settings), summary.words())
    });
    let scrolled = gtk::ScrolledWindow::builder()
        .child(&list)
        .vexpand(true)
        .hscrollbar_policy(gtk::PolicyType::Never)
        .build();
    let window = page_window::with_content(parent, &gettext("Choose a Game"), &scrolled);

    let on_close = Rc::new(on_close);
    list.connect_activate(clone!(
        #[weak]
        window,
        #[strong]
        on_close,
        move |_, index| {
            window.destroy();
            on_close(Some(index as usize));
        }
    ));
    window.connect_close_request(move |_| {
        on_close(None);
        glib::Propagation::Proceed
    });

    window
}
