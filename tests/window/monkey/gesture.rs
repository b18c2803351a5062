//! What the monkey may do next, and how likely each thing is.

use rand::{Rng, rngs::StdRng, seq::IndexedRandom};

#[derive(Clone, Debug)]
pub enum Gesture {
    /// Anywhere in the window or its menu, this many times.
    Click {
        button: u8,
        times: u8,
    },
    /// On a widget that a screen reader knows of.
    ClickWidget,
    Drag,
    Keys {
        chord: &'static str,
        times: u8,
    },
    Type(String),
    /// Replaces what is in the field, and presses Enter.
    Enter(&'static str),
    Press(&'static str),
    /// Any of the main window's actions, so that those without a shortcut come up as often.
    Action,
    Resize {
        width: u32,
        height: u32,
    },
    Close,
    /// Changes the saved file behind the program’s back.
    Meddle,
    /// Makes My Games unwritable, or writable again.
    BlockArchive(bool),
}

const LEFT: u8 = 1;
const WHEEL: [u8; 2] = [4, 5];

const NAVIGATION: &[&str] = &[
    "Tab",
    "Tab",
    "Tab",
    "shift+Tab",
    "Return",
    "Return",
    "space",
    "space",
    "Up",
    "Down",
    "Left",
    "Right",
    "Home",
    "End",
    "Page_Up",
    "Page_Down",
    "BackSpace",
    "Delete",
    "alt+Left",
];

/// Not those that quit, since memory is judged over one long life.
const SHORTCUTS: &[&str] = &[
    "ctrl+n",
    "ctrl+m",
    "ctrl+z",
    "ctrl+y",
    "ctrl+r",
    "ctrl+shift+n",
    "ctrl+d",
    "ctrl+h",
    "ctrl+p",
    "ctrl+shift+r",
    "ctrl+shift+a",
    "ctrl+shift+e",
    "ctrl+o",
    "ctrl+g",
    "ctrl+s",
    "ctrl+shift+s",
    "ctrl+e",
    "ctrl+c",
    "ctrl+v",
    "ctrl+t",
    "ctrl+shift+t",
    "ctrl+a",
    "ctrl+Return",
    "ctrl+f",
    "ctrl+i",
    "ctrl+l",
    "ctrl+,",
    "ctrl+?",
    "F1",
    "F9",
    "F10",
    "Escape",
];

/// With no slash, so that the only paths typed are those of `ERRANDS`.
const TEXTS: &[&str] =
    &["First\n", "Second", "<b>&amp;", "%s{name}", "]\\", "_", "  ", "0", "999\n", "-1", "pass\n"];

/// Steps that chance alone would seldom take, by the title of the window that they are for.
const ERRANDS: &[(&str, Gesture)] = &[
    ("Add an Engine", Gesture::Enter("~/notes.txt")),
    ("Add an Engine", Gesture::Enter("~/pbrain-fake $it's")),
    ("Collections", Gesture::Press("Import Files…")),
    ("Import Files", Gesture::Enter("~/collection.sgf")),
    ("Import Games", Gesture::Press("Import")),
    ("Filters", Gesture::Press("Apply")),
    ("Games", Gesture::Press("Collections")),
    ("Games", Gesture::Press("Filters")),
    ("Details", Gesture::Press("Apply")),
    ("Diagram", Gesture::Press("Export")),
    ("Export As", Gesture::Press("PSQ")),
    ("Export As", Gesture::Press("RenLib")),
    ("Export As", Gesture::Press("SGF")),
    ("Export", Gesture::Enter("~/exported")),
    ("Make a Problem", Gesture::Press("Add")),
    ("Set", Gesture::Press("Problem 1")),
    ("Puzzles", Gesture::Press("Set")),
    ("Open Game", Gesture::Enter("~/library.sgf")),
    ("Open Game", Gesture::Enter("~/set.wuzi")),
    ("New Game", Gesture::Press("Start")),
    ("New Game", Gesture::Press("Invite or Join")),
    ("Play a Friend", Gesture::Press("Copy Link")),
    ("Play a Friend", Gesture::Press("Forget")),
    ("Open Game", Gesture::Enter("~/friend.wuzi")),
    ("New Player", Gesture::Enter("Third")),
    ("Open Game", Gesture::Enter("~/collection.sgf")),
    ("Open Game", Gesture::Enter("~/notes.txt")),
    ("Open Game", Gesture::Enter("~/record.sgf")),
    ("Open Game", Gesture::Enter("~/saved.wuzi")),
    ("Players", Gesture::Press("Add Player")),
    ("Players", Gesture::Press("Ann")),
    ("Ann", Gesture::Press("Edit Player")),
    ("Players", Gesture::Press("Tournaments")),
    ("Tournaments", Gesture::Press("Cup")),
    ("Tournaments", Gesture::Press("New Tournament")),
    ("New Tournament", Gesture::Press("Ann")),
    ("New Tournament", Gesture::Press("Fake")),
    ("New Tournament", Gesture::Press("Sprout")),
    ("New Tournament", Gesture::Press("Start")),
    ("Cup", Gesture::Press("Play: Ann vs. Guard")),
    ("Cup", Gesture::Press("Result: Ann vs. Guard")),
    ("Result", Gesture::Press("Save")),
    ("Preferences", Gesture::Press("Add an Engine")),
    ("Save Game", Gesture::Enter("~/saved.wuzi")),
];

impl Gesture {
    pub fn for_main_window(rng: &mut StdRng) -> Self {
        match rng.random_range(0..200) {
            0..16 => Self::Action,
            16..28 => Self::Keys { chord: SHORTCUTS.choose(rng).unwrap(), times: times(rng, 2) },
            28..60 => Self::Type(point(rng)),
            // Two rows side by side, which often end the game.
            60 => Self::Type("a1\na2\nb1\nb2\nc1\nc2\nd1\nd2\ne1\ne2\n".into()),
            61 => Self::Resize {
                width: rng.random_range(360..900),
                height: rng.random_range(400..700),
            },
            62 => Self::Meddle,
            63 => Self::BlockArchive(rng.random_bool(0.1)),
            _ => Self::for_any_window(rng),
        }
    }

    /// Closing its window would quit.
    pub fn for_page(title: &str, rng: &mut StdRng) -> Self {
        match Self::for_dialog(title, rng) {
            Self::Close => Self::Action,
            gesture => gesture,
        }
    }

    pub fn for_dialog(title: &str, rng: &mut StdRng) -> Self {
        let errands: Vec<_> = ERRANDS.iter().filter(|(window, _)| *window == title).collect();
        match (rng.random_range(0..100), errands.choose(rng)) {
            (0..10, Some((_, errand))) => errand.clone(),
            (10..12, _) => Self::Close,
            (12..15, _) => Self::Keys { chord: "Escape", times: times(rng, 2) },
            (15..18, _) => Self::Keys { chord: SHORTCUTS.choose(rng).unwrap(), times: 1 },
            (18..23, _) => Self::Type(point(rng)),
            _ => Self::for_any_window(rng),
        }
    }

    fn for_any_window(rng: &mut StdRng) -> Self {
        match rng.random_range(0..100) {
            0..30 => Self::ClickWidget,
            30..58 => Self::Click { button: LEFT, times: times(rng, 2) },
            58..60 => Self::Click { button: rng.random_range(2..=3), times: 1 },
            60..65 => Self::Click { button: *WHEEL.choose(rng).unwrap(), times: times(rng, 8) },
            65..67 => Self::Drag,
            67..70 => Self::Type((*TEXTS.choose(rng).unwrap()).into()),
            _ => Self::Keys { chord: NAVIGATION.choose(rng).unwrap(), times: times(rng, 4) },
        }
    }
}

/// Mostly once.
fn times(rng: &mut StdRng, most: u8) -> u8 {
    if rng.random_bool(0.8) { 1 } else { most }
}

/// A move as it is typed, which a small board may not have.
fn point(rng: &mut StdRng) -> String {
    format!("{}{}\n", rng.random_range('c'..='k'), rng.random_range(3..=10))
}
