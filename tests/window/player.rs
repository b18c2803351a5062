//! A running Wuzi, and the things that a player does with it.

use std::{
    process::{Child, Command},
    thread,
};

use wuzi_core::{
    formats::{self, Assumed},
    game::Game,
    rules::{Move, Point},
};

use crate::{
    atspi::{Accessible, Role},
    desktop::{Desktop, briefly, wait_for},
    display::Display,
    terminal::{CHOOSERS, Terminal},
};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_wuzi");
pub const AUTOSAVE: &str = ".local/share/wuzi/current.json";
pub const ARCHIVE: &str = ".local/share/wuzi/games";
pub const SETTINGS: &str = ".config/glib-2.0/settings/keyfile";

pub fn set_settings(desktop: &Desktop, keys: &str) {
    desktop.write(SETTINGS, &format!("[io/github/wuzi_gomoku/Wuzi]\n{keys}\n"));
}

pub fn move_text(game: &Game) -> String {
    game.position().moves().iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// Dropping it kills the program outright, and fails the test if it had crashed or printed anything.
pub struct Wuzi<'a> {
    pub desktop: &'a Desktop,
    process: Child,
    pub terminal: Terminal,
    screen: Accessible,
}

impl<'a> Wuzi<'a> {
    /// Returns when the window with this title has the keyboard, and is laid out.
    pub fn launch(desktop: &'a Desktop, arguments: &[&str], title: &str) -> Self {
        let wuzi = Self::spawn(desktop, desktop.command(PROGRAM, arguments));
        wuzi.await_layout(title);
        wuzi
    }

    /// Returns at once.
    pub fn spawn(desktop: &'a Desktop, mut command: Command) -> Self {
        let screen = Accessible::desktop(&desktop.bus_address);
        let terminal = Terminal::new();
        let stream = || terminal.file.as_file().try_clone().unwrap();
        let process = command.stdout(stream()).stderr(stream()).spawn().unwrap();
        Self { desktop, process, terminal, screen }
    }

    pub fn start(desktop: &'a Desktop, arguments: &str) -> Self {
        Self::launch(desktop, &arguments.split(' ').collect::<Vec<_>>(), "Wuzi")
    }

    pub fn process_id(&self) -> u32 {
        self.process.id()
    }

    #[track_caller]
    pub fn await_window(&self, title: &str) {
        wait_for(&format!("the window “{title}”"), || {
            self.desktop.xdotool(&["getwindowfocus", "getwindowname"]).filter(|name| name == title)
        });
    }

    /// Before that there is nothing to find, keys may be lost, and Tab passes over what has no place.
    #[track_caller]
    pub fn await_layout(&self, title: &str) {
        self.await_window(title);
        wait_for("the layout", || self.windows().pop().filter(Accessible::is_laid_out));
    }

    #[track_caller]
    pub fn await_exit(&mut self) {
        assert!(wait_for("the program to end", || self.process.try_wait().unwrap()).success());
    }

    /// Each is first let reach the screen and take the keyboard.
    pub fn close_dialogs(&self, display: &Display) {
        let mut had_chooser = false;
        wait_for("the main window alone", || {
            let presented = self.windows().len();
            assert_ne!(presented, 0, "the program has gone");
            let windows = display.windows();
            let newest = windows.last().filter(|_| windows.len() == presented)?;
            if !display.is_active(newest) {
                display.activate(newest);
                return None;
            }
            if presented > 1 {
                had_chooser |= CHOOSERS.contains(&newest.title.as_str());
                display.close(newest);
            }
            (presented == 1).then_some(())
        });
        if had_chooser {
            self.terminal.note_closed_chooser();
        }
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
        self.await_layout(title);
        let path = self.desktop.path(in_home).display().to_string();
        let focus = || self.desktop.xdotool(&["getwindowfocus"]);
        let chooser = focus();
        let holds_path = |field: &Accessible| field.text().as_ref() == Some(&path);
        // GTK’s chooser drops an Enter that comes before it has read the folder.
        wait_for("the file to be taken", || {
            self.keys("ctrl+a");
            self.type_text(&path);
            // On a busy machine its completion comes late, behind or amid what is typed.
            self.keys("shift+End Delete");
            briefly(|| self.windows().pop()?.find(&holds_path))?;
            self.keys("Return");
            briefly(|| (focus() != chooser).then_some(()))
        });
        self.terminal.note_closed_chooser();
    }

    /// Its windows and dialogs, oldest first.
    pub fn windows(&self) -> Vec<Accessible> {
        self.screen.children().iter().flat_map(Accessible::children).collect()
    }

    pub fn find(&self, wanted: impl Fn(&Accessible) -> bool) -> Option<Accessible> {
        self.screen.find(&wanted)
    }

    pub fn sees(&self, name: &str) -> Option<Accessible> {
        self.find(|widget| widget.name() == name)
    }

    /// Presses Tab until such a widget has the focus.
    #[track_caller]
    pub fn tab_to(&self, what: &str, wanted: impl Fn(&Accessible) -> bool) {
        wait_for(what, || {
            self.find(|widget| wanted(widget) && widget.is_focused()).or_else(|| {
                self.keys("Tab");
                None
            })
        });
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
        let is_it = |widget: &Accessible| widget.is_button_named(name);
        // A list that is being refilled may replace the button between the finding and the press.
        wait_for(&format!("the button “{name}”"), || {
            self.screen.find(&is_it).filter(Accessible::try_activate)
        });
    }

    pub fn cell(&self, name: &str) -> Accessible {
        let cells = self.await_text("Board").children().into_iter();
        let cells: Vec<_> = cells.filter(|cell| cell.has_role(Role::TableCell)).collect();
        let point: Point = name.parse().unwrap();
        cells[usize::from(point.row()) * cells.len().isqrt() + usize::from(point.column())].clone()
    }

    /// Clicks this share of a cell's width to the right of a point.
    pub fn click_beside(&self, point: &str, share: f64, scale: f64) {
        let (cell, window) = (self.cell(point), self.windows().pop().unwrap());
        let (left, top, width, height) = wait_for("the layout", || {
            Some(cell.extents_in(&window)).filter(|extents| extents.2 > 0)
        });
        let x = f64::from(left) + f64::from(width) * (0.5 + share);
        let y = f64::from(top) + f64::from(height) * 0.5;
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
        let ending = self.process.try_wait().ok().flatten();
        self.process.kill().ok();
        self.process.wait().ok();
        let printed = self.terminal.printed();
        if thread::panicking() {
            ending.inspect(|status| eprintln!("wuzi had ended with {status}"));
            eprintln!("wuzi printed: {printed}");
        } else {
            assert!(ending.is_none_or(|status| status.success()), "{ending:?}: {printed}");
            assert_eq!(printed, "", "wuzi printed to the terminal");
        }
    }
}
