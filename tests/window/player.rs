//! A running Wuzi, and the things that a player does with it.

use std::{fs::File, process::Child, thread};

use wuzi_core::{
    formats::{self, Assumed},
    game::Game,
    rules::{Move, Point},
};

use crate::{
    atspi::{Accessible, Role},
    desktop::{Desktop, wait_for},
};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_wuzi");
pub const AUTOSAVE: &str = ".local/share/wuzi/current.json";
pub const ARCHIVE: &str = ".local/share/wuzi/games";
pub const SETTINGS: &str = ".config/glib-2.0/settings/keyfile";
const LOG: &str = "wuzi.log";

pub fn set_settings(desktop: &Desktop, keys: &str) {
    desktop.write(SETTINGS, &format!("[io/github/wuzi_gomoku/Wuzi]\n{keys}\n"));
}

pub fn move_text(game: &Game) -> String {
    game.position().moves().iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// Dropping it kills the program outright, and fails the test if the program printed anything.
pub struct Wuzi<'a> {
    desktop: &'a Desktop,
    process: Child,
    screen: Accessible,
}

impl<'a> Wuzi<'a> {
    /// Returns when the window with this title has the keyboard.
    pub fn launch(desktop: &'a Desktop, arguments: &[&str], title: &str) -> Self {
        let screen = Accessible::desktop(&desktop.bus_address);
        let log = File::create(desktop.path(LOG)).unwrap();
        let process = desktop.command(PROGRAM, arguments).stderr(log).spawn().unwrap();
        let wuzi = Self { desktop, process, screen };
        wuzi.await_window(title);
        wuzi
    }

    pub fn start(desktop: &'a Desktop, arguments: &str) -> Self {
        Self::launch(desktop, &arguments.split(' ').collect::<Vec<_>>(), "Wuzi")
    }

    #[track_caller]
    pub fn await_window(&self, title: &str) {
        wait_for(&format!("the window “{title}”"), || {
            self.desktop.xdotool(&["getwindowfocus", "getwindowname"]).filter(|name| name == title)
        });
    }

    #[track_caller]
    pub fn await_exit(&mut self) {
        assert!(wait_for("the program to end", || self.process.try_wait().unwrap()).success());
    }

    pub fn keys(&self, keys: &str) {
        self.desktop
            .xdotool(&[&["key"], &keys.split(' ').collect::<Vec<_>>()[..]].concat())
            .unwrap();
    }

    pub fn type_text(&self, text: &str) {
        self.desktop.xdotool(&["type", text]).unwrap();
    }

    pub fn type_moves(&self, moves: &str) {
        self.type_text(&(moves.replace(' ', "\n") + "\n"));
    }

    pub fn choose_file(&self, title: &str, in_home: &str) {
        self.await_window(title);
        self.keys("ctrl+a");
        self.type_text(self.desktop.path(in_home).to_str().unwrap());
        self.keys("Return");
    }

    pub fn find(&self, wanted: impl Fn(&Accessible) -> bool) -> Option<Accessible> {
        self.screen.find(&wanted)
    }

    pub fn sees(&self, name: &str) -> Option<Accessible> {
        self.find(|widget| widget.name() == name)
    }

    #[track_caller]
    pub fn await_text(&self, name: &str) -> Accessible {
        wait_for(&format!("“{name}”"), || self.sees(name))
    }

    #[track_caller]
    pub fn await_words(&self, words: &str) -> Accessible {
        wait_for(&format!("“…{words}…”"), || {
            self.find(|widget| widget.name().contains(words))
        })
    }

    /// Presses a button as a screen reader would.
    #[track_caller]
    pub fn press(&self, name: &str) {
        let is_it = |widget: &Accessible| {
            // GTK 4.8 names a button with a mnemonic twice over: “_Close Close”.
            let is_named = widget.name().ends_with(name);
            is_named
                && [Role::Button, Role::ToggleButton, Role::CheckBox]
                    .into_iter()
                    .any(|role| widget.has_role(role))
                && widget.is_sensitive()
        };
        wait_for(&format!("the button “{name}”"), || self.screen.find(&is_it)).activate();
    }

    pub fn cell(&self, name: &str) -> Accessible {
        let cells = self.await_text("Board").children().into_iter();
        let cells: Vec<_> = cells.filter(|cell| cell.has_role(Role::TableCell)).collect();
        let point: Point = name.parse().unwrap();
        cells[usize::from(point.row()) * cells.len().isqrt() + usize::from(point.column())].clone()
    }

    /// Clicks this share of a cell's width to the right of a point.
    pub fn click_beside(&self, point: &str, share: f64, scale: f64) {
        let cell = self.cell(point);
        let (left, top, width, height) =
            wait_for("the layout", || Some(cell.extents()).filter(|extents| extents.2 > 0));
        // The window's frame, which GTK draws itself when there is no compositor.
        const FRAME: i32 = 5;
        let x = f64::from(FRAME + left) + f64::from(width) * (0.5 + share);
        let y = f64::from(FRAME + top) + f64::from(height) * 0.5;
        let [x, y] = [x, y].map(|at| (at * scale).round().to_string());
        self.desktop
            .xdotool(&["getactivewindow", "mousemove", "--window", "%1", &x, &y, "click", "1"])
            .unwrap();
    }

    #[track_caller]
    pub fn await_game(&self, file: &str, what: &str, wanted: impl Fn(&Game) -> bool) -> Game {
        let load = || formats::load(&self.desktop.path(file), Assumed::default()).ok();
        wait_for(what, || load().map(|opened| opened.game).filter(&wanted))
    }

    #[track_caller]
    pub fn await_moves(&self, moves: &str) -> Game {
        self.await_game(AUTOSAVE, &format!("the moves “{moves}”"), |game| {
            move_text(game) == moves
        })
    }

    #[track_caller]
    pub fn await_move_count(&self, count: usize) -> Game {
        self.await_game(AUTOSAVE, &format!("{count} moves"), |game| {
            game.position().moves().len() == count
        })
    }
}

impl Drop for Wuzi<'_> {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
        let printed = self.desktop.read(LOG);
        if thread::panicking() {
            eprintln!("wuzi printed: {printed}");
        } else {
            assert_eq!(printed, "", "wuzi printed to the terminal");
        }
    }
}
