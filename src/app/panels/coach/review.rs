//! The review: its graph, the verdict on the shown move, and the list of bad moves.

use std::{cell::RefCell, rc::Rc};

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    coach::review::chance_for,
    game::Verdict,
    rules::Side,
    session::{
        Command, Session, Walk,
        coaching::{Aside, Ask, Attempt, Review},
    },
};

use super::{
    Send, button,
    chart::{Curve, Graph},
    column, icon_button, label, on_click, paragraph,
    words::{Card, verdict_on},
};
use crate::app::platform::screen_reader::set_name;

/// Room for a headline and three lines, so that the board keeps its size from move to move.
const CARD_HEIGHT: i32 = 92;

pub struct ReviewPage {
    pub widget: gtk::Box,
    /// The buttons that walk the game, for the panel's header.
    pub steps: gtk::Box,
    step_buttons: [gtk::Button; 4],
    graph: Graph,
    progress: gtk::ProgressBar,
    badge: gtk::Label,
    /// The headline, the text and the note.
    lines: [gtk::Label; 3],
    slips: SlipList,
    choices: [Choice; 2],
}

/// A button whose job depends on the moment.
struct Choice {
    button: gtk::Button,
    label: gtk::Label,
    command: Rc<RefCell<Option<Command>>>,
}

struct SlipList {
    widget: gtk::Box,
    listed: RefCell<Vec<(usize, Verdict, String)>>,
    send: Send,
}

impl ReviewPage {
    pub fn new(send: &Send) -> Self {
        let steps = gtk::Box::new(gtk::Orientation::Horizontal, 0);
        let slip = |forward| Command::Coach(Ask::Slip { forward });
        let step_buttons = [
            ("media-skip-backward-symbolic", gettext("Previous Mistake"), slip(false)),
            ("go-previous-symbolic", gettext("Previous Move"), Command::Look(Walk::Back)),
            ("go-next-symbolic", gettext("Next Move"), Command::Look(Walk::Forward)),
            ("media-skip-forward-symbolic", gettext("Next Mistake"), slip(true)),
        ]
        .map(|(icon, name, command)| {
            let button = icon_button(icon, &name);
            on_click(&button, send, move || command.clone());
            steps.append(&button);
            button
        });

        let show = send.clone();
        let graph = Graph::new(move |moves| show(Command::Coach(Ask::ShowAfter(moves))));
        let progress =
            gtk::ProgressBar::builder().css_classes(["osd"]).valign(gtk::Align::End).build();
        progress.set_can_target(false);
        let chart = gtk::Overlay::builder().child(&graph.widget).build();
        chart.add_overlay(&progress);

        let (badge, lines) =
            (badge(), [paragraph(&["heading"]), paragraph(&[]), paragraph(&["note"])]);
        let headline = gtk::Box::new(gtk::Orientation::Horizontal, 6);
        headline.append(&badge);
        headline.append(&lines[0]);
        let card = column(2);
        card.set_height_request(CARD_HEIGHT);
        card.append(&headline);
        lines[1..].iter().for_each(|line| card.append(line));
        let slips = SlipList { widget: column(0), listed: RefCell::default(), send: send.clone() };
        let story = column(18);
        story.append(&card);
        story.append(&slips.widget);
        let scrolled = gtk::ScrolledWindow::builder()
            .child(&gtk::Viewport::builder().child(&story).scroll_to_focus(true).build())
            .hscrollbar_policy(gtk::PolicyType::Never)
            .min_content_height(CARD_HEIGHT)
            .vexpand(true)
            .build();

        let choices = [(); 2].map(|()| Choice::new(send));
        let buttons = gtk::Box::builder().spacing(6).homogeneous(true).build();
        choices.iter().for_each(|choice| buttons.append(&choice.button));
        let widget = column(8);
        widget.append(&chart);
        widget.append(&scrolled);
        widget.append(&buttons);
        Self { widget, steps, step_buttons, graph, progress, badge, lines, slips, choices }
    }

    /// Returns the title.
    pub fn refresh(&self, session: &Session, review: &Review) -> String {
        let game = session.game().position();
        let points = review.judgements.iter().enumerate();
        self.graph.show(Curve {
            points: points
                .map(|(index, judged)| {
                    (chance_for(Side::Black, game, index, judged), judged.verdict)
                })
                .collect(),
            moves: game.moves().len(),
            shown: session.shown_position().moves().len().min(game.moves().len()),
        });
        self.progress.set_visible(review.progress.is_some());
        self.progress.set_fraction(review.progress.unwrap_or_default());

        let Card { title, verdict, headline, text, note } = Card::of(session, review);
        show_verdict(&self.badge, verdict);
        for (label, text) in self.lines.iter().zip([headline, text, note]) {
            label.set_text(&text);
            label.set_visible(!text.is_empty());
        }
        self.slips.refresh(session, review);
        self.enable_steps(session, review);
        self.choices
            .iter()
            .zip(choices(session, review))
            .for_each(|(choice, job)| choice.offer(job));
        self.choices[1].button.set_css_classes(if is_solved(review) {
            &["suggested-action"]
        } else {
            &[]
        });
        title
    }

    fn enable_steps(&self, session: &Session, review: &Review) {
        let (back, forward) = match review.aside() {
            Some(Aside::Proof(proof, step)) => (*step > 0, step + 1 < proof.steps.len()),
            _ => (session.can_walk(Walk::Back), session.can_walk(Walk::Forward)),
        };
        let [first, previous, next, last] = &self.step_buttons;
        for (button, is_enabled) in [(previous, back), (next, forward)] {
            button.set_visible(!session.is_retrying());
            button.set_sensitive(is_enabled);
        }
        for (button, forward) in [(first, false), (last, true)] {
            button.set_visible(review.aside().is_none());
            button.set_sensitive(session.slip(forward).is_some());
        }
    }
}

fn is_solved(review: &Review) -> bool {
    matches!(review.aside(), Some(Aside::Retry(Attempt::Judged(tried))) if !tried.verdict.is_bad())
}

/// The label of each of the two buttons, and its command if it can be pressed.
fn choices(session: &Session, review: &Review) -> [(String, Option<Command>); 2] {
    let ask = |ask, is_enabled: bool| is_enabled.then_some(Command::Coach(ask));
    let back = (gettext("Back to Review"), ask(Ask::BackToReview, true));
    match review.aside() {
        None if review.progress.is_some() => {
            [(gettext("Cancel"), ask(Ask::Close, true)), (gettext("Retry Mistakes"), None)]
        }
        None => [
            (gettext("Show the Win"), ask(Ask::Prove, session.next_proof().is_some())),
            (gettext("Retry Mistakes"), ask(Ask::Retry, !session.own_slips().is_empty())),
        ],
        Some(Aside::Proof(proof, step)) => {
            let goes_on = step + 1 < proof.steps.len();
            [back, (gettext("Next Step"), goes_on.then_some(Command::Look(Walk::Forward)))]
        }
        Some(Aside::Retry(attempt))
            if is_solved(review) || matches!(attempt, Attempt::Revealed) =>
        {
            let is_last = session.own_slips().last()
                == session.reviewed_move().map(|(index, _)| index).as_ref();
            let label = if is_last { gettext("Done") } else { gettext("Next Mistake") };
            [back, (label, ask(Ask::Retry, true))]
        }
        Some(Aside::Retry(_)) => [back, (gettext("Show the Answer"), ask(Ask::Reveal, true))],
    }
}

impl Choice {
    fn new(send: &Send) -> Self {
        let (button, label) = (button(), paragraph(&[]));
        label.set_xalign(0.5);
        label.set_justify(gtk::Justification::Center);
        button.set_child(Some(&label));
        let command = Rc::<RefCell<Option<Command>>>::default();
        let (offered, send) = (command.clone(), send.clone());
        button.connect_clicked(move |_| {
            let command = offered.borrow().clone();
            command.into_iter().for_each(&*send);
        });
        Self { button, label, command }
    }

    fn offer(&self, (label, command): (String, Option<Command>)) {
        self.label.set_text(&label);
        set_name(&self.button, &label);
        self.button.set_sensitive(command.is_some());
        self.command.replace(command);
    }
}

impl SlipList {
    fn refresh(&self, session: &Session, review: &Review) {
        self.widget.set_visible(review.aside().is_none());
        let game = session.game().position();
        let slips: Vec<_> = (review.slips().filter(|_| review.progress.is_none()))
            .map(|index| (index, &review.judgements[index]))
            .map(|(index, judged)| (index, judged.verdict, verdict_on(game, index, judged)))
            .collect();
        if *self.listed.borrow() != slips {
            while let Some(row) = self.widget.first_child() {
                self.widget.remove(&row);
            }
            slips.iter().for_each(|(index, verdict, text)| self.add_row(*index, *verdict, text));
            self.listed.replace(slips);
        }
        let shown = session.reviewed_move().map(|(index, _)| index);
        let rows = std::iter::successors(self.widget.first_child(), WidgetExt::next_sibling);
        for (row, &(index, ..)) in rows.zip(self.listed.borrow().iter()) {
            row.set_css_classes(
                &["flat", "line", "shown"][..2 + usize::from(shown == Some(index))],
            );
        }
    }

    fn add_row(&self, index: usize, verdict: Verdict, text: &str) {
        let (row, sign, name) = (button(), badge(), label(&[]));
        show_verdict(&sign, Some(verdict));
        name.set_text(text);
        let content = gtk::Box::new(gtk::Orientation::Horizontal, 6);
        content.append(&sign);
        content.append(&name);
        row.set_child(Some(&content));
        set_name(&row, text);
        on_click(&row, &self.send, move || Command::Coach(Ask::ShowAfter(index + 1)));
        self.widget.append(&row);
    }
}

/// It repeats the words beside it, so a screen reader passes over it.
fn badge() -> gtk::Label {
    let role = gtk::AccessibleRole::Presentation;
    gtk::Label::builder().valign(gtk::Align::Center).accessible_role(role).build()
}

fn show_verdict(badge: &gtk::Label, verdict: Option<Verdict>) {
    badge.set_visible(verdict.is_some());
    let Some(verdict) = verdict else { return };
    let class = match verdict {
        Verdict::Best | Verdict::Good => "good",
        Verdict::Inaccuracy => "inaccuracy",
        Verdict::Mistake => "mistake",
        Verdict::Blunder => "blunder",
    };
    badge.set_text(verdict.sign());
    badge.set_css_classes(&["verdict", class]);
}
