//! The pictures that players choose from, and the faces of the levels.

use gettextrs::gettext;
use gtk::prelude::*;
use wuzi_core::{engine::Level, game::Player, players::Roster};

/// The word in the players' file, which also names the icon and the colour in `players.css`.
pub const IDS: [&str; 8] = ["cat", "rabbit", "bear", "fish", "flower", "leaf", "star", "moon"];

/// In the order of [`IDS`].
pub fn names() -> [String; 8] {
    [
        gettext("Cat"),
        gettext("Rabbit"),
        gettext("Bear"),
        gettext("Fish"),
        gettext("Flower"),
        gettext("Leaf"),
        gettext("Star"),
        gettext("Moon"),
    ]
}

/// A name always goes with it, so a screen reader passes over it.
pub fn new(id: &str, icon_size: i32) -> gtk::Image {
    let image = gtk::Image::builder()
        .pixel_size(icon_size)
        .halign(gtk::Align::Center)
        .valign(gtk::Align::Center)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build();
    show(&image, id);
    image
}

/// An unknown id gives the guest's picture.
pub fn show(image: &gtk::Image, id: &str) {
    if IDS.contains(&id) {
        image.set_icon_name(Some(&format!("wuzi-avatar-{id}-symbolic")));
        image.set_css_classes(&["avatar-badge", id]);
    } else {
        image.set_icon_name(Some("avatar-default-symbolic"));
        image.set_css_classes(&["avatar-badge"]);
    }
}

/// `None` stands for another engine.
pub fn face(level: Option<Level>, size: i32) -> gtk::Image {
    let image = new("", size);
    show_face(&image, level);
    image
}

pub fn show_face(image: &gtk::Image, level: Option<Level>) {
    image.set_icon_name(Some(&format!("wuzi-face-{}", level.map_or("engine", Level::id))));
    image.set_css_classes(&[]);
}

pub fn of(player: &Player, roster: &Roster, side: i32) -> gtk::Image {
    let image = new("", side);
    show_player(&image, player, roster, side);
    image
}

/// A person's picture leaves room for its badge, which the style sheet pads.
pub fn show_player(image: &gtk::Image, player: &Player, roster: &Roster, side: i32) {
    if !player.is_computer() {
        show(image, player.profile().and_then(|id| roster.profile(id)).map_or("", |it| &it.avatar));
    } else {
        show_face(image, player.level().and_then(|id| id.parse().ok()));
    }
    image.set_pixel_size(if player.is_computer() { side } else { side * 2 / 3 });
}

/// For somebody at another computer.
pub fn friend(icon_size: i32) -> gtk::Image {
    let image = new("", icon_size);
    image.set_icon_name(Some("wuzi-friend-symbolic"));
    image
}
