//! One side's stone, name and clock.

use std::time::Duration;

use adw::prelude::*;
use wuzi_core::{
    engine::Level,
    game::Game,
    message,
    message::{Message, printable, shorten},
    rules::Side,
    session::Session,
};

use super::{
    board::{
        paint::{stone, theme},
        report_failure,
    },
    i18n::translate,
};

const STONE_SIDE: i32 = 26;

pub struct PlayerCard {
    side: Side,
    pub widget: gtk::Box,
    name: gtk::Label,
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
        let widget = gtk::Box::builder().spacing(8).css_classes(["player"]).build();
        widget.append(&stone);
        widget.append(&name);
        widget.append(&clock);
        Self { side, widget, name, clock }
    }

    pub fn refresh(&self, session: &Session) {
        let game = session.game();
        self.name.set_text(&translate(&player_name(game, self.side)));
        set_class(&self.widget, "to-move", game.to_move() == Some(self.side));

        let left = game.time_left(self.side);
        self.clock.set_visible(left.is_some());
        self.clock.set_text(&left.map(clock_face).unwrap_or_default());
        set_class(&self.clock, "error", game.is_short_of_time(self.side));
    }
}

fn set_class(widget: &impl IsA<gtk::Widget>, class: &str, on: bool) {
    if on { widget.add_css_class(class) } else { widget.remove_css_class(class) }
}

pub fn player_name(game: &Game, side: Side) -> Message {
    let (player, opponent) = (game.seats.player(side), game.seats.player(side.other()));
    match (&player.name, player.level.as_deref().and_then(|id| id.parse::<Level>().ok())) {
        (Some(name), _) => Message::verbatim(printable(&shorten(name, 40))),
        (None, Some(level)) => level.name(),
        (None, None) if opponent.level.is_some() => message!("You"),
        (None, None) => side.name(),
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
