//! The coach's panel, beside or below the board: a live analysis, or the review of the game.
//!
//! A click on its buttons leaves the focus on the board, where the arrow keys walk the game.

mod analysis;
mod chart;
mod line_row;
mod offers;
mod review;
mod slip_row;
mod steering;
mod steps;
mod teaching_card;
mod words;

use std::cell::OnceCell;

use analysis::AnalysisPage;
use gettextrs::gettext;
use gtk::{prelude::*, subclass::prelude::*};
use review::ReviewPage;
use steps::ReviewSteps;
pub use words::numbered_move;
use wuzi_core::session::{
    Command, Session,
    coaching::{Ask, InReview},
};

use crate::app::{
    controller::Controller, platform::screen_reader::name_widgets, settings::Settings,
    widgets::menu,
};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "coach.ui")]
    pub struct CoachPanel {
        #[template_child]
        pub(super) title: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) steps: TemplateChild<ReviewSteps>,
        #[template_child]
        pub(super) steering: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub(super) analysis: TemplateChild<AnalysisPage>,
        #[template_child]
        pub(super) review: TemplateChild<ReviewPage>,
        pub(super) controller: OnceCell<Controller>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CoachPanel {
        const NAME: &str = "WuziCoachPanel";
        type Type = super::CoachPanel;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for CoachPanel {}
    impl WidgetImpl for CoachPanel {}
    impl BoxImpl for CoachPanel {}
}

glib::wrapper! {
    pub struct CoachPanel(ObjectSubclass<imp::CoachPanel>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl CoachPanel {
    pub fn new(controller: &Controller, settings: &Settings) -> Self {
        let panel: Self = glib::Object::new();
        panel.imp().controller.get_or_init(|| controller.clone());
        menu::fill(&panel.imp().steering, &steering::menu(settings, &panel));
        name_widgets(panel.upcast_ref());
        panel
    }

    pub fn is_wanted(session: &Session) -> bool {
        session.can_analyse() && (session.analysing().is_some() || session.review().is_some())
    }

    pub fn refresh(&self, session: &Session) {
        let imp = self.imp();
        self.set_visible(Self::is_wanted(session));
        imp.analysis.set_visible(session.analysing().is_some());
        imp.steering.set_visible(session.analysing().is_some());
        imp.review.set_visible(session.review().is_some());
        imp.steps.set_visible(session.review().is_some_and(|review| review.taught().is_none()));
        if let Some(analysing) = session.analysing() {
            imp.title.set_text(&imp.analysis.refresh(session, analysing));
        } else if let Some(review) = session.review() {
            imp.title.set_text(&imp.review.refresh(session, review));
            imp.steps.refresh(session, review);
        }
    }
}

/// What the review says now, for a screen reader.
pub fn in_words(session: &Session) -> Option<String> {
    Some(words::Card::of(session, session.review()?).spoken())
}

/// The same for the best line of an analysis.
pub fn analysis_in_words(session: &Session) -> Option<String> {
    let best = session.analysing()?.findings.lines.first()?;
    Some(format!("{}\n{}", gettext("Analysis"), line_row::line_in_words(best)))
}

fn ask(from: &impl IsA<gtk::Widget>, request: InReview) {
    send(from, Command::Coach(Ask::InReview(request)));
}

/// Hands a command to the panel that a widget is in, so that no part has to hold on to it.
fn send(from: &impl IsA<gtk::Widget>, command: Command) {
    let panel = from.ancestor(CoachPanel::static_type()).and_downcast::<CoachPanel>();
    if let Some(controller) = panel.as_ref().and_then(|panel| panel.imp().controller.get()) {
        controller.send(command);
    }
}
