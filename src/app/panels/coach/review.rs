//! The review: its teachings, its graph, the verdict on the shown move, and the list of bad moves.

use std::cell::{Cell, RefCell};

use gtk::{prelude::*, subclass::prelude::*};
use wuzi_core::{
    coach::{review::chance_for, teaching::Teaching},
    rules::Side,
    session::{
        Command, Session,
        coaching::{InReview, Review},
    },
};

use super::{
    ask,
    chart::{Curve, move_at, show_curve},
    offers::{is_solved, offers},
    send,
    slip_row::{Slip, SlipRow, show_verdict},
    teaching_card::TeachingCard,
    words::{Card, verdict_on},
};
use crate::app::{
    platform::screen_reader::set_name,
    widgets::{children, refill, scroll_into_view, set_class, show_words},
};

/// Room for a headline and three lines, so that little shifts from move to move. A retry needs the
/// room for its buttons.
const CARD_HEIGHT: i32 = 84;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "review.ui")]
    pub struct ReviewPage {
        #[template_child]
        pub(super) teaching_list: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) card: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) chart: TemplateChild<gtk::Overlay>,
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
        #[template_child]
        pub(super) third_button: TemplateChild<gtk::Button>,
        pub(super) teachings: RefCell<Vec<Teaching>>,
        /// The open teaching, and whether a proof or a retry is shown.
        pub(super) view: Cell<(Option<usize>, bool)>,
        pub(super) moves: Cell<usize>,
        pub(super) slips: RefCell<Vec<Slip>>,
        /// What the buttons do at this moment.
        pub(super) commands: RefCell<[Option<Command>; 3]>,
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
        imp.card.set_visible(review.taught().is_none());
        imp.card.set_height_request(if review.is_retrying() { -1 } else { CARD_HEIGHT });
        imp.chart.set_visible(review.taught().is_none() && review.aside().is_none());
        show_verdict(&imp.badge, verdict);
        for (label, text) in [(&imp.headline, headline), (&imp.text, text), (&imp.note, note)] {
            show_words(label, &text);
        }
        let open_card = self.show_teachings(review);
        self.show_graph(session, review);
        self.show_slips(session, review);
        self.show_offers(session, review);
        let view = (review.taught(), review.aside().is_some());
        if imp.view.replace(view) != view {
            open_card.or(self.parent()).inspect(scroll_into_view);
        }
        title
    }

    /// Returns the open card. The cards stay while the teachings do, so that one can keep the focus.
    fn show_teachings(&self, review: &Review) -> Option<gtk::Widget> {
        let list = &*self.imp().teaching_list;
        if *self.imp().teachings.borrow() != review.teachings {
            self.imp().teachings.replace(review.teachings.clone());
            let teachings = review.teachings.iter().enumerate();
            refill(list, teachings.map(|(index, teaching)| TeachingCard::new(index, teaching)));
        }
        list.set_visible(review.taught().is_some());
        for (index, card) in children(list).enumerate() {
            card.downcast_ref::<TeachingCard>()?.set_open(review.taught() == Some(index));
        }
        children(list).nth(review.taught()?)
    }

    fn show_graph(&self, session: &Session, review: &Review) {
        let (imp, game) = (self.imp(), session.game().position());
        let points = review.judgements.iter().enumerate();
        let points = points.map(|(index, judged)| {
            (chance_for(Side::Black, game, index, judged), judged.gravest_verdict())
        });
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
        imp.slip_list.set_visible(review.aside().is_none() && review.taught().is_none());
        let slips: Vec<_> = (review.slips().filter(|_| review.progress.is_none()))
            .map(|index| {
                let judged = &review.judgements[index];
                Slip {
                    index,
                    verdict: judged.gravest_verdict(),
                    text: verdict_on(game, index, judged),
                }
            })
            .collect();
        if *imp.slips.borrow() != slips {
            refill(&imp.slip_list, slips.iter().map(SlipRow::new));
        }
        let shown = review.shown_move(session.game()).map(|(index, _)| index);
        children(&*imp.slip_list)
            .zip(&slips)
            .for_each(|(row, slip)| set_class(&row, "shown", shown == Some(slip.index)));
        imp.slips.replace(slips);
    }

    fn show_offers(&self, session: &Session, review: &Review) {
        let (imp, offers) = (self.imp(), offers(session, review));
        for (button, (text, command)) in self.buttons().into_iter().zip(&offers) {
            button.set_visible(!text.is_empty());
            button.child().and_downcast::<gtk::Label>().inspect(|label| label.set_text(text));
            set_name(button, text);
            button.set_sensitive(command.is_some());
        }
        set_class(&*imp.second_button, "suggested-action", is_solved(review));
        imp.commands.replace(offers.map(|(_, command)| command));
    }

    fn buttons(&self) -> [&gtk::Button; 3] {
        let imp = self.imp();
        [&imp.first_button, &imp.second_button, &imp.third_button]
    }

    #[template_callback]
    fn take_offer(&self, button: &gtk::Button) {
        let index = self.buttons().iter().position(|&each| each == button);
        if let Some(command) = index.and_then(|index| self.imp().commands.borrow()[index].clone()) {
            send(self, command);
        }
    }

    #[template_callback]
    fn show_move_at(&self, x: f64) {
        let number = move_at(x, self.imp().graph.width().into(), self.imp().moves.get());
        ask(self, InReview::ShowAfter(number));
    }

    #[template_callback]
    fn follow_drag(&self, across: f64, _down: f64, drag: &gtk::GestureDrag) {
        drag.start_point().inspect(|(x, _)| self.show_move_at(x + across));
    }
}
