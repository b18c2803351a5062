//! A game in a list: its last position, players, result and date.

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    game::Game,
    message,
    message::Message,
    rules::{Position, Side},
};

use super::names::{given_name, opening_and_terms, pairing, with_move_count};
use crate::app::{board::picture, platform::language::translate, settings::Settings};

const THUMBNAIL_SIDE: i32 = 76;

/// All that a row shows, which is far smaller than the game.
pub struct Summary {
    /// `None` if the game could not be read.
    position: Option<Position>,
    pub title: String,
    pub lines: [String; 2],
}

impl Summary {
    /// `reader` is the id of the profile that is called “you”, as a guest who played the computer is. `name`
    /// stands for a game that could not be read.
    pub fn of(game: Result<Game, Message>, reader: Option<&str>, name: &str) -> Self {
        let game = match game {
            Ok(game) => game,
            Err(cause) => {
                return Self {
                    position: None,
                    title: gettext("Damaged Game"),
                    lines: [translate(&cause), name.to_owned()],
                };
            }
        };

        let terms = opening_and_terms(&game);
        let [day, event] = [game.day(), game.event.as_deref()]
            .map(|text| Some(message::printable(&message::shorten(text?, 40))));
        let joined = |parts: [Option<String>; 2]| {
            parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
        };
        Self {
            title: translate(&pairing(&game)),
            lines: [
                joined([Some(with_move_count(&result(&game, reader), &game)), event]),
                joined([day, Some(terms)]),
            ],
            position: Some(game.position().clone()),
        }
    }

    pub fn is_damaged(&self) -> bool {
        self.position.is_none()
    }

    pub fn words(&self) -> String {
        format!("{}. {}. {}", self.title, self.lines[0], self.lines[1])
    }

    pub fn row(&self, settings: &Settings) -> gtk::Box {
        let text = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .valign(gtk::Align::Center)
            .hexpand(true)
            .build();
        for (line, class) in
            [(&self.title, "heading"), (&self.lines[0], "body"), (&self.lines[1], "dim-label")]
        {
            let label = gtk::Label::builder()
                .label(line)
                .xalign(0.0)
                .ellipsize(gtk::pango::EllipsizeMode::End);
            text.append(&label.css_classes([class]).build());
        }
        let row = gtk::Box::builder().spacing(12).css_classes(["game-row"]).build();
        match &self.position {
            Some(position) => {
                row.append(&picture::widget(position.clone(), THUMBNAIL_SIDE, settings))
            }
            None => {
                let warning =
                    gtk::Image::builder().icon_name("dialog-warning-symbolic").pixel_size(32);
                row.append(
                    &warning.width_request(THUMBNAIL_SIDE).height_request(THUMBNAIL_SIDE).build(),
                );
            }
        }
        row.append(&text);
        row
    }
}

fn result(game: &Game, reader: Option<&str>) -> Message {
    let Some(outcome) = game.outcome() else {
        return if game.is_study() { message!("Study") } else { message!("Unfinished") };
    };
    let Some(winner) = outcome.winner() else { return outcome.headline() };
    let is_reader = |side: Side| {
        let (own, other) = (game.seats.player(side), game.seats.player(side.other()));
        let is_lone_guest = own.is_person() && own.name.is_none() && !other.is_person();
        reader.is_some_and(|id| is_lone_guest || own.profile() == Some(id))
    };
    let named = game.seats.player(winner).name.as_ref().and(given_name(game.seats.player(winner)));
    match named {
        _ if is_reader(winner) => message!("You won"),
        _ if is_reader(winner.other()) => message!("You lost"),
        Some(name) => message!("{player} wins").with_message("player", name),
        None => outcome.headline(),
    }
}

/// A list that builds a row only when it comes into view.
pub fn list(
    model: &impl IsA<gio::ListModel>,
    row_for: impl Fn(&glib::Object, u32) -> (gtk::Box, String) + 'static,
) -> gtk::ListView {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_bind(move |_, item| {
        let Some((item, object)) =
            item.downcast_ref::<gtk::ListItem>().and_then(|item| Some((item, item.item()?)))
        else {
            return;
        };
        let (row, words) = row_for(&object, item.position());
        item.set_child(Some(&row));
        name_row(item, &row, &words);
    });
    gtk::ListView::builder()
        .model(&gtk::NoSelection::new(Some(model.clone())))
        .factory(&factory)
        .single_click_activate(true)
        .css_classes(["navigation-sidebar"])
        .build()
}

/// The list's own row takes the focus, so it is the one to name.
fn name_row(item: &gtk::ListItem, content: &gtk::Box, name: &str) {
    if item.has_property("accessible-label") {
        // Since GTK 4.12 that row is still floating here, and asking for it would free it.
        item.set_property("accessible-label", name);
    } else if let Some(row) = content.parent() {
        row.update_property(&[gtk::accessible::Property::Label(name)]);
    }
}
