//! The evaluation bar and the best lines of the shown position.

use gettextrs::gettext;
use gtk::{prelude::*, subclass::prelude::*};
use wuzi_core::{
    message,
    rules::Side,
    session::{
        Session,
        coaching::{Analysing, LINES},
    },
};

use super::{chart::show_bar, line_row::LineRow, words::chance_of};
use crate::app::platform::language::translate;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "analysis.ui")]
    pub struct AnalysisPage {
        #[template_child]
        pub(super) black_chance: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) white_chance: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) bar: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub(super) caption: TemplateChild<gtk::Label>,
        pub(super) rows: [LineRow; LINES],
    }

    #[glib::object_subclass]
    impl ObjectSubclass for AnalysisPage {
        const NAME: &str = "WuziAnalysisPage";
        type Type = super::AnalysisPage;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for AnalysisPage {
        fn constructed(&self) {
            self.parent_constructed();
            show_bar(&self.bar, 0.5);
            self.rows.iter().for_each(|row| self.obj().append(row));
        }
    }

    impl WidgetImpl for AnalysisPage {}
    impl BoxImpl for AnalysisPage {}
}

glib::wrapper! {
    pub struct AnalysisPage(ObjectSubclass<imp::AnalysisPage>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl AnalysisPage {
    /// Returns the title.
    pub fn refresh(&self, session: &Session, analysing: &Analysing) -> String {
        let imp = self.imp();
        let (position, lines) = (session.shown_position(), &analysing.analysis.lines);
        // Until the search has an answer the last one stays, so that the bar does not flicker.
        if let Some(black) = analysing.black_chance() {
            show_bar(&imp.bar, black);
            imp.black_chance.set_text(&chance_of(Side::Black, black));
            imp.white_chance.set_text(&chance_of(Side::White, black));
        }
        imp.caption.set_text(&match position.to_move() {
            Some(Side::Black) => gettext("Best moves for Black, with Black’s chances"),
            Some(Side::White) => gettext("Best moves for White, with White’s chances"),
            None => gettext("The game is over"),
        });
        imp.rows.iter().enumerate().for_each(|(index, row)| row.show_line(lines.get(index)));
        match analysing.analysis.depth {
            depth @ 1.. if session.coach().is_busy() => {
                translate(&message!("Analysis, depth {depth}", depth = depth))
            }
            _ => gettext("Analysis"),
        }
    }
}
