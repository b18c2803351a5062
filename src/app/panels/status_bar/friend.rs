//! How things stand with a friend at another computer: the connection, and what either has asked.

use gettextrs::gettext;
use gtk::{prelude::*, subclass::prelude::*};
use wuzi_core::{
    message,
    message::Message,
    online::{Contact, Matter},
    session::Session,
};

use super::words;
use crate::app::{platform::language::translate, widgets::names::friend_in};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "friend.ui")]
    pub struct ConnectionBar {
        #[template_child]
        pub(super) lamp: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) words: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) connect_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) claim_button: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ConnectionBar {
        const NAME: &str = "WuziConnectionBar";
        type Type = super::ConnectionBar;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ConnectionBar {}
    impl WidgetImpl for ConnectionBar {}
    impl BoxImpl for ConnectionBar {}
}

glib::wrapper! {
    pub struct ConnectionBar(ObjectSubclass<imp::ConnectionBar>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl ConnectionBar {
    pub fn refresh(&self, session: &Session, is_relayed: bool) {
        let (imp, footing) = (self.imp(), session.play().footing());
        self.set_visible(footing.is_some());
        let Some(footing) = footing else { return };
        imp.words.set_text(&match trouble(session) {
            Some(words) => translate(&words),
            None if is_relayed => gettext("Connected through a relay"),
            None => gettext("Connected"),
        });
        let colour = match footing.contact {
            Contact::InTouch => "success",
            Contact::Calling | Contact::Lost => "warning",
            Contact::Dropped(_) => "error",
            Contact::Off => "dim-label",
        };
        imp.lamp.set_css_classes(&["lamp", colour]);
        // A hidden board has the same button.
        imp.connect_button
            .set_visible(session.play().can_resume() && !session.play().is_board_hidden());
        let label = if session.play().is_paused() { gettext("Resume") } else { gettext("Connect") };
        imp.connect_button.set_label(&label);
        imp.claim_button.set_visible(footing.can_claim);
    }
}

/// `None` while the friend is in touch.
pub fn trouble(session: &Session) -> Option<Message> {
    let (game, footing) = (session.game(), session.play().footing()?);
    let words = match &footing.contact {
        _ if footing.is_disputed => {
            message!("{player} has a different result, from while you were not connected")
        }
        Contact::InTouch => return None,
        Contact::Off => message!("Not connected"),
        Contact::Calling => message!("Connecting…"),
        Contact::Dropped(reason) => reason.clone(),
        Contact::Lost if game.outcome().is_some() => message!("{player} has left"),
        Contact::Lost if footing.can_claim => message!("{player} has been away for a long time"),
        Contact::Lost if game.time_control.is_some() => {
            message!("{player} is away. Unless they return soon, you can claim the win.")
        }
        Contact::Lost => message!("{player} is away. The game goes on when you are both back."),
    };
    Some(words.with_message("player", friend_in(game)))
}

/// The headline and the detail of a question, or of a game that waits for the friend.
pub fn demand(session: &Session) -> Option<[Message; 2]> {
    let play = session.play();
    let words = match (play.friends_question(), play.link()?.is_online()) {
        (Some(Matter::TakeBack(_)), _) => [
            message!("{player} asks to undo"),
            message!("If you accept, the game goes back to before their last move"),
        ],
        (Some(_), _) => [
            message!("{player} offers a draw"),
            message!("If you accept, the game ends and nobody wins"),
        ],
        (None, true) if play.is_paused() => {
            [message!("Waiting…"), message!("{player} must continue this game too")]
        }
        (None, false) if play.is_paused() => {
            [message!("Paused"), message!("The game goes on when you both resume it")]
        }
        _ => return None,
    };
    Some(words.map(|it| it.with_message("player", friend_in(session.game()))))
}

/// What has become of a wish.
pub fn news(session: &Session) -> Option<Message> {
    let footing = session.play().footing()?;
    let words = match (footing.question, footing.proposal) {
        _ if footing.is_resigning => message!("Your resignation is on its way"),
        (Some(Matter::Rematch), _) => message!("{player} would like a rematch"),
        (_, Some((Matter::Rematch, _))) => message!("You have asked for a rematch"),
        (_, Some((Matter::Draw, false))) => message!("You have offered a draw"),
        (_, Some((Matter::Draw, true))) => message!("{player} declines the draw"),
        (_, Some((Matter::TakeBack(_), false))) => message!("You have asked to undo"),
        (_, Some((Matter::TakeBack(_), true))) => message!("{player} wants the move to stand"),
        (_, None) => return None,
    };
    Some(words.with_message("player", friend_in(session.game())))
}

/// Whether the bar has more to say than whose turn it is.
pub fn is_pressing(session: &Session) -> bool {
    session.game().outcome().is_some() || trouble(session).or(news(session)).is_some()
}

/// What must not pass unseen while the bar is out of view, since the game does not wait.
pub fn tidings(session: &Session) -> Option<Message> {
    // It would still be on view when the call has been answered.
    let is_calling = session.play().footing()?.contact == Contact::Calling;
    let is_due = session.play().person_to_move().is_some() || session.game().outcome().is_some();
    let question = demand(session).map(|[headline, _]| headline);
    question
        .or(news(session))
        .or(trouble(session).filter(|_| !is_calling))
        .or_else(|| is_due.then(|| words::headline(session)))
}
