//! Under the board: what is going on, and the buttons that fit the moment.

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::{gettext, ngettext};
use wuzi_core::{
    coach::purpose,
    engine::Progress,
    game::{Game, Outcome},
    message,
    message::Message,
    rules::{Move, Position, Side},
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
        pub review_button: TemplateChild<gtk::Button>,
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

        let (is_away, is_setting_up) = (session.is_looking_away(), session.setting_up().is_some());
        let at_head = !is_away && !is_setting_up;
        let is_over = session.game().outcome().is_some();
        let is_watching = at_head && !is_over && session.mode().is_watch();
        imp.hint_button.set_visible(at_head && !is_over && !is_watching);
        imp.pace_button.set_visible(is_watching);
        imp.step_button.set_visible(is_watching);
        imp.pause_button.set_visible(at_head && (session.can_pause() || session.is_paused()));
        imp.review_button.set_visible(at_head && is_over);
        imp.again_button.set_visible(at_head && is_over);
        [&imp.back_button, &imp.forward_button, &imp.head_button]
            .iter()
            .for_each(|button| button.set_visible(is_away));
        imp.colours.set_visible(is_setting_up);
        imp.done_button.set_visible(is_setting_up);
        imp.study_button.set_visible(is_away || at_head && !is_over && !is_watching);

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

pub fn with_move_count(about: &Message, game: &Game) -> String {
    let count = game.position().moves().len();
    ngettext("{game}, {count} move", "{game}, {count} moves", count as u32)
        .replace("{count}", &count.to_string())
        .replace("{game}", &translate(about))
}

/// All that the bar says, in the order in which it happened, for a screen reader.
pub fn in_words(session: &Session) -> String {
    let ended_by_a_move =
        matches!(session.game().outcome(), Some(Outcome::Five { .. } | Outcome::Full));
    let last = last_move(session.shown_position())
        .filter(|_| ended_by_a_move && !session.is_looking_away());
    let sentences = last.into_iter().chain([detail(session), headline(session)]);
    sentences.map(|sentence| translate(&sentence)).collect::<Vec<_>>().join(". ")
}

fn headline(session: &Session) -> Message {
    if session.setting_up().is_some() {
        return message!("Setting up");
    }
    if session.is_looking_away() {
        return message!("Move {number}", number = session.shown_position().moves().len());
    }
    let Some(side) = session.game().to_move() else {
        return session
            .game()
            .outcome()
            .map_or(Message::verbatim(""), |outcome| verdict(session, outcome));
    };
    let named =
        |message: Message| message.with_message("player", player_name(session.game(), side));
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
            message!("{player} wins").with_message("player", player_name(session.game(), winner))
        }
        _ => outcome.headline(),
    }
}

fn detail(session: &Session) -> Message {
    if session.setting_up().is_some() {
        return message!("Add or remove stones");
    }
    if let Some(outcome) = session.game().outcome().filter(|_| !session.is_looking_away()) {
        return outcome.reason();
    }
    if session.is_board_hidden() {
        return message!("The clocks are stopped");
    }
    if let Some(point) = session.hint() {
        return message!("Hint: try {point}. {purpose}", point = point)
            .with_message("purpose", purpose(session.game().position(), point).sentence());
    }
    last_move(session.shown_position())
        .unwrap_or_else(|| session.game().position().rule().summary())
}

fn last_move(position: &Position) -> Option<Message> {
    let (&played, earlier) = position.moves().split_last()?;
    Some(match (position.mover(earlier.len()), played) {
        (Side::Black, Move::Place(point)) => message!("Black played {point}", point = point),
        (Side::White, Move::Place(point)) => message!("White played {point}", point = point),
        (Side::Black, Move::Pass) => message!("Black passed"),
        (Side::White, Move::Pass) => message!("White passed"),
    })
}
