//! The words and buttons that go with the board of a puzzle or a lesson.

use std::time::Duration;

use gettextrs::gettext;
use gtk::{prelude::*, subclass::prelude::*};
use wuzi_core::{
    message,
    message::Message,
    practice::{Drill, DrillCommand, Phase, puzzles::Theme},
    rules::Side,
};

use crate::app::{
    platform::language::translate,
    widgets::{names::signed, player_card::clock_face, show_words, stone},
};

/// What puzzles and lessons each add to the attempt's own words.
#[derive(Default)]
pub struct Notes {
    pub lines: Vec<Message>,
    /// Whether they are what the player should read first.
    pub is_main: bool,
    /// The change in the player's rating.
    pub gain: i64,
    pub next_label: String,
    pub sequel: Option<Sequel>,
    /// The seconds left and the score, in a run against the clock, which has no help.
    pub race: Option<(u32, u32)>,
}

/// Where an exercise that is over can lead, beside the next one.
#[derive(Clone, Copy)]
pub enum Sequel {
    Analysis,
    Puzzles(Theme),
}

const LAST_SECONDS: u32 = 20;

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
        #[template_child]
        pub(super) sequel: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) race: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) clock: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) score: TemplateChild<gtk::Label>,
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

    pub fn refresh(&self, drill: &impl Drill, notes: &Notes) {
        let (imp, attempt) = (self.imp(), drill.attempt());
        let (phase, has_help) = (attempt.phase(), notes.race.is_none());
        imp.sign.set_visible_child_name(match phase {
            _ if drill.is_over() && !has_help => "time",
            Phase::Asking if attempt.player() == Side::Black => "black",
            Phase::Asking => "white",
            Phase::Checking => "checking",
            Phase::Replying | Phase::Solved => "right",
            Phase::Refuted(miss) if miss.counts() => "wrong",
            Phase::Refuted(_) | Phase::Revealed => "neutral",
        });
        imp.spinner.set_spinning(phase == Phase::Checking);
        imp.headline.set_text(&translate(&drill.headline()));
        imp.gain.set_visible(notes.gain != 0);
        imp.gain.set_text(&signed(notes.gain));
        imp.gain.set_css_classes(&["gain", if notes.gain > 0 { "success" } else { "error" }]);
        set_lines(&imp.remarks, &drill.remarks());
        set_lines(&imp.notes, &notes.lines);
        imp.notes.set_css_classes(if notes.is_main { &["body"] } else { &["body", "dim-label"] });
        imp.scrolled.vadjustment().set_value(0.0);

        self.show_race(notes.race);

        let sequel = notes.sequel.filter(|_| drill.is_over());
        imp.walk.set_visible(has_help && attempt.can_walk());
        imp.hint.set_visible(has_help && !attempt.can_walk());
        imp.reveal.set_visible(has_help && !drill.is_over());
        imp.retry.set_visible(drill.allows(&DrillCommand::Retry));
        imp.sequel.set_visible(sequel.is_some());
        imp.sequel.set_label(&match sequel {
            Some(Sequel::Puzzles(_)) => gettext("Puzzles"),
            _ => gettext("Analyse"),
        });
        imp.next.set_visible(drill.is_over());
        imp.next.set_label(&notes.next_label);
        // Three buttons have to fit in any language.
        for button in [&imp.reveal, &imp.retry, &imp.sequel, &imp.next] {
            if let Some(label) = button.child().and_downcast::<gtk::Label>() {
                label.set_wrap(true);
                label.set_justify(gtk::Justification::Center);
            }
        }
    }

    pub fn show_race(&self, race: Option<(u32, u32)>) {
        let (imp, (seconds, score)) = (self.imp(), race.unwrap_or_default());
        imp.race.set_visible(race.is_some());
        imp.clock.set_text(&clock_face(Duration::from_secs(seconds.into())));
        imp.clock.set_css_classes(if seconds <= LAST_SECONDS { &["error"] } else { &[] });
        imp.score.set_text(&translate(&message!("Score: {count}", count = score)));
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
    pub fn in_words(&self) -> Vec<String> {
        let imp = self.imp();
        let texts = [&imp.headline, &imp.remarks, &imp.notes].map(|label| label.text());
        texts.iter().flat_map(|text| text.lines().map(str::to_owned)).collect()
    }
}

fn set_lines(label: &gtk::Label, lines: &[Message]) {
    show_words(label, &lines.iter().map(translate).collect::<Vec<_>>().join("\n"));
}
