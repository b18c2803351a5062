//! The sets of problems that were made here or handed in: to solve, to print and to pass on.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    formats::{OWN_EXTENSION, Stored},
    message,
    message::{Message, printable, shorten},
    practice::{Attempt, Exercise, ProblemSet, ProblemSets, SetRun},
};

use super::{
    Practice, front,
    parts::{Listing, listing_page, refill},
    view::{self, Subject},
};
use crate::app::{
    board::{paint::diagram::Diagram, picture, print::Sheet},
    controller::drill::DrillRunner,
    dialogs::{problem::answer, show_error},
    pages::page::Page,
    panels::practice::{Notes, Sequel},
    platform::language::translate,
    widgets::{rows, toast},
};

const THUMBNAIL_SIDE: i32 = 64;
/// In characters, of which a file's name may hold about sixty Chinese ones.
const LONGEST_NAME: usize = 60;

pub fn add_all(listing: &Listing) {
    let (all, group) =
        (listing.practice.problems().contents(), listing.group(&gettext("Sets of Problems")));
    group.set_visible(!all.sets.is_empty());
    for set in &all.sets {
        let count = set.exercises().count();
        let solved =
            set.exercises().filter(|(_, it)| listing.progress.has_solved(&it.position)).count();
        let words = [
            Message::verbatim(title(&set.name)),
            message!("Solved {solved} of {count}", solved = solved, count = count),
        ];
        let name = set.name.clone();
        group.add(&listing.row(&words, solved == count, move |practice| page(practice, &name)));
    }
}

pub fn page(practice: &Rc<Practice>, name: &str) -> Page {
    let own = name.to_owned();
    let page = listing_page(practice, &title(name), move |listing| fill(listing, &own));
    let (button, name) =
        (rows::icon_button("user-trash-symbolic", &gettext("Delete the Set")), name.to_owned());
    button.connect_clicked(clone!(
        #[weak]
        page,
        #[strong]
        practice,
        move |_| {
            let all = practice.problems().contents();
            all.named(&name).inspect(|&set| remove(&practice, &page, set.clone()));
        }
    ));
    page.header().pack_end(&button);
    page
}

fn fill(listing: &Listing, name: &str) {
    let (all, group) = (listing.practice.problems().contents(), listing.group(""));
    let Some(set) = all.named(name).cloned().map(Rc::new) else {
        return group.set_description(Some(&gettext("This set has no problems left")));
    };
    for (index, (problem, exercise)) in set.exercises().enumerate() {
        let words = [message!("Problem {number}", number = index + 1), task(&exercise)];
        let own = set.clone();
        let row =
            listing.row(&words, listing.progress.has_solved(&exercise.position), move |practice| {
                view::new(
                    practice,
                    &DrillRunner::start(practice.store(), |it| SetRun::new(it, &own, index)),
                )
            });
        let thumbnail =
            picture::widget(exercise.position, THUMBNAIL_SIDE, &listing.practice.settings);
        thumbnail.set_margin_top(6);
        thumbnail.set_margin_bottom(6);
        row.add_prefix(&thumbnail);
        let button = rows::icon_button("edit-delete-symbolic", &gettext("Remove"));
        let one = ProblemSet { name: set.name.clone(), problems: vec![problem.clone()] };
        let (page, practice) = (listing.page, listing.practice);
        button.connect_clicked(clone!(
            #[weak]
            page,
            #[strong]
            practice,
            move |_| remove(&practice, &page, one.clone())
        ));
        row.add_suffix(&button);
        // Before the tick and the arrow.
        button.parent().inspect(|suffixes| button.insert_after(suffixes, gtk::Widget::NONE));
        group.add(&row);
    }
    let exports = listing.group("");
    type Export = fn(&Practice, &ProblemSet);
    let ways: [(_, Export); 2] =
        [(gettext("Print to PDF"), print), (gettext("Save for Pupils"), hand_out)];
    for (title, export) in ways {
        let (practice, set) = (listing.practice.clone(), set.clone());
        exports.add(&rows::link(&title, "", move || export(&practice, &set)));
    }
}

fn remove(practice: &Rc<Practice>, from: &Page, unwanted: ProblemSet) {
    let before = practice.problems().contents().named(&unwanted.name).cloned();
    let Some((before, navigator)) = before.zip(from.navigator()) else { return };
    if !change(practice, |all| all.remove(&unwanted)) {
        return;
    }
    let is_gone = practice.problems().contents().named(&before.name).is_none();
    if !is_gone {
        show_again(practice, from, &before.name);
    } else if from.prev_sibling().is_some_and(|below| below.is::<Page>()) {
        navigator.go_back();
    } else {
        // A set that came as a file lies right over the game.
        navigator.open(&front::page(practice));
    }
    let Some(shown) = navigator.top() else { return };
    let restore = clone!(
        #[weak]
        shown,
        #[strong]
        practice,
        move || {
            // So that each problem gets its old number back.
            let is_back = change(&practice, |all| {
                all.remove(&before);
                all.add(before.clone());
            });
            match shown.navigator().filter(|_| is_back) {
                Some(navigator) if is_gone => navigator.push(&page(&practice, &before.name)),
                Some(_) => show_again(&practice, &shown, &before.name),
                None => {}
            }
        }
    );
    toast::offer_to_restore(shown.toasts(), &gettext("Removed"), restore);
}

fn show_again(practice: &Rc<Practice>, page: &Page, name: &str) {
    refill(practice, page, |listing| fill(listing, name));
    page.grab_focus();
}

/// Returns whether it worked.
fn change(practice: &Practice, edit: impl FnOnce(&mut ProblemSets)) -> bool {
    let changed = practice.problems().update(|all| {
        edit(all);
        Ok(())
    });
    if let (Err(cause), Some(window)) = (&changed, practice.window.upgrade()) {
        show_error(&window, &gettext("Could Not Save the Problems"), cause);
    }
    changed.is_ok()
}

fn hand_out(practice: &Practice, set: &ProblemSet) {
    let name = file_name(set, OWN_EXTENSION);
    (practice.export)(Ok(ProblemSets { sets: vec![set.clone()] }.to_json().into()), &name);
}

fn print(practice: &Practice, set: &ProblemSet) {
    let numbered = |index: usize, words: Message| format!("{}. {}", index + 1, translate(&words));
    let diagram = |(index, (_, exercise)): (usize, (_, Exercise))| {
        let words = message!("{task} ({rule})")
            .with_message("task", task(&exercise))
            .with_message("rule", exercise.position.rule().name());
        Diagram { caption: numbered(index, words), ..Diagram::of(exercise.position) }
    };
    let paper = gtk::PaperSize::new(None);
    let sheet = Sheet {
        title: title(&set.name),
        problems: set.exercises().enumerate().map(diagram).collect(),
        answers_title: gettext("Answers"),
        answers: set
            .exercises()
            .enumerate()
            .map(|(index, (it, _))| numbered(index, answer(it)))
            .collect(),
        paper: (paper.width(gtk::Unit::Points), paper.height(gtk::Unit::Points)),
    };
    (practice.export)(sheet.pdf(), &file_name(set, "pdf"));
}

fn task(exercise: &Exercise) -> Message {
    Attempt::new(exercise.clone(), None).headline()
}

fn title(name: &str) -> String {
    shorten(&printable(name), LONGEST_NAME)
}

fn file_name(set: &ProblemSet, extension: &str) -> String {
    format!("{}.{extension}", title(&set.name).replace('/', "-"))
}

impl Subject for SetRun {
    fn titles(&self) -> [Message; 2] {
        [Message::verbatim(title(&self.name)), self.place()]
    }

    fn notes(&self) -> Notes {
        Notes {
            lines: self.facts(),
            next_label: if self.is_last() { gettext("Finish") } else { gettext("Next Puzzle") },
            sequel: Some(Sequel::Analysis),
            ..Notes::default()
        }
    }

    fn is_last(&self) -> bool {
        !self.has_more()
    }
}
