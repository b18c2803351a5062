//! One side's stone, player, running score and clock.

use std::{cell::OnceCell, time::Duration};

use gtk::{accessible::Property, prelude::*, subclass::prelude::*};
use wuzi_core::{players::Roster, rules::Side, session::Session};

use super::{avatar, names::player_name, set_class, stone};
use crate::app::platform::language::translate;

/// In a narrower card, a clock and a picture would leave no room for the name.
const ROOMY_WIDTH: i32 = 200;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "player_card.ui")]
    pub struct PlayerCard {
        #[template_child]
        pub(super) stone: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub(super) avatar: TemplateChild<gtk::Image>,
        #[template_child]
        pub(super) name: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) score: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) clock: TemplateChild<gtk::Label>,
        pub(super) side: OnceCell<Side>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PlayerCard {
        const NAME: &str = "WuziPlayerCard";
        type Type = super::PlayerCard;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for PlayerCard {}
    impl WidgetImpl for PlayerCard {}
    impl BoxImpl for PlayerCard {}
}

glib::wrapper! {
    pub struct PlayerCard(ObjectSubclass<imp::PlayerCard>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl PlayerCard {
    pub fn new(side: Side) -> Self {
        let card: Self = glib::Object::new();
        let imp = card.imp();
        imp.side.get_or_init(|| side);
        imp.stone.update_property(&[Property::Label(&translate(&side.name()))]);
        stone::show(&imp.stone, side);
        card
    }

    pub fn refresh(&self, session: &Session, roster: &Roster, width: i32) {
        let (imp, game) = (self.imp(), session.game());
        let side = *imp.side.get().expect("the card is made by PlayerCard::new");
        imp.name.set_text(&translate(&player_name(game, side)));
        set_class(self, "to-move", session.shown_turn() == Some(side));
        let profile = game.seats.player(side).profile().and_then(|id| roster.profile(id));
        // In a tournament opening each swap is asked by the colours that are held so far.
        let has_colour = game.course().has_settled_colours() || game.course().rule().is_for_renju();
        imp.stone.set_visible(has_colour);
        let is_crowded = game.time_control.is_some() && width < ROOMY_WIDTH;
        let player = game.seats.player(side);
        imp.avatar.set_visible((profile.is_some() || player.is_computer()) && !is_crowded);
        imp.avatar.set_pixel_size(if player.is_person() { 16 } else { 30 });
        set_class(self, "colourless", !has_colour);
        match profile {
            Some(profile) => avatar::show(&imp.avatar, &profile.avatar),
            None => avatar::show_face(&imp.avatar, player.level().and_then(|id| id.parse().ok())),
        }
        imp.score.set_visible(game.seats.series.games() > 0);
        imp.score.set_text(&points(game.series().half_points(game.seats.seat(side))));

        let left = game.time_left(side);
        imp.clock.set_visible(left.is_some());
        imp.clock.set_text(&left.map(clock_face).unwrap_or_default());
        set_class(&*imp.clock, "error", game.is_short_of_time(side));
    }
}

fn points(halves: u32) -> String {
    match (halves / 2, halves % 2) {
        (0, 1) => "½".to_owned(),
        (whole, 1) => format!("{whole}½"),
        (whole, _) => whole.to_string(),
    }
}

/// Rounded up, so that 0:00 shows only when the time has really run out.
pub fn clock_face(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_shows_zero_only_when_the_time_is_up() {
        let faces = [0, 1, 59_001, 3_600_000].map(Duration::from_millis).map(clock_face);
        assert_eq!(faces, ["0:00", "0:01", "1:00", "1:00:00"]);
    }
}
