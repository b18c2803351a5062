//! The review: its graph, the verdict on the shown move, and the list of bad moves.

use std::cell::{Cell, RefCell};

use gettextrs::gettext;
use gtk::{prelude::*, subclass::prelude::*};
use wuzi_core::{
    coach::review::chance_for,
    rules::Side,
    session::{
        Command, Session, Walk,
        coaching::{Aside, Ask, InReview, Retry, Review},
    },
};

use super::{
    chart::{Curve, move_at, show_curve},
    send,
    slip_row::{Slip, SlipRow, show_verdict},
    words::{Card, verdict_on},
};
use crate::app::{platform::screen_reader::set_name, widgets::player_card::set_class};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "review.ui")]
    pub struct ReviewPage {
        #[template_child]
        pub(super) graph: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub(super) progress: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub(super) badge: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) headline: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) text: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) note: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) slip_list: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) first_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) second_button: TemplateChild<gtk::Button>,
        pub(super) moves: Cell<usize>,
        pub(super) slips: RefCell<Vec<Slip>>,
        /// What the two buttons do at this moment.
        pub(super) commands: RefCell<[Option<Command>; 2]>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ReviewPage {
        const NAME: &str = "WuziReviewPage";
        type Type = super::ReviewPage;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ReviewPage {
        fn constructed(&self) {
            self.parent_constructed();
            self.graph.set_cursor_from_name(Some("pointer"));
        }
    }

    impl WidgetImpl for ReviewPage {}
    impl BoxImpl for ReviewPage {}
}

glib::wrapper! {
    pub struct ReviewPage(ObjectSubclass<imp::ReviewPage>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

#[gtk::template_callbacks]
impl ReviewPage {
    /// Returns the title.
    pub fn refresh(&self, session: &Session, review: &Review) -> String {
        let imp = self.imp();
        let Card { title, verdict, headline, text, note } = Card::of(session, review);
        show_verdict(&imp.badge, verdict);
        for (label, text) in [(&imp.headline, headline), (&imp.text, text), (&imp.note, note)] {
            label.set_text(&text);
            label.set_visible(!text.is_empty());
        }
        self.show_graph(session, review);
        self.show_slips(session, review);
        self.show_offers(session, review);
        title
    }

    fn show_graph(&self, session: &Session, review: &Review) {
        let (imp, game) = (self.imp(), session.game().position());
        let points = review.judgements.iter().enumerate();
        let points = points
            .map(|(index, judged)| (chance_for(Side::Black, game, index, judged), judged.verdict));
        let moves = game.moves().len();
        let shown = session.shown_position().moves().len().min(moves);
        show_curve(&imp.graph, Curve { points: points.collect(), moves, shown });
        imp.moves.set(moves);
        imp.progress.set_visible(review.progress.is_some());
        imp.progress.set_fraction(review.progress.unwrap_or_default());
    }

    /// The rows stay while the list is the same, so that one of them can keep the focus.
    fn show_slips(&self, session: &Session, review: &Review) {
        let (imp, game) = (self.imp(), session.game().position());
        imp.slip_list.set_visible(review.aside().is_none());
        let slips: Vec<_> = (review.slips().filter(|_| review.progress.is_none()))
            .map(|index| {
                let judged = &review.judgements[index];
                Slip { index, verdict: judged.verdict, text: verdict_on(game, index, judged) }
            })
            .collect();
        if *imp.slips.borrow() != slips {
            while let Some(row) = imp.slip_list.first_child() {
                imp.slip_list.remove(&row);
            }
            slips.iter().for_each(|slip| imp.slip_list.append(&SlipRow::new(slip)));
        }
        let shown = review.shown_move(session.game()).map(|(index, _)| index);
        let rows = std::iter::successors(imp.slip_list.first_child(), WidgetExt::next_sibling);
        rows.zip(&slips)
            .for_each(|(row, slip)| set_class(&row, "shown", shown == Some(slip.index)));
        imp.slips.replace(slips);
    }

    fn show_offers(&self, session: &Session, review: &Review) {
        let (imp, offers) = (self.imp(), offers(session, review));
        for (button, (text, command)) in [&imp.first_button, &imp.second_button].iter().zip(&offers)
        {
            button.child().and_downcast::<gtk::Label>().inspect(|label| label.set_text(text));
            set_name(&button.get(), text);
            button.set_sensitive(command.is_some());
        }
        // This also drops the wide padding that newer GTKs add, which would wrap the text.
        imp.second_button.set_css_classes(if is_solved(review) {
            &["suggested-action"]
        } else {
            &[]
        });
        imp.commands.replace(offers.map(|(_, command)| command));
    }

    #[template_callback]
    fn take_offer(&self, button: &gtk::Button) {
        let index = usize::from(*button == *self.imp().second_button);
        let command = self.imp().commands.borrow()[index].clone();
        if let Some(command) = command {
            send(self, command);
        }
    }

    #[template_callback]
    fn show_move_at(&self, x: f64) {
        let number = move_at(x, self.imp().graph.width().into(), self.imp().moves.get());
        send(self, Command::Coach(Ask::InReview(InReview::ShowAfter(number))));
    }

    #[template_callback]
    fn follow_drag(&self, across: f64, _down: f64, drag: &gtk::GestureDrag) {
        drag.start_point().inspect(|(x, _)| self.show_move_at(x + across));
    }
}

fn is_solved(review: &Review) -> bool {
    matches!(review.aside(), Some(Aside::Retry(Retry::Judged(tried))) if !tried.verdict.is_bad())
}

/// The label of each of the two buttons, and its command if it can be pressed.
fn offers(session: &Session, review: &Review) -> [(String, Option<Command>); 2] {
    let ask = |ask, is_enabled: bool| is_enabled.then_some(Command::Coach(ask));
    let back = (gettext("Back to Review"), ask(Ask::InReview(InReview::Back), true));
    match review.aside() {
        None if review.progress.is_some() => {
            [(gettext("Cancel"), ask(Ask::Close, true)), (gettext("Retry Mistakes"), None)]
        }
        None => [
            (
                gettext("Show the Win"),
                ask(Ask::InReview(InReview::Prove), review.next_proof(session.game()).is_some()),
            ),
            (
                gettext("Retry Mistakes"),
                ask(Ask::InReview(InReview::Retry), !review.own_slips(session.game()).is_empty()),
            ),
        ],
        Some(Aside::Proof(proof, step)) => {
            let goes_on = step + 1 < proof.steps.len();
            [back, (gettext("Next Step"), goes_on.then_some(Command::Look(Walk::Forward)))]
        }
        Some(Aside::Retry(attempt)) if is_solved(review) || matches!(attempt, Retry::Revealed) => {
            let is_last = review.own_slips(session.game()).last()
                == review.shown_move(session.game()).map(|(index, _)| index).as_ref();
            let label = if is_last { gettext("Done") } else { gettext("Next Mistake") };
            [back, (label, ask(Ask::InReview(InReview::Retry), true))]
        }
        Some(Aside::Retry(_)) => {
            [back, (gettext("Show the Answer"), ask(Ask::InReview(InReview::Reveal), true))]
        }
    }
}
