//! What a study asks the player before it sends a command.

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    game::{Details, Game},
    message,
    message::{Message, printable},
    practice::{ProblemSet, ProblemSets},
    rules::{Position, Rule},
    session::{Command, Tool, coaching::Ask},
};

use super::{Window, questions::Question};
use crate::app::{
    controller::{Next, Request, source::Loaded},
    dialogs::{alert::Look, details, problem},
    platform::{language::translate, screen_reader::set_name},
};

/// As many as a point has room for.
const LONGEST_LABEL: i32 = 4;

/// An empty one, on the board that is there.
pub fn begin(window: &Window) {
    let session = window.controller().session();
    let start = Position::new(session.game().start().rule(), session.game().start().size());
    window.send(Next::Opened(Loaded::study_of(Game::new(start))));
}

pub fn study_a_copy(window: &Window) {
    let session = window.controller().session();
    let mut game = session.game().clone();
    game.bookmark = Some(session.shown_node());
    window.send(Next::Opened(Loaded::study_of(game)));
}

pub fn edit_details(window: &Window) {
    let workspace = window.controller().workspace();
    let document = workspace.document();
    // Wuzi's own files are always Unicode.
    let source = document.origin().source.as_ref().filter(|_| document.file().is_none());
    let serial = workspace.serial();
    let apply = clone!(
        #[weak]
        window,
        move |details, encoding| {
            // Another launch may have brought another game meanwhile.
            if window.controller().workspace().serial() == serial {
                window.send(Request::Describe(Box::new(details), encoding));
            }
        }
    );
    window.present_over_game(&details::new(
        window,
        workspace.session().game(),
        source.and_then(|it| it.encoding()),
        apply,
    ));
}

pub fn confirm_rule_for_coach(window: &Window, for_review: bool) {
    let (verb, ask) = if for_review {
        (gettext("Review"), Ask::Review)
    } else {
        (gettext("Analyse"), Ask::Analyse)
    };
    confirm_rule(window, &verb, move |window| window.send(Command::Coach(ask.clone())));
}

/// A search under the wrong rule would be believed.
fn confirm_rule(window: &Window, verb: &str, go_on: impl Fn(&Window) + 'static) {
    let (old, list) = (
        window.controller().session().game().details(),
        gtk::Box::new(gtk::Orientation::Vertical, 0),
    );
    let buttons = Rule::ALL.map(|rule| gtk::CheckButton::with_label(&translate(&rule.name())));
    for (button, rule) in buttons.iter().zip(Rule::ALL) {
        button.set_group(list.first_child().and_downcast_ref::<gtk::CheckButton>());
        button.set_active(rule == old.rule);
        button.set_tooltip_text(Some(&translate(&rule.summary())));
        list.append(button);
    }
    list.set_halign(gtk::Align::Center);
    let body = gettext("The record does not say, and the coach needs to know.");
    Question::new(window, &gettext("Under Which Rule?"), &body)
        .with_form(&list)
        .answer(verb, Look::Suggested, move |window| {
            let rule = Rule::ALL[buttons.iter().position(|it| it.is_active()).unwrap_or_default()];
            window.send(Request::Describe(Box::new(Details { rule, ..old.clone() }), None));
            go_on(window);
        })
        .ask();
}

pub fn ask_for_label(window: &Window) {
    let entry = gtk::Entry::builder().max_length(LONGEST_LABEL).activates_default(true).build();
    set_name(&entry, &gettext("Label"));
    let text = entry.buffer();
    Question::new(
        window,
        &gettext("Label"),
        &gettext("Type up to four characters, and then pick the points."),
    )
    .with_form(&entry)
    .answer(&gettext("_Write"), Look::Suggested, move |window| {
        let text = Some(text.text().trim().to_owned()).filter(|text| !text.is_empty());
        window.send(Command::Use(Tool::Label(text)));
    })
    .ask();
    entry.grab_focus();
}

pub fn make_problem(window: &Window) {
    if window.controller().session().game().rule_is_guessed {
        return confirm_rule(window, &gettext("Continue"), |window| {
            // By then the controller has taken the rule.
            glib::idle_add_local_once(clone!(
                #[weak]
                window,
                move || make_problem(&window)
            ));
        });
    }
    let sets = window.controller().profiles().open_problems().0.contents();
    let suggested = sets.sets.last().map_or_else(|| gettext("My Problems"), |set| set.name.clone());
    let add = clone!(
        #[weak]
        window,
        move |set: ProblemSet| {
            let name = set.name.clone();
            let count = || {
                let sets = window.controller().profiles().open_problems().0.contents();
                sets.named(&name).map(|set| set.problems.len())
            };
            let before = count();
            if keep_sets(&window, vec![set]).is_some() {
                let news = match count() == before {
                    true => message!("“{name}” has this problem already"),
                    false => message!("Added to “{name}”, in Puzzles"),
                };
                window.toast(&news.with("name", printable(&name)));
            }
        }
    );
    let position = window.controller().session().shown_position().clone();
    window.present_over_game(&problem::new(window.upcast_ref(), position, &suggested, add));
}

/// Returns the index that the first of them has among all.
pub fn keep_sets(window: &Window, sets: Vec<ProblemSet>) -> Option<usize> {
    let add = |all: &mut ProblemSets| {
        let first = sets.first().map(|set| set.name.clone());
        sets.into_iter().for_each(|set| all.add(set));
        Ok::<_, Message>(all.sets.iter().position(|set| Some(&set.name) == first.as_ref()))
    };
    let kept = window.controller().profiles().open_problems().0.update(add);
    kept.inspect_err(|cause| _ = window.show_error(&message!("Could Not Save the Problems"), cause))
        .ok()?
}
