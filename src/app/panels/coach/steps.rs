//! The buttons that walk a game under review, by moves or by mistakes.

use gtk::{prelude::*, subclass::prelude::*};
use wuzi_core::session::{
    Command, Session, Walk,
    coaching::{Aside, InReview, Review},
};

use super::{ask, send};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "steps.ui")]
    pub struct ReviewSteps {
        #[template_child]
        pub(super) previous_slip: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) previous_move: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) next_move: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) next_slip: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ReviewSteps {
        const NAME: &str = "WuziReviewSteps";
        type Type = super::ReviewSteps;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ReviewSteps {}
    impl WidgetImpl for ReviewSteps {}
    impl BoxImpl for ReviewSteps {}
}

glib::wrapper! {
    pub struct ReviewSteps(ObjectSubclass<imp::ReviewSteps>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

#[gtk::template_callbacks]
impl ReviewSteps {
    pub fn refresh(&self, session: &Session, review: &Review) {
        let (back, forward) = match review.aside() {
            Some(Aside::Proof(proof, step)) => (*step > 0, step + 1 < proof.steps.len()),
            _ => (session.can_walk(Walk::Back), session.can_walk(Walk::Forward)),
        };
        let imp = self.imp();
        for (button, is_enabled) in [(&imp.previous_move, back), (&imp.next_move, forward)] {
            button.set_visible(!review.is_retrying());
            button.set_sensitive(is_enabled);
        }
        for (button, forward) in [(&imp.previous_slip, false), (&imp.next_slip, true)] {
            button.set_visible(review.aside().is_none());
            button.set_sensitive(review.slip(session.game(), forward).is_some());
        }
    }

    #[template_callback]
    fn show_previous_slip(&self) {
        ask(self, InReview::Slip { forward: false });
    }

    #[template_callback]
    fn show_previous_move(&self) {
        send(self, Command::Look(Walk::Back));
    }

    #[template_callback]
    fn show_next_move(&self) {
        send(self, Command::Look(Walk::Forward));
    }

    #[template_callback]
    fn show_next_slip(&self) {
        ask(self, InReview::Slip { forward: true });
    }
}
