//! Under the board: what is going on, and the buttons that fit the moment.

mod banner;
mod words;

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use gtk::Orientation::{Horizontal, Vertical};
pub use words::in_words;
use wuzi_core::{
    engine::SearchProgress,
    game::Choice,
    message,
    message::Message,
    players::RatingChange,
    session::{Pausing, Session, Terms},
};

use crate::app::{
    platform::{language::translate, screen_reader::name_icon_buttons},
    widgets::player_card::set_class,
};

const NARROW_WINDOW: i32 = 500;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "status_bar.ui")]
    pub struct StatusBar {
        #[template_child]
        pub headline: TemplateChild<gtk::Label>,
        #[template_child]
        pub detail: TemplateChild<gtk::Label>,
        #[template_child]
        pub spinner: TemplateChild<gtk::Spinner>,
        #[template_child]
        pub hint_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub pace_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub step_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub pause_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub news: TemplateChild<gtk::Box>,
        #[template_child]
        pub endings: TemplateChild<gtk::Box>,
        #[template_child]
        pub again_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub back_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub forward_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub head_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub colours: TemplateChild<gtk::Box>,
        #[template_child]
        pub done_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub study_button: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub rematch_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub choices: TemplateChild<gtk::Box>,
        #[template_child]
        pub add_two_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub draw_answers: TemplateChild<gtk::Box>,
        #[template_child]
        pub set_up_actions: TemplateChild<gtk::Box>,
        pub is_narrow: std::cell::Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for StatusBar {
        const NAME: &str = "WuziStatusBar";
        type Type = super::StatusBar;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for StatusBar {}
    impl WidgetImpl for StatusBar {}
    impl BoxImpl for StatusBar {}
}

glib::wrapper! {
    pub struct StatusBar(ObjectSubclass<imp::StatusBar>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl StatusBar {
    /// `ratings` says what the game that has just ended did to them.
    pub fn refresh(&self, session: &Session, ratings: Option<&[RatingChange]>) {
        let imp = self.imp();
        let ratings = ratings.filter(|_| !session.is_looking_away());
        let ratings = ratings.and_then(|changes| words::ratings(session.game(), changes));
        imp.headline.set_text(&translate(&words::headline(session)));
        let detail = translate(&words::detail(session));
        imp.detail
            .set_text(&ratings.map_or(detail.clone(), |ratings| format!("{detail}\n{ratings}")));
        let is_banner = banner::text(session).is_some();
        set_class(self, "banner", is_banner);
        imp.detail.set_css_classes(if is_banner { &[] } else { &["dim-label"] });
        self.show_choices(session);
        imp.spinner.set_spinning(session.play().awaited().is_some());
        imp.spinner.set_visible(session.play().awaited().is_some());

        let (is_away, is_setting_up) = (session.is_looking_away(), session.setting_up().is_some());
        let at_head = !is_away && !is_setting_up;
        let is_over = session.game().outcome().is_some();
        let is_watching = at_head && !is_over && session.play().permits().pause == Pausing::InView;
        imp.hint_button.set_visible(at_head && !is_over && session.play().permits().hints);
        imp.pace_button.set_visible(is_watching);
        imp.step_button.set_visible(is_watching);
        imp.pause_button
            .set_visible(at_head && (session.play().can_pause() || session.play().is_paused()));
        imp.endings.set_visible(at_head && is_over);
        self.arrange();
        let can_rematch = Terms::rematch(session.game()).is_some();
        imp.again_button.set_visible(!can_rematch);
        imp.rematch_button.set_visible(can_rematch);
        [&imp.back_button, &imp.forward_button, &imp.head_button]
            .iter()
            .for_each(|button| button.set_visible(is_away));
        imp.colours.set_visible(is_setting_up);
        imp.done_button.set_visible(is_setting_up);
        imp.set_up_actions.set_visible(is_setting_up);
        imp.study_button.set_visible(is_away || at_head && !is_over && !is_watching && !is_banner);

        let (icon, name) = if session.play().is_paused() {
            ("media-playback-start-symbolic", gettext("Resume"))
        } else {
            ("media-playback-pause-symbolic", gettext("Pause"))
        };
        imp.pause_button.set_icon_name(icon);
        imp.pause_button.set_tooltip_text(Some(&name));
        name_icon_buttons(imp.pause_button.upcast_ref());
    }

    /// The button that takes the focus when a person has to pick a colour.
    pub fn first_choice(&self) -> Option<gtk::Widget> {
        self.imp().choices.first_child()
    }

    pub fn fit(&self, window_width: i32) {
        self.imp().is_narrow.set(window_width < NARROW_WINDOW);
        self.arrange();
    }

    /// Beside a result, its buttons would leave a narrow bar no room for the words.
    fn arrange(&self) {
        let imp = self.imp();
        let is_stacked = imp.is_narrow.get() && imp.endings.get_visible();
        imp.news.set_orientation(if is_stacked { Vertical } else { Horizontal });
        imp.endings.set_homogeneous(is_stacked);
    }

    fn show_choices(&self, session: &Session) {
        let imp = self.imp();
        imp.choices
            .set_visible(session.play().choosing_seat().is_some() && !session.is_looking_away());
        let step = session.game().step();
        imp.add_two_button
            .set_visible(step.is_some_and(|step| step.choices().contains(&Choice::AddTwo)));
        imp.draw_answers.set_visible(session.play().can_answer_draw());
    }

    /// Says why a move was not made, until the next change.
    pub fn show_refusal(&self, reason: &Message) {
        self.imp().detail.set_text(&translate(reason));
        self.imp().detail.set_css_classes(&["error", "heading"]);
    }

    pub fn show_progress(&self, progress: SearchProgress) {
        self.imp()
            .detail
            .set_text(&translate(&message!("Search depth {depth}", depth = progress.depth)));
    }
}
