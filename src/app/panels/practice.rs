//! The words and buttons that go with the board of a puzzle or a lesson.

use gtk::{prelude::*, subclass::prelude::*};
use wuzi_core::{
    message::Message,
    practice::{Attempt, Miss, Phase},
    rules::Side,
};

use crate::app::{
    platform::language::translate,
    widgets::{names::signed, stone},
};

/// What puzzles and lessons each add to the attempt's own words.
pub struct Notes {
    pub lines: Vec<Message>,
    /// Whether they are what the player should read first.
    pub is_main: bool,
    /// The change in the player's rating.
    pub gain: i64,
    pub next_label: String,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "practice.ui")]
    pub struct PracticePanel {
        #[template_child]
        pub(super) scrolled: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub(super) sign: TemplateChild<gtk::Stack>,
        #[template_child]
        pub(super) black_stone: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub(super) white_stone: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub(super) spinner: TemplateChild<gtk::Spinner>,
        #[template_child]
        pub(super) headline: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) gain: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) remarks: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) notes: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) walk: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) hint: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) reveal: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) retry: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) next: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PracticePanel {
        const NAME: &str = "WuziPracticePanel";
        type Type = super::PracticePanel;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for PracticePanel {}
    impl WidgetImpl for PracticePanel {}
    impl BoxImpl for PracticePanel {}
}

glib::wrapper! {
    pub struct PracticePanel(ObjectSubclass<imp::PracticePanel>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl PracticePanel {
    pub fn new() -> Self {
        let panel: Self = glib::Object::new();
        stone::show(&panel.imp().black_stone, Side::Black);
        stone::show(&panel.imp().white_stone, Side::White);
        panel
    }

    pub fn refresh(&self, attempt: &Attempt, notes: &Notes) {
        let (imp, phase) = (self.imp(), attempt.phase());
        imp.sign.set_visible_child_name(match phase {
            Phase::Asking if attempt.player() == Side::Black => "black",
            Phase::Asking => "white",
            Phase::Checking => "checking",
            Phase::Replying | Phase::Solved => "right",
            Phase::Refuted(Miss::Unproved) | Phase::Revealed => "neutral",
            Phase::Refuted(_) => "wrong",
        });
        imp.spinner.set_spinning(phase == Phase::Checking);
        imp.headline.set_text(&translate(&attempt.headline()));
        imp.gain.set_visible(notes.gain != 0);
        imp.gain.set_text(&signed(notes.gain));
        imp.gain.set_css_classes(&["gain", if notes.gain > 0 { "success" } else { "error" }]);
        set_lines(&imp.remarks, &attempt.remarks());
        set_lines(&imp.notes, &notes.lines);
        imp.notes.set_css_classes(if notes.is_main { &["body"] } else { &["body", "dim-label"] });
        imp.scrolled.vadjustment().set_value(0.0);

        imp.walk.set_visible(attempt.can_walk());
        imp.hint.set_visible(!attempt.can_walk());
        imp.reveal.set_visible(!attempt.is_over());
        imp.retry.set_visible(matches!(phase, Phase::Refuted(_)));
        imp.next.set_visible(attempt.is_over());
        imp.next.set_label(&notes.next_label);
    }

    /// It stays until the next refresh.
    pub fn show_refusal(&self, reason: &Message) {
        set_lines(&self.imp().remarks, std::slice::from_ref(reason));
    }

    /// The button that goes on from here, unless a move does.
    pub fn way_on(&self) -> Option<&gtk::Button> {
        [&*self.imp().retry, &*self.imp().next].into_iter().find(|button| button.get_visible())
    }

    /// All that it says, for a screen reader.
    pub fn in_words(&self) -> String {
        let imp = self.imp();
        [&imp.headline, &imp.remarks, &imp.notes].map(|label| label.text()).join("\n")
    }
}

fn set_lines(label: &gtk::Label, lines: &[Message]) {
    label.set_text(&lines.iter().map(translate).collect::<Vec<_>>().join("\n"));
    label.set_visible(!lines.is_empty());
}
