//! A bad move in the review's list.

use gtk::{prelude::*, subclass::prelude::*};
use wuzi_core::{game::Verdict, session::coaching::InReview};

use super::ask;
use crate::app::platform::screen_reader::set_name;

#[derive(PartialEq)]
pub struct Slip {
    /// Of the move, in the game.
    pub index: usize,
    pub verdict: Verdict,
    pub text: String,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "slip_row.ui")]
    pub struct SlipRow {
        #[template_child]
        pub(super) badge: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) text: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for SlipRow {
        const NAME: &str = "WuziSlipRow";
        type Type = super::SlipRow;
        type ParentType = gtk::Button;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for SlipRow {}
    impl WidgetImpl for SlipRow {}
    impl ButtonImpl for SlipRow {}
}

glib::wrapper! {
    pub struct SlipRow(ObjectSubclass<imp::SlipRow>)
        @extends gtk::Button, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Actionable;
}

impl SlipRow {
    pub fn new(slip: &Slip) -> Self {
        let row: Self = glib::Object::new();
        show_verdict(&row.imp().badge, Some(slip.verdict));
        row.imp().text.set_text(&slip.text);
        set_name(&row, &slip.text);
        let number = slip.index + 1;
        row.connect_clicked(move |row| ask(row, InReview::ShowAfter(number)));
        row
    }
}

pub fn show_verdict(badge: &gtk::Label, verdict: Option<Verdict>) {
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
