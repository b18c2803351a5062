//! One side's stone, player, running score and clock.

use std::time::Duration;

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{players::Roster, rules::Side, session::Session};

use super::{avatar, names::player_name};
use crate::app::{
    board::{
        paint::{stone, theme},
        report_failure,
    },
    platform::language::translate,
};

const STONE_SIDE: i32 = 26;
/// In a narrower card, a clock and a picture would leave no room for the name.
const ROOMY_WIDTH: i32 = 200;

pub struct PlayerCard {
    side: Side,
    pub widget: gtk::Box,
    stone: gtk::DrawingArea,
    avatar: gtk::Image,
    name: gtk::Label,
    score: gtk::Label,
    clock: gtk::Label,
}

impl PlayerCard {
    pub fn new(side: Side) -> Self {
        let stone = gtk::DrawingArea::builder()
            .content_width(STONE_SIDE)
            .content_height(STONE_SIDE)
            .valign(gtk::Align::Center)
            .css_classes(["stone"])
            .accessible_role(gtk::AccessibleRole::Img)
            .build();
        stone.update_property(&[gtk::accessible::Property::Label(&translate(&side.name()))]);
        stone.set_draw_func(move |_, cr, _, _| {
            let middle = f64::from(STONE_SIDE) / 2.0;
            report_failure(stone::paint(cr, (middle, middle), middle - 1.0, side, &theme::WOOD));
        });
        let name = gtk::Label::builder()
            .xalign(0.0)
            .hexpand(true)
            .ellipsize(gtk::pango::EllipsizeMode::End)
            .build();
        let clock = gtk::Label::builder().css_classes(["numeric", "clock"]).build();
        let avatar = avatar::new("", 14);
        let score = gtk::Label::builder()
            .css_classes(["numeric", "score"])
            .valign(gtk::Align::Center)
            .tooltip_text(gettext("Score in this run of games"))
            .build();
        let widget = gtk::Box::builder().spacing(6).css_classes(["player"]).build();
        widget.append(&stone);
        widget.append(&avatar);
        widget.append(&name);
        widget.append(&score);
        widget.append(&clock);
        Self { side, widget, stone, avatar, name, score, clock }
    }

    pub fn refresh(&self, session: &Session, roster: &Roster) {
        let game = session.game();
        self.name.set_text(&translate(&player_name(game, self.side)));
        set_class(&self.widget, "to-move", game.side_to_act() == Some(self.side));
        let profile =
            game.seats.player(self.side).profile.as_ref().and_then(|id| roster.profile(id));
        self.stone.set_visible(game.has_settled_colours());
        let is_crowded = game.time_control.is_some() && self.widget.width() < ROOMY_WIDTH;
        self.avatar.set_visible(profile.is_some() && !is_crowded);
        set_class(&self.widget, "colourless", !game.has_settled_colours());
        avatar::show(&self.avatar, profile.map_or("", |profile| &profile.avatar));
        self.score.set_visible(game.seats.series.games() > 0);
        self.score.set_text(&points(game.series().half_points(game.seats.seat(self.side))));

        let left = game.time_left(self.side);
        self.clock.set_visible(left.is_some());
        self.clock.set_text(&left.map(clock_face).unwrap_or_default());
        set_class(&self.clock, "error", game.is_short_of_time(self.side));
    }
}

pub fn set_class(widget: &impl IsA<gtk::Widget>, class: &str, on: bool) {
    if on { widget.add_css_class(class) } else { widget.remove_css_class(class) }
}

fn points(halves: u32) -> String {
    match (halves / 2, halves % 2) {
        (0, 1) => "½".to_owned(),
        (whole, 1) => format!("{whole}½"),
        (whole, _) => whole.to_string(),
    }
}

/// Rounded up, so that 0:00 shows only when the time has really run out.
fn clock_face(left: Duration) -> String {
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
