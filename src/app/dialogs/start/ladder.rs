//! The opponents in the start dialog: a face for each level, with a tick on those that were beaten.

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{engine::Level, message, players::Roster};

use super::form::computers;
use crate::app::{
    platform::{language::translate, screen_reader::set_name},
    settings::{AUTO, Settings},
    widgets::{
        avatar,
        names::rung,
        rows::{self, Alternative},
    },
};

const PER_ROW: i32 = 6;
const FACE_SIDE: i32 = 40;

pub fn new(draft: &Settings, roster: &Roster) -> gtk::Box {
    let grid = gtk::Grid::builder().column_homogeneous(true).build();
    for (index, opponent) in (0..).zip(opponents(draft)) {
        grid.attach(&tile(draft, roster, opponent), index % PER_ROW, index / PER_ROW, 1, 1);
    }
    let ladder = gtk::Box::builder().orientation(gtk::Orientation::Vertical);
    let ladder = ladder.css_classes(["card", "ladder"]).build();
    ladder.append(&grid);
    type Part = fn(Alternative) -> String;
    let lines: [(_, Part); 2] = [("heading", |it| it.name), ("dim-label", |it| it.description)];
    for (class, part) in lines {
        let label = gtk::Label::builder().css_classes([class]).justify(gtk::Justification::Center);
        let label = label.wrap(true).wrap_mode(gtk::pango::WrapMode::WordChar).build();
        rows::follow(draft, &label, move |draft, label| label.set_text(&part(chosen(draft))));
        ladder.append(&label);
    }
    rows::show_when(draft, "mode", &["computer"], &ladder);
    ladder
}

/// A setting that names nobody stands for Auto.
pub fn chosen(draft: &Settings) -> Alternative {
    opponents(draft).find(|it| it.id == draft.string("level")).unwrap_or_else(auto)
}

fn auto() -> Alternative {
    Alternative {
        description: gettext("Picks the level that you beat about half the time"),
        ..Alternative::new(AUTO, gettext("Auto"))
    }
}

fn opponents(draft: &Settings) -> impl Iterator<Item = Alternative> + use<> {
    let mut all = computers(draft);
    for (opponent, level) in all.iter_mut().zip(Level::ALL) {
        opponent.name = translate(&rung(level));
    }
    all.insert(Level::ALL.len(), auto());
    all.into_iter()
}

fn tile(draft: &Settings, roster: &Roster, opponent: Alternative) -> gtk::ToggleButton {
    let level = opponent.id.parse::<Level>().ok();
    let face = avatar::face(level, FACE_SIDE);
    if opponent.id == AUTO {
        face.set_icon_name(Some("wuzi-face-auto"));
    }
    let tick = gtk::Image::builder().icon_name("object-select-symbolic").pixel_size(12);
    let tick = tick.halign(gtk::Align::End).valign(gtk::Align::End).css_classes(["beaten"]).build();
    let picture = gtk::Overlay::builder().child(&face).halign(gtk::Align::Center).build();
    picture.add_overlay(&tick);
    let number = level.map_or(opponent.name.clone(), |level| level.number().to_string());
    let tile = rows::tile(&picture, "", "draft.level", &opponent.id);
    if let Some(caption) = picture.next_sibling().and_downcast::<gtk::Label>() {
        caption.set_text(&number);
        caption.set_wrap(false);
        caption.set_ellipsize(gtk::pango::EllipsizeMode::End);
    }
    tile.update_property(&[gtk::accessible::Property::Description(&opponent.description)]);
    let roster = roster.clone();
    rows::follow(draft, &tile, move |draft, tile| {
        let results = roster.results(Some(&draft.string("player")));
        tick.set_visible(level.is_some_and(|level| results.has_beaten(level)));
        let name = match tick.get_visible() {
            true => translate(&message!("{opponent}, beaten", opponent = &opponent.name)),
            false => opponent.name.clone(),
        };
        tile.set_tooltip_text(Some(&name));
        set_name(tile, &name);
    });
    tile
}
