//! The windows that lie over the game, and what they all need.

pub mod about;
pub mod alert;
pub mod details;
pub mod diagram;
mod engines;
pub mod file_chooser;
pub mod filters;
pub mod game_chooser;
pub mod help;
pub mod preferences;
pub mod problem;
mod relay;
pub mod shortcuts;
pub mod start;

use adw::prelude::*;
use alert::Alert;
use wuzi_core::message::Message;

use super::platform::language::translate;

/// The open windows of a type.
pub fn all<T: IsA<gtk::Widget>>() -> impl Iterator<Item = T> {
    let shown = gtk::Window::list_toplevels().into_iter().filter(WidgetExt::is_visible);
    shown.filter_map(|window| window.downcast().ok())
}

pub fn find<T: IsA<gtk::Widget>>() -> Option<T> {
    all().next()
}

/// From pairs of keys and the name of an action.
pub fn shortcuts(pairs: &[(&str, &str)]) -> gtk::ShortcutController {
    let controller = gtk::ShortcutController::new();
    for (keys, action) in pairs {
        let trigger = gtk::ShortcutTrigger::parse_string(keys);
        controller.add_shortcut(gtk::Shortcut::new(trigger, Some(gtk::NamedAction::new(action))));
    }
    controller
}

pub fn show_error(parent: &impl IsA<gtk::Window>, heading: &str, body: &Message) {
    Alert::notice(parent, heading, &translate(body)).present();
}
