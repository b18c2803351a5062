//! One of the review's teachings. It is a title until it is opened.

use std::cell::Cell;

use gtk::{accessible::State, prelude::*, subclass::prelude::*};
use wuzi_core::{
    coach::teaching::Teaching,
    session::coaching::{InReview, sequels},
};

use super::{ask, slip_row::show_verdict, words::Card};
use crate::app::{
    platform::screen_reader::{name_widgets, set_name},
    widgets::{set_class, show_words},
};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "teaching_card.ui")]
    pub struct TeachingCard {
        #[template_child]
        pub(super) header: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) badge: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) title: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) next: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) body: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) story: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) moral: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) lesson: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) puzzles: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) proof: TemplateChild<gtk::Button>,
        /// Among the teachings.
        pub(super) index: Cell<usize>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for TeachingCard {
        const NAME: &str = "WuziTeachingCard";
        type Type = super::TeachingCard;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for TeachingCard {}
    impl WidgetImpl for TeachingCard {}
    impl BoxImpl for TeachingCard {}
}

glib::wrapper! {
    pub struct TeachingCard(ObjectSubclass<imp::TeachingCard>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

#[gtk::template_callbacks]
impl TeachingCard {
    pub fn new(index: usize, teaching: &Teaching) -> Self {
        let card: Self = glib::Object::new();
        let (imp, Card { headline, text, note, verdict, .. }) =
            (card.imp(), Card::of_teaching(teaching));
        imp.index.set(index);
        show_verdict(&imp.badge, verdict);
        imp.title.set_text(&headline);
        show_words(&imp.story, &text);
        imp.moral.set_text(&note);
        imp.proof.set_visible(teaching.has_proof);
        let (lesson, theme) = sequels(teaching.topic);
        for (button, action, id) in
            [(&imp.lesson, "win.lesson", lesson), (&imp.puzzles, "win.puzzles-of", theme.id())]
        {
            button.set_action_target(Some(id.to_variant()));
            button.set_action_name(Some(action));
        }
        name_widgets(card.upcast_ref());
        set_name(&imp.header.get(), &headline);
        for button in [&imp.lesson, &imp.puzzles, &imp.proof] {
            let label = button.child().and_downcast::<gtk::Label>();
            label.inspect(|label| set_name(&button.get(), &label.text()));
        }
        card
    }

    pub fn set_open(&self, is_open: bool) {
        let imp = self.imp();
        set_class(self, "open", is_open);
        imp.header.update_state(&[State::Expanded(Some(is_open))]);
        imp.body.set_visible(is_open);
        imp.next.set_visible(is_open && self.next_sibling().is_some());
    }

    #[template_callback]
    fn open(&self) {
        ask(self, InReview::Teach(self.imp().index.get()));
    }

    #[template_callback]
    fn open_next(&self) {
        ask(self, InReview::Teach(self.imp().index.get() + 1));
    }

    #[template_callback]
    fn prove(&self) {
        ask(self, InReview::Prove);
    }
}
