//! Leaving the game for a page, and coming back.

use std::{cell::RefCell, rc::Rc};

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    library::database::{Filter, Who},
    message::Message,
    rules::Position,
    session::{Command, coaching::Ask},
    tournament::Fixture,
};

use super::{Window, actions, collecting, exporting, launching};
use crate::app::{
    controller::{Next, source::Loaded},
    dialogs::{self, start::StartDialog},
    pages::{
        drill, games,
        page::Page,
        players,
        practice::{Place, Practice},
        tournaments::Tournaments,
    },
    platform::language::translate,
};

/// Under a page the game's clock stands still and its actions are off.
pub fn follow_turns(window: &Window) {
    let (hold, title) = (RefCell::new(None), RefCell::new(None::<glib::Binding>));
    window.navigator().connect_turned(clone!(
        #[weak]
        window,
        move || {
            actions::enable(&window);
            title.take().inspect(glib::Binding::unbind);
            let page = window.navigator().top();
            hold.replace(page.as_ref().map(|_| window.controller().hold_clock()));
            if let Some(page) = page {
                let binding = page.title().bind_property("title", &window, "title");
                title.replace(Some(binding.sync_create().build()));
            } else {
                window.set_title(Some(&gettext("Wuzi")));
                launching::ask_for_mode_unless_playing(&window);
            }
        }
    ));
}

/// A lesson or a theme that another page links to lies over that page.
pub fn practise(window: &Window, place: Place) {
    let analyse = clone!(
        #[weak]
        window,
        move |position: &Position| analyse(&window, position)
    );
    let play = clone!(
        #[weak]
        window,
        move |terms| window.send(Next::NewGame(terms))
    );
    let export = clone!(
        #[weak]
        window,
        move |bytes, name: &str| exporting::export_bytes(&window, bytes, name)
    );
    let page = |window: &Window| {
        Practice::new(
            window.upcast_ref(),
            window.settings(),
            window.controller().profiles(),
            analyse,
            play,
            export,
        )
        .open(place)
    };
    match (place, window.navigator().top()) {
        (Place::Lesson(_) | Place::Theme(_), Some(_)) => window.navigator().push(&page(window)),
        _ => open(window, page),
    }
}

fn analyse(window: &Window, position: &Position) {
    window.send(Next::Opened(Loaded::study_at(position)));
    window.send(Command::Coach(Ask::Analyse));
}

pub fn show_games(window: &Window) {
    open(window, |window| games_of(window, None));
}

pub fn show_players(window: &Window) {
    let controller = window.controller().clone();
    let profiles = controller.profiles();
    let rename = move || {
        controller.send(Command::Rename(Box::new((*controller.profiles().roster()).clone())));
    };
    let weak = window.downgrade();
    let games = move |id: &str| games_of(&weak.upgrade().expect("it holds the page"), Some(id));
    let weak = window.downgrade();
    let tournaments = move || tournaments(&weak.upgrade().expect("it holds the page")).1;
    open(window, |window| players::new(window.settings(), profiles, rename, games, tournaments));
}

/// If the game on the board belongs to one, that lies over the list.
pub fn show_tournaments(window: &Window) {
    let (tournaments, list) = tournaments(window);
    open(window, |_| list);
    let fixture = Fixture::of(window.controller().session().game());
    fixture.inspect(|fixture| tournaments.open(&fixture.tournament));
}

fn tournaments(window: &Window) -> (Rc<Tournaments>, Page) {
    let export = clone!(
        #[weak]
        window,
        move |bytes: Result<_, Message>, name: &str| {
            exporting::export_bytes(
                &window,
                bytes.map_err(|it| anyhow::anyhow!(translate(&it))),
                name,
            )
        }
    );
    Tournaments::new(window.controller(), window.settings(), export)
}

/// The page takes the place of the start dialog, and is about the player chosen there.
pub fn open(window: &Window, page: impl FnOnce(&Window) -> Page) {
    let dialog = dialogs::find::<StartDialog>();
    dialog.as_ref().inspect(|dialog| dialog.keep_player(window.settings()));
    window.navigator().open(&page(window));
    dialog.inspect(GtkWindowExt::close);
}

/// Those of the profile with this id, of the guest if it is empty, or with none of everybody.
fn games_of(window: &Window, player: Option<&str>) -> Page {
    let player = player.map(|id| Who::Profile(id.into()));
    games::page(&collecting::games(window), Filter { player, ..Filter::default() })
}

/// From the shown position, against whoever the explorer is narrowed to.
pub fn drill(window: &Window) {
    let (controller, filter) = (window.controller(), window.page().explorer_filter());
    open(window, |window| drill::page(controller, window.settings(), filter));
}
