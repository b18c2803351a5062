//! Under the board: what is going on, and the buttons that fit the moment.

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use wuzi_core::{
    engine::Progress,
    game::{Game, Outcome},
    message,
    message::Message,
    rules::{Move, Side},
    session::{Mode, Session},
};

use super::{i18n::translate, player_card::player_name, screen_reader::name_icon_buttons};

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
        pub again_button: TemplateChild<gtk::Button>,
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
    pub fn refresh(&self, session: &Session) {
        let imp = self.imp();
        imp.headline.set_text(&translate(&headline(session)));
        imp.detail.set_text(&translate(&detail(session)));
        imp.detail.set_css_classes(&["dim-label"]);
        imp.spinner.set_spinning(session.awaited().is_some());
        imp.spinner.set_visible(session.awaited().is_some());

        let is_over = session.game().outcome().is_some();
        let is_watch = session.mode().is_watch();
        imp.hint_button.set_visible(!is_over && !is_watch);
        imp.pace_button.set_visible(!is_over && is_watch);
        imp.step_button.set_visible(!is_over && is_watch);
        imp.pause_button.set_visible(session.can_pause() || session.is_paused());
        imp.again_button.set_visible(is_over);

        let (icon, name) = if session.is_paused() {
            ("media-playback-start-symbolic", gettext("Resume"))
        } else {
            ("media-playback-pause-symbolic", gettext("Pause"))
        };
        imp.pause_button.set_icon_name(icon);
        imp.pause_button.set_tooltip_text(Some(&name));
        name_icon_buttons(imp.pause_button.upcast_ref());
    }

    /// Says why a move was not made, until the next change.
    pub fn show_refusal(&self, reason: &Message) {
        self.imp().detail.set_text(&translate(reason));
        self.imp().detail.set_css_classes(&["error", "heading"]);
    }

    pub fn show_progress(&self, progress: Progress) {
        self.imp()
            .detail
            .set_text(&translate(&message!("Search depth {depth}", depth = progress.depth)));
    }
}

pub fn rule_and_size(game: &Game) -> Message {
    let position = game.position();
    message!("{rule}, {size}×{size}", size = position.size())
        .with_message("rule", position.rule().name())
}

/// All that the bar says, in the order in which it happened, for a screen reader.
pub fn in_words(session: &Session) -> String {
    let ended_by_a_move =
        matches!(session.game().outcome(), Some(Outcome::Five { .. } | Outcome::Full));
    let last = last_move(session.game()).filter(|_| ended_by_a_move);
    let sentences = last.into_iter().chain([detail(session), headline(session)]);
    sentences.map(|sentence| translate(&sentence)).collect::<Vec<_>>().join(". ")
}

fn headline(session: &Session) -> Message {
    let Some(side) = session.game().to_move() else {
        return session
            .game()
            .outcome()
            .map_or(Message::verbatim(""), |outcome| verdict(session, outcome));
    };
    let named = |message: Message| message.with_message("player", player_name(session, side));
    match (session.mode(), side) {
        _ if session.is_paused() => message!("Paused"),
        _ if session.level_to_move().is_some() => named(message!("{player} is thinking…")),
        (Mode::Computer { .. }, _) => message!("Your turn"),
        (_, Side::Black) => message!("Black to move"),
        (_, Side::White) => message!("White to move"),
    }
}

fn verdict(session: &Session, outcome: Outcome) -> Message {
    match (session.mode(), outcome.winner()) {
        (Mode::Computer { person, .. }, Some(winner)) if winner == person => message!("You win!"),
        (Mode::Computer { .. }, Some(winner)) => {
            message!("{player} wins").with_message("player", player_name(session, winner))
        }
        _ => outcome.headline(),
    }
}

fn detail(session: &Session) -> Message {
    if let Some(outcome) = session.game().outcome() {
        return outcome.reason();
    }
    if session.is_board_hidden() {
        return message!("The clocks are stopped");
    }
    if let Some(point) = session.hint() {
        return message!("Hint: try {point}", point = point);
    }
    last_move(session.game()).unwrap_or_else(|| session.game().position().rule().summary())
}

fn last_move(game: &Game) -> Option<Message> {
    let (&played, earlier) = game.position().moves().split_last()?;
    Some(match (game.position().mover(earlier.len()), played) {
        (Side::Black, Move::Place(point)) => message!("Black played {point}", point = point),
        (Side::White, Move::Place(point)) => message!("White played {point}", point = point),
        (Side::Black, Move::Pass) => message!("Black passed"),
        (Side::White, Move::Pass) => message!("White passed"),
    })
}
