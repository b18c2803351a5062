//! The ways to do puzzles, with what the player has reached in each.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    message,
    message::Message,
    practice::{
        Progress,
        puzzles::{Day, Theme, Topic},
    },
};

use super::{
    Practice,
    parts::{Listing, listing_page},
    puzzles, sets,
};
use crate::app::{pages::page::Page, platform::language::translate};

pub fn page(practice: &Rc<Practice>) -> Page {
    listing_page(practice, &gettext("Puzzles"), |listing| {
        add_ways(listing);
        sets::add_all(listing);
        add_themes(listing);
    })
}

fn add_ways(listing: &Listing) {
    let (progress, group) = (listing.progress, listing.group(""));
    let add = |icon: &str, row: adw::ActionRow| {
        let badge = gtk::Image::builder()
            .icon_name(format!("wuzi-{icon}-symbolic"))
            .pixel_size(24)
            .valign(gtk::Align::Center)
            .css_classes(["badge", icon])
            .accessible_role(gtk::AccessibleRole::Presentation);
        row.add_prefix(&badge.build());
        row.add_css_class("way");
        group.add(&row);
        row
    };
    let words = [message!("Train"), standing(progress)];
    let train = add("train", listing.row(&words, false, |it| puzzles::page(it, Topic::Any)));
    listing.page.set_first_focus(&train);

    let streak = match progress.daily.days(today()) {
        0 => message!("A new one every day, the same for everyone"),
        days => message!("Days in a row: {count}", count = days),
    };
    let (words, is_done) = ([message!("Daily Puzzle"), streak], progress.daily.has(today()));
    add("daily", listing.row(&words, is_done, |it| puzzles::daily(it, today())));

    let best = match progress.best_run {
        0 => message!("Ever harder puzzles, against the clock"),
        best => message!("Best run: {count}", count = best),
    };
    add("sprint", listing.row(&[message!("Three-Minute Run"), best], false, puzzles::sprint));

    if let count @ 1.. = progress.mistake_count() {
        let words = [
            message!("From Your Games"),
            message!("Mistakes to put right: {count}", count = count),
        ];
        add("mistakes", listing.row(&words, false, |it| puzzles::page(it, Topic::Mistakes)));
    }
}

fn add_themes(listing: &Listing) {
    let weak = listing.progress.weak_themes();
    let others: Vec<_> = Theme::ALL.into_iter().filter(|theme| !weak.contains(theme)).collect();
    for (title, themes) in [(gettext("Worth Practising"), weak), (gettext("Themes"), others)] {
        let group = listing.group(&title);
        group.set_visible(!themes.is_empty());
        for theme in themes {
            let open = move |practice: &_| puzzles::page(practice, Topic::Theme(theme));
            group.add(&listing.row(&[theme.name(), theme.advice()], false, open));
        }
    }
}

/// With the filter, which would otherwise be a surprise.
fn standing(progress: &Progress) -> Message {
    let standing = match (progress.tried, progress.hinted_count()) {
        (0, _) => message!("Puzzles that start easy and grow with you"),
        (_, 0) => puzzles::standing(progress),
        (_, hinted) => message!(
            "Rating {rating} · Solved {count} ({hinted} with a hint)",
            rating = progress.rating,
            count = progress.solved_count(),
            hinted = hinted
        ),
    };
    let chosen: Vec<_> = progress.filter().names().iter().map(translate).collect();
    Message::verbatim(format!("{}\n{}", translate(&standing), chosen.join(" · ")).trim_end())
}

/// By the player's own calendar.
fn today() -> Day {
    let seconds =
        glib::DateTime::now_local().map(|now| now.to_unix() + now.utc_offset().as_seconds());
    Day::at(seconds.unwrap_or_default())
}
