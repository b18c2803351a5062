//! Turns gestures into input, no faster than the program takes it.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use rand::{Rng, rngs::StdRng, seq::IndexedRandom};

use super::{gesture::Gesture, keys};
use crate::{
    actions::Actions,
    atspi::{Accessible, Role},
    desktop::Desktop,
    display::{Area, Display, Window},
    player::{ARCHIVE, Wuzi},
    terminal::CHOOSERS,
};

/// The least time between events. Without it the program would never be idle enough to draw.
const PACE: Duration = Duration::from_millis(10);
/// A press on a file in GTK’s own chooser starts a timer of 100 ms. A second press within that time
/// orphans it, and if the file’s row goes too, the timer writes to freed memory.
const PAUSE_IN_A_CHOOSER: Duration = Duration::from_millis(120);
const HEADER_HEIGHT: i32 = 56;

pub struct Hands<'a> {
    pub desktop: &'a Desktop,
    pub display: &'a Display,
    pub actions: &'a Actions,
    pub wuzi: &'a Wuzi<'a>,
    pub rng: &'a mut StdRng,
    pub main_window: &'a Window,
    /// The newest window, which may be the main one.
    pub target: &'a Window,
    /// How many keys, clicks and requests have been sent.
    pub events: &'a mut u32,
}

impl Hands<'_> {
    pub fn perform(&mut self, gesture: &Gesture) {
        match *gesture {
            Gesture::Click { button, times } => {
                let point = self.any_point();
                (0..times).for_each(|_| self.click(point, button));
            }
            Gesture::ClickWidget => {
                let point = self.point_on_a_widget().unwrap_or_else(|| self.any_point());
                self.click(point, 1);
            }
            Gesture::Drag => {
                let (from, to) = (self.any_point(), self.any_point());
                self.drag(from, to, 1);
            }
            Gesture::Keys { chord, times } => {
                (0..times).for_each(|_| self.press_keys(&keys::of_chord(chord)));
            }
            Gesture::Type(ref text) => self.type_text(text),
            Gesture::Enter(text) => {
                self.press_keys(&keys::of_chord("ctrl+a"));
                self.type_text(text);
                // A late completion may stand behind it.
                for chord in ["shift+End", "Delete", "Return"] {
                    self.press_keys(&keys::of_chord(chord));
                }
            }
            Gesture::Press(name) => self.press_button(name),
            Gesture::Action => self.fire_an_action(),
            Gesture::Resize { width, height } => {
                self.event(|hands| hands.display.resize(hands.target, width, height));
            }
            Gesture::Meddle => {
                self.desktop.write("saved.wuzi", &game_file(self.rng.random_range(1..=5)))
            }
            Gesture::BlockArchive(is_blocked) => block_archive(self.desktop, is_blocked),
            Gesture::Close => self.event(|hands| hands.display.close(hands.target)),
        }
    }

    fn event(&mut self, send: impl FnOnce(&Self)) {
        let started = Instant::now();
        send(self);
        self.display.await_answer(self.main_window);
        *self.events += 1;
        thread::sleep(PACE.saturating_sub(started.elapsed()));
    }

    fn press_keys(&mut self, keysyms: &[u32]) {
        self.event(|hands| hands.display.press_keys(keysyms));
    }

    fn type_text(&mut self, text: &str) {
        text.chars().for_each(|letter| self.press_keys(&[keys::of_letter(letter)]));
    }

    fn click(&mut self, point: (i32, i32), button: u8) {
        self.drag(point, point, button);
    }

    fn drag(&mut self, from: (i32, i32), to: (i32, i32), button: u8) {
        if self.may_quit(from, button) {
            return;
        }
        self.event(|Self { display, .. }| {
            display.move_pointer(from);
            display.set_button(button, true);
            display.move_pointer(to);
            display.set_button(button, false);
        });
        if CHOOSERS.contains(&self.target.title.as_str()) {
            thread::sleep(PAUSE_IN_A_CHOOSER);
        }
    }

    /// The main window's close button does, and so does the menu of its header bar.
    fn may_quit(&self, (x, y): (i32, i32), button: u8) -> bool {
        let Area { left, top, width, .. } = self.main_window.area;
        let header = Area { left, top, width, height: HEADER_HEIGHT };
        header.contains((x, y)) && (button != 1 || x > left + width - HEADER_HEIGHT)
    }

    fn any_point(&mut self) -> (i32, i32) {
        let popup = self.display.popup().filter(|_| self.rng.random_bool(0.9));
        let Area { left, top, width, height } = popup.map_or(self.target.area, |popup| popup.area);
        (left + self.rng.random_range(0..width), top + self.rng.random_range(0..height))
    }

    /// Descends the tree of widgets at random, so that a small button is as likely as the board.
    fn point_on_a_widget(&mut self) -> Option<(i32, i32)> {
        let window = self.accessible_target()?;
        let mut widget = window.clone();
        while !widget.has_role(Role::Table)
            && let Some(child) = widget.children().choose(self.rng)
        {
            widget = child.clone();
        }
        let ((left, top, width, height), area) = (widget.extents_in(&window), self.target.area);
        let x = area.left + left + self.rng.random_range(0..=width.max(0));
        let y = area.top + top + self.rng.random_range(0..=height.max(0));
        Some((x, y)).filter(|&point| area.contains(point))
    }

    /// As a screen reader would, if the button is there.
    fn press_button(&mut self, name: &str) {
        let is_it = |widget: &Accessible| widget.is_button_named(name);
        let button = self.accessible_target().and_then(|window| window.find(&is_it));
        self.event(|_| _ = button.is_some_and(|button| button.try_activate()));
    }

    fn fire_an_action(&mut self) {
        let mut actions = self.actions.all();
        actions.retain(|action| action.is_enabled && action.name != "quit");
        let action = actions.choose(self.rng).unwrap();
        let parameter = action.parameters().choose(self.rng).unwrap().clone();
        self.event(|hands| hands.actions.fire(&action.name, parameter));
    }

    /// Nothing behind an open menu can be reached.
    fn accessible_target(&self) -> Option<Accessible> {
        self.wuzi.windows().pop().filter(|_| self.display.popup().is_none())
    }
}

pub fn game_file(row: u8) -> String {
    format!(r#"{{"format": "wuzi", "version": 1, "moves": ["a{row}"]}}"#)
}

/// A file takes the folder's place, since permissions would not stop root.
fn block_archive(desktop: &Desktop, is_blocked: bool) {
    let (archive, aside) = (desktop.path(ARCHIVE), desktop.path(".games-aside"));
    // The program may make the folder again at any moment, and then the block simply fails.
    if is_blocked && !aside.exists() && fs::rename(&archive, &aside).is_ok() {
        fs::write(&archive, "").ok();
    } else if !is_blocked && fs::remove_file(&archive).is_ok() {
        fs::rename(&aside, &archive).ok();
    }
}
