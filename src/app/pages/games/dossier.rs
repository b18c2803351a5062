//! A player's page: their results by colour, opening and opponent, and what they choose.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    library::database::{Dossier, Filter, Results, Who},
    message,
    rules::Side,
};

use super::{Games, search};
use crate::app::{
    dialogs::filters::side_name,
    pages::page::Page,
    platform::language::translate,
    widgets::{
        names::{game_count, in_brief},
        result_bar, rows,
    },
};

const MOST_ROWS: usize = 12;
const MOST_CHOICES: usize = 5;

pub fn page(games: &Rc<Games>, name: &str) -> Page {
    let page = Page::new(&in_brief(name));
    let (games, weak, name) = (games.clone(), page.downgrade(), name.to_owned());
    glib::spawn_future_local(async move {
        let asked = name.clone();
        let dossier = games.librarian.ask(false, move |it| it.dossier(&asked)).await;
        if let Some((page, dossier)) = weak.upgrade().zip(dossier) {
            page.title().set_subtitle(&game_count(dossier.by_side.iter().map(|it| it.games).sum()));
            page.set_content(&content(&games, &page, name, dossier));
            page.navigator().inspect(|_| _ = page.grab_focus());
        }
    });
    page
}

fn content(games: &Rc<Games>, page: &Page, name: String, dossier: Dossier) -> adw::PreferencesPage {
    let (content, theirs) = (
        adw::PreferencesPage::new(),
        Filter { player: Some(Who::Named(name)), ..Filter::default() },
    );
    let add = |title: String, rows: Vec<adw::ActionRow>| {
        let group = adw::PreferencesGroup::builder().title(title).visible(!rows.is_empty()).build();
        rows.iter().take(MOST_ROWS).for_each(|row| group.add(row));
        content.add(&group);
    };
    let row = |title: &str, results: Results, filter: Filter| {
        let words = message!(
            "Won {wins}, drawn {draws}, lost {losses}",
            wins = results.wins,
            draws = results.draws,
            losses = results.losses
        );
        let row = rows::link(
            title,
            &translate(&words),
            games.link(page, move |it| search::page(it, filter.clone())),
        );
        rows::add_before_arrow(&row, &result_bar::of_results(results));
        row
    };
    let with = |side| Filter { side: Some(side), ..theirs.clone() };

    let by_side = Side::BOTH.into_iter().zip(dossier.by_side).filter(|(_, it)| it.games > 0);
    add(
        gettext("By Colour"),
        by_side
            .map(|(side, results)| row(&translate(&side_name(side)), results, with(side)))
            .collect(),
    );
    add(gettext("Choices"), choices(&dossier));
    let by_opening =
        dossier.by_opening.iter().take(MOST_ROWS).map(|&((opening, side), results)| {
            let title = [opening.title(), side_name(side)].map(|part| translate(&part)).join(" · ");
            row(&title, results, Filter { opening: Some(opening), ..with(side) })
        });
    add(gettext("By Opening"), by_opening.collect());
    let by_opponent = dossier.by_opponent.iter().take(MOST_ROWS).map(|(name, results)| {
        row(
            &in_brief(name),
            *results,
            Filter { opponent: Some(Who::Named(name.clone())), ..theirs.clone() },
        )
    });
    add(gettext("By Opponent"), by_opponent.collect());
    content
}

fn choices(dossier: &Dossier) -> Vec<adw::ActionRow> {
    fn listed(items: impl Iterator<Item = (String, usize)>) -> String {
        let items = items.take(MOST_CHOICES).map(|(what, times)| format!("{what}\u{a0}({times}×)"));
        items.collect::<Vec<_>>().join(", ")
    }
    let swaps =
        message!("{count} of {all} times", count = dossier.swaps, all = dossier.chances_to_swap);
    let choices = [
        (
            gettext("Opens With"),
            listed(dossier.laid.iter().map(|&(it, times)| (translate(&it.title()), times))),
        ),
        (
            gettext("Swaps"),
            if dossier.chances_to_swap > 0 { translate(&swaps) } else { String::new() },
        ),
        (
            gettext("Declares"),
            listed(dossier.declared.iter().map(|&(it, times)| (it.to_string(), times))),
        ),
    ];
    choices
        .iter()
        .filter(|(_, words)| !words.is_empty())
        .map(|(title, words)| rows::plain(title, words))
        .collect()
}
