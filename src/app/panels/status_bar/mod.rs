//! At the top of the sidebar: what is going on, and the buttons that fit the moment.

mod banner;
mod ending;
mod friend;
mod question;
mod words;

use adw::{prelude::*, subclass::prelude::*};
use ending::Ending;
use friend::ConnectionBar;
pub use friend::{is_pressing, tidings};
use gettextrs::gettext;
use question::OpeningQuestion;
pub use words::{in_words, is_guiding, missed};
use wuzi_core::{
    engine::{Level, SearchProgress},
    message,
    message::Message,
    session::{Pausing, Session, Tool},
};

use crate::app::{
    controller::Workspace,
    platform::language::translate,
    widgets::{
        captioned_button::CaptionedButton, children, scroll_into_view, set_class, set_words,
    },
};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "status_bar.ui")]
    pub struct StatusBar {
        #[template_child]
        pub(super) headline: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) detail: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) standing: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) spinner: TemplateChild<gtk::Spinner>,
        #[template_child]
        pub(super) connection: TemplateChild<ConnectionBar>,
        #[template_child]
        pub(super) aids: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) hint_button: TemplateChild<CaptionedButton>,
        #[template_child]
        pub(super) hurry_button: TemplateChild<CaptionedButton>,
        #[template_child]
        pub(super) pass_button: TemplateChild<CaptionedButton>,
        #[template_child]
        pub(super) draw_button: TemplateChild<CaptionedButton>,
        #[template_child]
        pub(super) pace_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub(super) step_button: TemplateChild<CaptionedButton>,
        #[template_child]
        pub(super) pause_button: TemplateChild<CaptionedButton>,
        #[template_child]
        pub(super) walks: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) head_button: TemplateChild<gtk::Widget>,
        #[template_child]
        pub(super) done_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) ending: TemplateChild<Ending>,
        #[template_child]
        pub(super) question: TemplateChild<OpeningQuestion>,
        #[template_child]
        pub(super) answers: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) set_up: TemplateChild<gtk::Box>,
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
    /// `has_move_list` says whether a panel has buttons for walking the game already.
    pub fn refresh(&self, workspace: &Workspace, has_move_list: bool) {
        let (imp, session) = (self.imp(), workspace.session());
        let (game, play) = (session.game(), session.play());
        self.show_words(workspace);
        let is_away = session.is_looking_away() || game.is_study();
        let at_head = !is_away && session.setting_up().is_none();
        imp.question.set_visible(at_head && play.choosing_seat().is_some() && !play.can_answer());
        imp.question.refresh(game);
        imp.answers.set_visible(play.can_answer());
        imp.set_up.set_visible(session.setting_up().is_some());
        imp.walks.set_visible(is_away && !has_move_list && *session.tool() == Tool::Stone);
        imp.head_button.set_visible(!game.is_study());
        imp.done_button.set_visible(*session.tool() != Tool::Stone);
        imp.ending.set_visible(at_head && game.outcome().is_some());
        imp.ending.refresh(game, &workspace.profiles().roster());
        let is_held_up = friend::demand(session).is_some() || play.can_answer();
        imp.aids.set_visible(at_head && game.outcome().is_none() && !is_held_up);
        self.show_aids(session);
    }

    pub fn show_connection(&self, session: &Session, is_relayed: bool) {
        self.imp().connection.refresh(session, is_relayed);
    }

    /// Whether the game cannot go on until one of its buttons is pressed.
    pub fn is_asking(&self) -> bool {
        self.answers().is_some()
    }

    /// Below the board they may not fit under a long question, and matter more than its first line.
    pub fn reveal_answers(&self) {
        self.answers().inspect(|it| scroll_into_view(it));
    }

    fn answers(&self) -> Option<&gtk::Widget> {
        let imp = self.imp();
        let all = [imp.question.upcast_ref(), imp.answers.upcast_ref(), imp.set_up.upcast_ref()];
        all.into_iter().find(|it: &&gtk::Widget| it.get_visible())
    }

    pub fn focus_question(&self) {
        self.imp().question.grab_focus();
    }

    pub fn number_to_declare(&self) -> Option<u8> {
        self.imp().question.number()
    }

    /// Says why a move was not made, until the next change.
    pub fn show_refusal(&self, reason: &Message) {
        // An opening's question must stay in view.
        if self.has_css_class("banner") && !self.imp().detail.has_css_class("error") {
            self.imp().standing.set_text(&self.imp().detail.text());
            self.imp().standing.set_visible(true);
        }
        set_words(&self.imp().detail, &translate(reason));
        self.imp().detail.set_css_classes(&["error", "heading"]);
        self.reveal_answers();
    }

    pub fn show_progress(&self, progress: SearchProgress) {
        let depth = message!("Search depth {depth}", depth = progress.depth);
        self.imp().detail.set_text(&translate(&depth));
    }

    fn show_words(&self, workspace: &Workspace) {
        let (imp, session) = (self.imp(), workspace.session());
        let (is_banner, standing) = (banner::text(session).is_some(), words::standing(workspace));
        imp.headline.set_text(&translate(&words::headline(session)));
        set_words(&imp.detail, &translate(&words::detail(session)));
        imp.detail.set_css_classes(if is_banner { &[] } else { &["dim-label"] });
        imp.standing.set_visible(standing.is_some());
        imp.standing.set_text(&standing.unwrap_or_default());
        set_class(self, "banner", is_banner);
        set_class(self, "over", session.game().outcome().is_some() && !session.is_looking_away());
        imp.spinner.set_spinning(session.play().awaited().is_some());
        imp.spinner.set_visible(session.play().awaited().is_some());
    }

    /// A button that comes into use on some turns stays in view on the others.
    fn show_aids(&self, session: &Session) {
        let (imp, play) = (self.imp(), session.play());
        let is_watching = play.permits().pause == Pausing::InView;
        let mut levels = session.game().seats.players.iter().filter_map(|it| it.level());
        let thinks_long = levels.any(|id| id.parse().is_ok_and(Level::thinks_long));
        imp.hint_button.set_visible(!is_watching && play.permits().help);
        imp.hurry_button.set_visible(thinks_long);
        imp.pass_button.set_visible(!is_watching && session.game().may_pass());
        imp.draw_button.set_visible(!is_watching);
        imp.pace_button.set_visible(is_watching);
        imp.step_button.set_visible(is_watching);
        imp.pause_button.set_visible(play.can_pause() || play.is_paused());
        // With more than three buttons, each needs the room that its words take.
        let buttons = children(&*imp.aids);
        imp.aids
            .set_homogeneous(is_watching || buttons.filter(WidgetExt::get_visible).count() <= 3);
        let (icon, caption) = match play.is_paused() {
            true => ("media-playback-start-symbolic", gettext("Resume")),
            false => ("media-playback-pause-symbolic", gettext("Pause")),
        };
        imp.pause_button.set_icon(icon);
        imp.pause_button.set_caption(caption);
    }
}
