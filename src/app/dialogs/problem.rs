//! The question that puts a position into a set of problems, once the engine has checked it.

use std::{cell::OnceCell, rc::Rc};

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    message,
    message::Message,
    practice::{Problem, ProblemSet},
    rules::Position,
};

use super::alert::{Alert, Look};
use crate::app::platform::{language::translate, screen_reader::set_name};

const LONGEST_NAME: i32 = 60;

/// `suggested` names a set. `on_add` gets a set of that one problem.
pub fn new(
    parent: &gtk::Window,
    position: Position,
    suggested: &str,
    on_add: impl Fn(ProblemSet) + 'static,
) -> Alert {
    let alert = Alert::question(
        parent,
        &gettext("Make a Problem"),
        &gettext("The engine is checking the position…"),
    );
    let name = gtk::Entry::builder()
        .text(suggested.replace('\0', ""))
        .max_length(LONGEST_NAME)
        .activates_default(true)
        .build();
    set_name(&name, &gettext("Name of the Set"));
    let caption = gtk::Label::builder()
        .label(gettext("Name of the Set"))
        .xalign(0.0)
        .css_classes(["caption-heading"]);
    alert.add_form(&caption.margin_top(6).build());
    alert.add_form(&name);

    let checked = Rc::new(OnceCell::<Problem>::new());
    let add = alert.add_answer(
        &gettext("_Add"),
        Look::Suggested,
        clone!(
            #[weak]
            name,
            #[strong]
            checked,
            move || {
                on_add(ProblemSet {
                    name: name.text().trim().into(),
                    problems: Vec::from_iter(checked.get().cloned()),
                })
            }
        ),
    );
    GtkWindowExt::set_focus(&alert, Some(&name));
    let follow = clone!(
        #[weak]
        name,
        #[weak]
        add,
        #[strong]
        checked,
        move || add.set_sensitive(checked.get().is_some() && name.text().trim() != "")
    );
    follow();
    name.connect_changed(clone!(
        #[strong]
        follow,
        move |_| follow()
    ));

    let weak = alert.downgrade();
    glib::spawn_future_local(async move {
        let found = gio::spawn_blocking(move || Problem::checked(&position)).await;
        let found = found.unwrap_or_else(|_| Err(message!("The coach’s search failed")));
        let words = found
            .map(|problem| answer(checked.get_or_init(|| problem)))
            .unwrap_or_else(|cause| cause);
        weak.upgrade().inspect(|alert| alert.set_body(&translate(&words)));
        follow();
    });
    alert
}

/// Its theme and its solution.
pub fn answer(problem: &Problem) -> Message {
    let points = problem.exercise().map(|it| it.solution).unwrap_or_default();
    let solution = points.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    let theme = problem.theme().map_or(Message::verbatim(""), |theme| theme.name());
    message!("{theme}: {solution}", solution = solution).with_message("theme", theme)
}
