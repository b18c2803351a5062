//! One player's page: the rating, the puzzles and the record against each opponent.

use std::{fs::File, rc::Rc};

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    formats::Stored,
    message,
    message::{Message, printable},
    players::{Opponent, Record, Results, Roster},
    practice::Progress,
};

use super::PlayersWindow;
use crate::app::{
    platform::{language::translate, screen_reader::name_icon_buttons},
    widgets::{avatar, rows},
};

pub fn rating(results: &Results) -> Message {
    match results.rating {
        _ if results.rated_games == 0 => return message!("No rated games yet"),
        rating if rating.is_provisional() => message!("Rating {rating}, provisional"),
        _ => message!("Rating {rating}"),
    }
    .with("rating", results.rating.points())
}

/// An id that no profile has stands for the guest.
pub fn page(players: &Rc<PlayersWindow>, id: &str) -> gtk::Box {
    let roster = players.profiles.roster();
    let (profile, results) = (roster.profile(id), roster.results(Some(id)));
    let name = profile.map_or(gettext("Guest"), |profile| profile.name().to_owned());
    let button = |icon: &str, tip: String, act: fn(&Rc<PlayersWindow>, &str)| {
        let button = gtk::Button::builder().icon_name(icon).tooltip_text(tip).build();
        let (players, id) = (players.clone(), id.to_owned());
        button.connect_clicked(move |_| act(&players, &id));
        button
    };
    let header = adw::HeaderBar::builder().title_widget(&adw::WindowTitle::new(&name, "")).build();
    header.pack_start(&button("go-previous-symbolic", gettext("Players"), |it, _| it.go_back()));
    if profile.is_some() {
        header.pack_end(&button(
            "user-trash-symbolic",
            gettext("Delete Player"),
            PlayersWindow::delete,
        ));
        header.pack_end(&button(
            "document-edit-symbolic",
            gettext("Edit Player"),
            PlayersWindow::edit,
        ));
    }

    let face = adw::PreferencesGroup::builder().css_classes(["portrait"]).build();
    face.add(&avatar::new(profile.map_or("", |profile| &profile.avatar), 56));
    let content = adw::PreferencesPage::builder().vexpand(true).build();
    content.add(&face);
    content.add(&standing(players, id, results));
    content.add(&records(&roster, results));
    let page = gtk::Box::new(gtk::Orientation::Vertical, 0);
    page.add_css_class("background");
    page.append(&header);
    page.append(&content);
    name_icon_buttons(page.upcast_ref());
    page
}

fn standing(players: &Rc<PlayersWindow>, id: &str, results: &Results) -> adw::PreferencesGroup {
    let meaning = match results.rated_games {
        0 => message!("A game is rated if it is played with no undo, hint or threat marks"),
        _ => message!("About as strong as {level}")
            .with_message("level", results.rating.nearest_level().name()),
    };
    let group = adw::PreferencesGroup::new();
    group.add(&rows::plain(&translate(&rating(results)), &translate(&meaning)));

    let file = File::open(players.profiles.progress_file(id)).ok();
    let progress = file.and_then(|file| Progress::read(file).ok()).unwrap_or_default();
    let puzzles = message!(
        "Rating {rating} · Solved {count}",
        rating = progress.rating,
        count = progress.solved_count()
    );
    group.add(&rows::plain(&gettext("Puzzles"), &translate(&puzzles)));

    let games = rows::plain(&gettext("Games"), "");
    games.set_activatable(true);
    games.add_suffix(&gtk::Image::from_icon_name("go-next-symbolic"));
    let (players, id) = (players.clone(), id.to_owned());
    games.connect_activated(move |_| players.show_games(&id));
    group.add(&games);
    group
}

fn records(roster: &Roster, results: &Results) -> adw::PreferencesGroup {
    let group = adw::PreferencesGroup::builder().title(gettext("Results by Opponent")).build();
    group.set_visible(results.records().next().is_some());
    for (opponent, Record { wins, losses, draws }) in results.records() {
        let name = match opponent {
            Opponent::Level(level) => translate(&level.name()),
            Opponent::Engine(name) => printable(name),
            Opponent::Person(id) => {
                id.and_then(|id| roster.name_of(id)).map_or(gettext("Guest"), str::to_owned)
            }
        };
        let record = message!(
            "Won {wins} · Lost {losses} · Drawn {draws}",
            wins = wins,
            losses = losses,
            draws = draws
        );
        group.add(&rows::plain(&name, &translate(&record)));
    }
    group
}
