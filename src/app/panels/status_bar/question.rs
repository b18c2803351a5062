//! The steps of an opening that are answered away from the board: a colour, or a number.

use std::cell::Cell;

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use wuzi_core::{
    game::{Choice, Game, Step},
    rules::Side,
};

use crate::app::dialogs::shortcuts;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "question.ui")]
    pub struct OpeningQuestion {
        #[template_child]
        pub(super) colours: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) black_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) white_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) add_two_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) offer_ten_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) declaration: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) number: TemplateChild<gtk::SpinButton>,
        /// The focus begins on the answer that changes nothing.
        pub(super) keeps_white: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for OpeningQuestion {
        const NAME: &str = "WuziOpeningQuestion";
        type Type = super::OpeningQuestion;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for OpeningQuestion {
        fn constructed(&self) {
            self.parent_constructed();
            // Ahead of the field, which would first put a wrong number right.
            let enter = shortcuts(&[("Return|KP_Enter", "win.declare")]);
            enter.set_propagation_phase(gtk::PropagationPhase::Capture);
            self.number.add_controller(enter);
        }
    }

    impl WidgetImpl for OpeningQuestion {
        fn grab_focus(&self) -> bool {
            match self.declaration.get_visible() {
                true => self.number.grab_focus(),
                false if self.keeps_white.get() => self.white_button.grab_focus(),
                false => self.black_button.grab_focus(),
            }
        }
    }

    impl BoxImpl for OpeningQuestion {}
}

glib::wrapper! {
    pub struct OpeningQuestion(ObjectSubclass<imp::OpeningQuestion>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl OpeningQuestion {
    pub fn refresh(&self, game: &Game) {
        let (imp, step) = (self.imp(), game.step().unwrap_or(Step::Move));
        imp.colours.set_visible(step.admits(Choice::Black));
        imp.add_two_button.set_visible(step.admits(Choice::AddTwo));
        imp.offer_ten_button.set_visible(step.admits(Choice::OfferTen));
        imp.declaration.set_visible(step.admits(Choice::Declare(1)));
        if let Step::Declare { most } = step {
            imp.number.set_range(1.0, most.into());
        }
        let held = game.side_to_act().filter(|_| game.course().rule().is_for_renju());
        imp.keeps_white.set(held == Some(Side::White));
        let [black, white] = match held {
            None => [gettext("Take _Black"), gettext("Take _White")],
            Some(Side::Black) => [gettext("Keep _Black"), gettext("Swap to _White")],
            Some(Side::White) => [gettext("Swap to _Black"), gettext("Keep _White")],
        };
        imp.black_button.set_label(&black);
        imp.white_button.set_label(&white);
    }

    /// One that cannot be declared is put right in the field instead, for the player to confirm.
    pub fn number(&self) -> Option<u8> {
        let (field, typed) = (&self.imp().number, self.imp().number.text().parse::<u8>());
        field.update();
        typed.ok().filter(|&typed| f64::from(typed) == field.value())
    }
}
