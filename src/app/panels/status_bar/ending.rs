//! The ways on from a game that has ended.

use gtk::{prelude::*, subclass::prelude::*};
use wuzi_core::{game::Game, message, players::Roster, session::Terms, tournament::Fixture};

use crate::app::{
    platform::{language::translate, screen_reader::set_name},
    widgets::{avatar, names::rung, set_class},
};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "ending.ui")]
    pub struct Ending {
        #[template_child]
        pub(super) next_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) face: TemplateChild<gtk::Image>,
        #[template_child]
        pub(super) invitation: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) character: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) again_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) rematch_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) tournament_button: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Ending {
        const NAME: &str = "WuziEnding";
        type Type = super::Ending;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Ending {}
    impl WidgetImpl for Ending {}
    impl BoxImpl for Ending {}
}

glib::wrapper! {
    pub struct Ending(ObjectSubclass<imp::Ending>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl Ending {
    pub fn refresh(&self, game: &Game, roster: &Roster) {
        let (imp, is_casual) = (self.imp(), Fixture::of(game).is_none());
        let next = roster.next_opponent(game).filter(|_| is_casual);
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        let climbs = next.is_some() && winner.is_some_and(|it| game.seats.player(it).is_person());
        let can_rematch = Terms::rematch(game).is_some();
        imp.again_button.set_visible(is_casual && !can_rematch);
        imp.rematch_button.set_visible(is_casual && can_rematch);
        imp.tournament_button.set_visible(!is_casual);
        imp.next_button.set_visible(next.is_some());
        set_class(&*imp.next_button, "suggested-action", climbs);
        set_class(&*imp.rematch_button, "suggested-action", !climbs);
        let Some(level) = next else { return };
        let invitation = match climbs {
            true => message!("Next: {level}"),
            false => message!("Easier: {level}"),
        };
        let invitation = translate(&invitation.with_message("level", rung(level)));
        imp.invitation.set_text(&invitation);
        imp.character.set_text(&translate(&level.description()));
        avatar::show_face(&imp.face, Some(level));
        set_name(&*imp.next_button, &invitation);
    }
}
