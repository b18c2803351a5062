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
    Practice,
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
    type Act = fn(&Rc<Practice>, &Page, ProblemSet);
    let buttons: [(_, _, Act); 3] = [
        ("user-trash-symbolic", gettext("Delete the Set"), remove),
        ("document-save-symbolic", gettext("Save for Pupils"), |practice, _, set| {
            hand_out(practice, set)
        }),
        ("printer-symbolic", gettext("Print to PDF"), |practice, _, set| print(practice, &set)),
    ];
    for (icon, label, act) in buttons {
        let (button, name) = (rows::icon_button(icon, &label), name.to_owned());
        button.connect_clicked(clone!(
            #[weak]
            page,
            #[strong]
            practice,
            move |_| {
                practice
                    .problems()
                    .contents()
                    .named(&name)
                    .inspect(|&set| act(&practice, &page, set.clone()));
            }
        ));
        page.header().pack_end(&button);
    }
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
}

fn remove(practice: &Rc<Practice>, page: &Page, unwanted: ProblemSet) {
    let Some(before) = practice.problems().contents().named(&unwanted.name).cloned() else {
        return;
    };
    if change(practice, page, &unwanted.name, |all| all.remove(&unwanted)) {
        let restore = clone!(
            #[weak]
            page,
            #[strong]
            practice,
            move || {
                // So that each problem gets its old number back.
                change(&practice, &page, &before.name, |all| {
                    all.remove(&before);
                    all.add(before.clone());
                });
            }
        );
        toast::offer_to_restore(page.toasts(), &gettext("Removed"), restore);
    }
}

/// Returns whether it worked.
fn change(
    practice: &Rc<Practice>,
    page: &Page,
    name: &str,
    edit: impl FnOnce(&mut ProblemSets),
) -> bool {
    let changed = practice.problems().update(|all| {
        edit(all);
        Ok(())
    });
    refill(practice, page, |listing| fill(listing, name));
    page.grab_focus();
    if let (Err(cause), Some(window)) = (&changed, practice.window.upgrade()) {
        show_error(&window, &gettext("Could Not Save the Problems"), cause);
    }
    changed.is_ok()
}

fn hand_out(practice: &Practice, set: ProblemSet) {
    let name = file_name(&set, OWN_EXTENSION);
    (practice.export)(Ok(ProblemSets { sets: vec![set] }.to_json().into()), &name);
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
