//! The lessons by chapter, under the one to go on with.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    game::NamedOpening,
    message,
    message::Message,
    practice::lessons::{Chapter, Lesson},
    rules::Position,
};

use super::{
    Practice, lesson, openings,
    parts::{Listing, listing_page},
};
use crate::app::{board::picture, pages::page::Page, platform::language::translate};

const THUMBNAIL_SIDE: i32 = 56;
const NEXT_THUMBNAIL_SIDE: i32 = 96;

pub fn page(practice: &Rc<Practice>) -> Page {
    listing_page(practice, &gettext("Learn"), |listing| {
        let (progress, all) = (listing.progress, Lesson::all());
        let taken = all.iter().filter(|lesson| progress.has_taken(lesson)).count();
        let tally = message!("{count} of {all} done", count = taken, all = all.len());
        listing.page.title().set_subtitle(&translate(&tally));
        if let Some(next) = progress.next_lesson() {
            add_next(listing, next, taken);
        }
        for chapter in Chapter::ALL {
            let group = listing.group(&translate(&chapter.name()));
            for lesson in chapter.lessons() {
                group.add(&row(
                    listing,
                    lesson,
                    &[lesson.title.clone(), lesson.summary.clone()],
                    THUMBNAIL_SIDE,
                ));
            }
            if chapter == Chapter::Renju {
                group.add(&openings_row(listing));
            }
        }
    })
}

fn add_next(listing: &Listing, next: &'static Lesson, taken: usize) {
    let number = Lesson::all().iter().take_while(|lesson| lesson.id != next.id).count() + 1;
    let place = message!("Lesson {number}: {title}", number = number)
        .with_message("title", next.title.clone());
    let call = if taken == 0 { message!("Start Learning") } else { message!("Continue Learning") };
    let (row, group) = (row(listing, next, &[call, place], NEXT_THUMBNAIL_SIDE), listing.group(""));
    row.add_css_class("way");
    row.add_css_class("next");
    group.add(&row);
    listing.page.set_first_focus(&row);
    let fraction = taken as f64 / Lesson::all().len() as f64;
    let bar = gtk::ProgressBar::builder().fraction(fraction).margin_top(12).visible(taken > 0);
    // The page's subtitle says it in words.
    group.add(&bar.accessible_role(gtk::AccessibleRole::Presentation).build());
}

fn row(
    listing: &Listing,
    lesson: &'static Lesson,
    words: &[Message; 2],
    side: i32,
) -> adw::ActionRow {
    let row = listing.row(words, listing.progress.has_taken(lesson), |it| lesson::page(it, lesson));
    with_thumbnail(listing, row, lesson.steps[0].exercise.position.clone(), side)
}

fn openings_row(listing: &Listing) -> adw::ActionRow {
    let words = [message!("The 26 Openings"), message!("Their names, and a game from each")];
    let first = NamedOpening::all().next().expect("there are 26");
    let row = listing.row(&words, false, openings::page);
    with_thumbnail(listing, row, openings::diagram(first), THUMBNAIL_SIDE)
}

fn with_thumbnail(
    listing: &Listing,
    row: adw::ActionRow,
    position: Position,
    side: i32,
) -> adw::ActionRow {
    let thumbnail = picture::widget(position, side, &listing.practice.settings);
    thumbnail.add_css_class("thumbnail");
    row.add_prefix(&thumbnail);
    row
}
