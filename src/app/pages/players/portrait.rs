//! One player's page: the rating, the puzzles and the record against each opponent.

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use wuzi_core::{
    message,
    message::{Message, printable},
    players::{Opponent, Record, Results, Roster},
    practice::Progress,
};

use crate::app::{
    platform::{language::translate, screen_reader::name_icon_buttons},
    widgets::{avatar, rows},
};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "portrait.ui")]
    pub struct Portrait {
        #[template_child]
        pub(super) name: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub(super) edit: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) delete: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) avatar: TemplateChild<gtk::Image>,
        #[template_child]
        pub(super) rating: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub(super) puzzles: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub(super) records: TemplateChild<adw::PreferencesGroup>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Portrait {
        const NAME: &str = "WuziPortrait";
        type Type = super::Portrait;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Portrait {}
    impl WidgetImpl for Portrait {}
    impl BoxImpl for Portrait {}
}

glib::wrapper! {
    pub struct Portrait(ObjectSubclass<imp::Portrait>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl Portrait {
    /// An id that no profile has stands for the guest.
    pub fn new(roster: &Roster, id: &str, progress: &Progress) -> Self {
        let portrait: Self = glib::Object::new();
        let (imp, profile) = (portrait.imp(), roster.profile(id));
        imp.name.set_title(profile.map_or(&gettext("Guest"), |profile| profile.name()));
        imp.edit.set_visible(profile.is_some());
        imp.delete.set_visible(profile.is_some());
        avatar::show(&imp.avatar, profile.map_or("", |profile| &profile.avatar));
        portrait.show_standing(roster.results(Some(id)), progress);
        portrait.show_records(roster, roster.results(Some(id)));
        name_icon_buttons(portrait.upcast_ref());
        portrait
    }

    fn show_standing(&self, results: &Results, progress: &Progress) {
        let meaning = match results.rated_games {
            0 => message!("A game is rated if it is played with no undo, hint or threat marks"),
            _ => message!("About as strong as {level}")
                .with_message("level", results.rating.nearest_level().name()),
        };
        let puzzles = message!(
            "Rating {rating} · Solved {count}",
            rating = progress.rating,
            count = progress.solved_count()
        );
        let imp = self.imp();
        imp.rating.set_title(&translate(&rating(results)));
        imp.rating.set_subtitle(&translate(&meaning));
        imp.puzzles.set_subtitle(&translate(&puzzles));
    }

    fn show_records(&self, roster: &Roster, results: &Results) {
        let group = &self.imp().records;
        group.set_visible(results.records().next().is_some());
        for (opponent, Record { wins, losses, draws }) in results.records() {
            let name = match opponent {
                Opponent::Level(level) => translate(&level.name()),
                Opponent::Engine(name) => printable(name),
                Opponent::Person(id) => {
                    id.and_then(|id| roster.name_of(id)).map_or(gettext("Guest"), str::to_owned)
                }
            };
            let record = message!(
                "Won {wins} · Lost {losses} · Drawn {draws}",
                wins = wins,
                losses = losses,
                draws = draws
            );
            group.add(&rows::plain(&name, &translate(&record)));
        }
    }
}

pub fn rating(results: &Results) -> Message {
    match results.rating {
        _ if results.rated_games == 0 => return message!("No rated games yet"),
        rating if rating.is_provisional() => message!("Rating {rating}, provisional"),
        _ => message!("Rating {rating}"),
    }
    .with("rating", results.rating.points())
}
