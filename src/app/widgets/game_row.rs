//! A game in a list: its last position, players, result and date.

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    game::{Game, Outcome},
    message,
    message::Message,
    rules::Position,
};

use super::names::{given_name, pairing, rule_and_size, with_move_count};
use crate::app::{
    board::picture, dialogs::shortcuts, platform::language::translate, settings::Settings,
};

const THUMBNAIL_SIDE: i32 = 76;

/// All that a row shows, which is far smaller than the game.
pub struct Summary {
    /// `None` if the game could not be read.
    position: Option<Position>,
    pub title: String,
    pub lines: [String; 2],
}

impl Summary {
    /// `name` stands for a game that could not be read.
    pub fn of(game: Result<Game, Message>, name: &str) -> Self {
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

        let winner = game.outcome().and_then(Outcome::winner).map(|side| game.seats.player(side));
        let result = match winner.and_then(|winner| winner.name.as_ref().and(given_name(winner))) {
            Some(name) => message!("{player} wins").with_message("player", name),
            None => game.outcome().map_or(message!("Unfinished"), Outcome::headline),
        };
        let terms = translate(&rule_and_size(&game));
        let day = game.day().map(|day| message::printable(&message::shorten(day, 40)));
        Self {
            title: translate(&pairing(&game)),
            lines: [
                with_move_count(&result, &game),
                day.into_iter().chain([terms]).collect::<Vec<_>>().join(" · "),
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

/// A modal window that Escape closes, no wider than its parent.
pub fn list_window(
    parent: &gtk::Window,
    title: &str,
    content: &impl IsA<gtk::Widget>,
) -> adw::Window {
    let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
    column.append(&adw::HeaderBar::new());
    column.append(content);
    let window = adw::Window::builder()
        .title(title)
        .transient_for(parent)
        .modal(true)
        .default_width(parent.default_width().clamp(360, 520))
        .default_height(640)
        .content(&column)
        .build();
    window.add_controller(shortcuts(&[("Escape|<Control>w", "window.close")]));
    window
}
