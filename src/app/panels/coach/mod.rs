//! The coach's panel, beside or below the board: a live analysis, or the review of the game.

mod analysis;
mod chart;
mod review;
mod words;

use std::rc::Rc;

use adw::prelude::*;
use analysis::AnalysisPage;
use gettextrs::gettext;
use review::ReviewPage;
pub use words::numbered_move;
use wuzi_core::session::{Command, Session, coaching::Ask};

use crate::app::platform::screen_reader::name_icon_buttons;

type Send = Rc<dyn Fn(Command)>;

pub struct CoachPanel {
    pub widget: gtk::Box,
    title: gtk::Label,
    analysis: AnalysisPage,
    review: ReviewPage,
}

impl CoachPanel {
    pub fn new(send: impl Fn(Command) + 'static) -> Self {
        let send: Send = Rc::new(send);
        let title = label(&["heading"]);
        title.set_hexpand(true);
        let close = icon_button("window-close-symbolic", &gettext("Close the Coach"));
        on_click(&close, &send, || Command::Coach(Ask::Close));
        let (analysis, review) = (AnalysisPage::new(&send), ReviewPage::new(&send));

        let header = gtk::Box::new(gtk::Orientation::Horizontal, 0);
        header.append(&title);
        header.append(&review.steps);
        header.append(&close);
        let widget = column(4);
        widget.set_css_classes(&["card", "coach"]);
        widget.append(&header);
        widget.append(&analysis.widget);
        widget.append(&review.widget);
        name_icon_buttons(widget.upcast_ref());
        Self { widget, title, analysis, review }
    }

    pub fn is_wanted(session: &Session) -> bool {
        session.can_analyse() && (session.analysing().is_some() || session.review().is_some())
    }

    pub fn refresh(&self, session: &Session) {
        self.widget.set_visible(Self::is_wanted(session));
        self.analysis.widget.set_visible(session.analysing().is_some());
        self.review.widget.set_visible(session.review().is_some());
        self.review.steps.set_visible(session.review().is_some());
        if let Some(analysing) = session.analysing() {
            self.title.set_text(&self.analysis.refresh(session, analysing));
        } else if let Some(review) = session.review() {
            self.title.set_text(&self.review.refresh(session, review));
        }
    }
}

/// What the review says now, for a screen reader.
pub fn in_words(session: &Session) -> Option<String> {
    Some(words::Card::of(session, session.review()?).spoken())
}

fn column(spacing: i32) -> gtk::Box {
    gtk::Box::new(gtk::Orientation::Vertical, spacing)
}

fn label(classes: &[&str]) -> gtk::Label {
    let label = gtk::Label::builder().xalign(0.0).css_classes(classes);
    label.ellipsize(gtk::pango::EllipsizeMode::End).build()
}

fn paragraph(classes: &[&str]) -> gtk::Label {
    let label = gtk::Label::builder().xalign(0.0).css_classes(classes);
    label.wrap(true).wrap_mode(gtk::pango::WrapMode::WordChar).build()
}

/// A click leaves the focus on the board, where the arrow keys walk the game.
fn button() -> gtk::Button {
    gtk::Button::builder().focus_on_click(false).build()
}

fn icon_button(icon: &str, name: &str) -> gtk::Button {
    let button = button();
    button.set_icon_name(icon);
    button.set_tooltip_text(Some(name));
    button.add_css_class("flat");
    button
}

fn on_click(button: &gtk::Button, send: &Send, command: impl Fn() -> Command + 'static) {
    let send = send.clone();
    button.connect_clicked(move |_| send(command()));
}
