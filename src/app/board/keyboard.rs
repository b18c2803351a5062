//! Playing with the arrow keys, or by typing a point's name.

use adw::{prelude::*, subclass::prelude::*};
use glib::{Propagation, clone};
use gtk::gdk::{Key, ModifierType};
use wuzi_core::{
    game::offer_letter,
    rules::{Direction, Point},
    session::Walk,
};

use super::{Act, BoardView};

const LONGEST_NAME: usize = "v22".len();

impl BoardView {
    pub(super) fn listen_to_keyboard(&self) {
        let typed = &self.imp().typed;
        typed.set_css_classes(&["osd", "typed"]);
        typed.set_halign(gtk::Align::Center);
        typed.set_valign(gtk::Align::End);
        typed.set_can_target(false);
        typed.set_visible(false);
        typed.set_parent(self);

        let keys = gtk::EventControllerKey::new();
        // Before the focused cell, which would take Enter for a click on itself.
        keys.set_propagation_phase(gtk::PropagationPhase::Capture);
        keys.connect_key_pressed(clone!(
            #[weak(rename_to = board)]
            self,
            #[upgrade_or]
            Propagation::Proceed,
            move |_, key, code, modifiers| board.press(key, code, modifiers)
        ));
        self.add_controller(keys);

        let focus = gtk::EventControllerFocus::new();
        focus.connect_contains_focus_notify(clone!(
            #[weak(rename_to = board)]
            self,
            move |_| board.redraw()
        ));
        self.add_controller(focus);
    }

    pub(super) fn shown_cursor(&self) -> Option<Point> {
        (self.imp().cursor_shown.get() && self.focus_child().is_some()).then(|| self.cursor_point())
    }

    /// Makes the focus visible when it arrives by keyboard.
    pub(super) fn show_cursor(&self) {
        self.imp().cursor_shown.set(true);
        self.redraw();
    }

    /// Takes a key as part of a point's name. A letter works wherever in the window the focus is.
    pub fn type_key(&self, key: Key, code: u32, modifiers: ModifierType) -> Propagation {
        let typed = self.imp().typed.text();
        match self.latin_character(key, code).filter(|_| is_plain(modifiers) && self.is_mapped()) {
            Some(letter) if letter.is_ascii_alphabetic() => {
                self.type_text(&letter.to_lowercase().to_string())
            }
            Some(digit) if (1..LONGEST_NAME).contains(&typed.len()) => {
                self.type_text(&format!("{typed}{digit}"))
            }
            _ => return Propagation::Proceed,
        }
        Propagation::Stop
    }

    pub(super) fn set_typed(&self, text: &str) {
        self.imp().typed.set_text(text);
        self.imp().typed.set_visible(!text.is_empty());
    }

    fn press(&self, key: Key, code: u32, modifiers: ModifierType) -> Propagation {
        let typed = self.imp().typed.text();
        // In study the arrows walk the game, and move the cursor only with Shift.
        let walks = self.model().arrows_walk() && !modifiers.contains(ModifierType::SHIFT_MASK);
        let arrow = |walk, direction, steps| {
            if walks { self.act(Act::Walk(walk)) } else { self.step(direction, steps) }
        };
        match key {
            _ if !is_plain(modifiers) => return Propagation::Proceed,
            Key::Left | Key::KP_Left => arrow(Walk::Back, Direction::Across, -1),
            Key::Right | Key::KP_Right => arrow(Walk::Forward, Direction::Across, 1),
            Key::Down | Key::KP_Down => arrow(Walk::Sibling(1), Direction::Up, -1),
            Key::Up | Key::KP_Up => arrow(Walk::Sibling(-1), Direction::Up, 1),
            Key::Return | Key::KP_Enter | Key::ISO_Enter | Key::Linefeed | Key::space => {
                self.set_typed("");
                self.show_cursor();
                let point = if typed.is_empty() { Ok(self.cursor_point()) } else { typed.parse() };
                let mut offers = self.model().scene().offers.into_iter().enumerate();
                let offer =
                    offers.find(|&(index, _)| offer_letter(index).eq_ignore_ascii_case(&typed));
                let point = offer.map_or(point, |(_, offer)| Ok(offer));
                self.act(point.map_or_else(Act::Mistype, Act::Play));
            }
            Key::BackSpace if !typed.is_empty() => self.type_text(&typed[..typed.len() - 1]),
            Key::Escape if !typed.is_empty() => self.set_typed(""),
            _ => return self.type_key(key, code, modifiers),
        }
        Propagation::Stop
    }

    fn step(&self, direction: Direction, steps: i32) {
        let from = self.cursor_point();
        self.set_typed("");
        self.show_cursor();
        let (size, view) = (self.board_size(), self.model().view());
        let place = size.step(view.apply(size, from), direction, steps);
        self.move_cursor(place.map_or(from, |place| view.inverse().apply(size, place)), true);
        self.aim_changed();
    }

    fn type_text(&self, text: &str) {
        let named = text.parse().ok().filter(|&point| self.board_size().contains(point));
        self.set_typed(text);
        self.show_cursor();
        self.move_cursor(named.unwrap_or(self.cursor_point()), true);
        self.aim_changed();
    }

    /// The letter or digit of a key. In a layout such as Russian, it is the one that the same key
    /// has in the user's Latin layout.
    fn latin_character(&self, key: Key, code: u32) -> Option<char> {
        let latin = |key: Key| key.to_unicode().filter(char::is_ascii_alphanumeric);
        latin(key).or_else(|| {
            key.to_unicode().filter(|character| character.is_alphabetic())?;
            self.display().map_keycode(code)?.into_iter().find_map(|(_, key)| latin(key))
        })
    }
}

fn is_plain(modifiers: ModifierType) -> bool {
    !modifiers
        .intersects(ModifierType::CONTROL_MASK | ModifierType::ALT_MASK | ModifierType::SUPER_MASK)
}
