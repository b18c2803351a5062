//! One player's page: the rating, the puzzles and the record against each opponent.

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use wuzi_core::{
    message,
    message::{Message, printable},
    players::{Opponent, Record, Results, Roster},
    practice::Progress,
};

use super::plot;
use crate::app::{
    platform::{language::translate, screen_reader::set_name},
    widgets::{avatar, names::friend_name, rows},
};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "portrait.ui")]
    pub struct Portrait {
        #[template_child]
        pub(super) plot_row: TemplateChild<adw::PreferencesRow>,
        #[template_child]
        pub(super) plot: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub(super) doings: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub(super) weak_themes: TemplateChild<adw::ActionRow>,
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
        type ParentType = adw::PreferencesPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Portrait {}
    impl WidgetImpl for Portrait {}
    impl PreferencesPageImpl for Portrait {}
}

glib::wrapper! {
    pub struct Portrait(ObjectSubclass<imp::Portrait>)
        @extends adw::PreferencesPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Portrait {
    /// An id that no profile has stands for the guest.
    pub fn new(
        roster: &Roster,
        id: &str,
        progress: &Progress,
        show_games: impl Fn() + 'static,
    ) -> Self {
        let portrait: Self = glib::Object::new();
        let (imp, profile) = (portrait.imp(), roster.profile(id));
        imp.doings.add(&rows::link(&gettext("Games"), "", show_games));
        avatar::show(&imp.avatar, profile.map_or("", |profile| &profile.avatar));
        portrait.show_standing(roster.results(Some(id)), progress);
        portrait.show_records(roster, roster.results(Some(id)));
        portrait.show_history(roster.results(Some(id)).history());
        portrait.show_weak_themes(progress);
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

    fn show_history(&self, ratings: &[i32]) {
        let imp = self.imp();
        imp.plot_row.set_visible(ratings.len() > 1);
        if let [first, .., last] = ratings {
            let course =
                message!("The rating has gone from {first} to {last}", first = first, last = last);
            set_name(&*imp.plot_row, &translate(&course));
            plot::show(&imp.plot, ratings.to_vec());
        }
    }

    fn show_weak_themes(&self, progress: &Progress) {
        let names: Vec<_> =
            progress.weak_themes().into_iter().map(|theme| translate(&theme.name())).collect();
        self.imp().weak_themes.set_visible(!names.is_empty());
        self.imp().weak_themes.set_subtitle(&glib::markup_escape_text(&names.join(" · ")));
    }

    fn show_records(&self, roster: &Roster, results: &Results) {
        let group = &self.imp().records;
        group.set_visible(results.records().next().is_some());
        for (opponent, Record { wins, losses, draws }) in results.records() {
            let name = match opponent {
                Opponent::Level(level) => translate(&level.name()),
                Opponent::Engine(name) => printable(name),
                Opponent::Friend { name, .. } => translate(&friend_name(name)),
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
            let row = rows::plain(&name, &translate(&record));
            row.add_prefix(&match opponent {
                Opponent::Level(level) => avatar::face(Some(level), 36),
                Opponent::Engine(_) => avatar::face(None, 36),
                Opponent::Friend { .. } => avatar::friend(24),
                Opponent::Person(id) => avatar::new(
                    id.and_then(|id| roster.profile(id)).map_or("", |it| &it.avatar),
                    24,
                ),
            });
            group.add(&row);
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
