//! A monkey that clicks and types at random. Nothing it does may crash Wuzi, hang it or make it print.
//!
//! The seed fixes its choices, but timing also shapes a run, so a failure lists its last gestures.

mod gesture;
mod hands;
mod keys;
mod memory;
mod sandbox;

use std::{
    collections::{BTreeMap, VecDeque},
    env, fs, thread,
    time::Instant,
};

use gesture::Gesture;
use hands::{Hands, game_file};
use memory::Memory;
use rand::{SeedableRng, rngs::StdRng};
use sandbox::Sandbox;

use crate::{
    actions::Actions,
    desktop::{Desktop, wait_for},
    display::{Display, Window},
    library::PROBLEM_SET,
    online,
    player::{Wuzi, set_settings},
    terminal::CHOOSERS,
    tournaments,
};

/// A run of this many events must reach every window, and is long enough to judge memory by.
const LONG_RUN: u32 = 20_000;
const JOURNAL_LENGTH: usize = 60;

/// A warning may come a little after its cause.
const GESTURES_TO_AN_ECHO: usize = 3;

/// Each launch, with the percentage of the events that have been sent when it quits. Memory is
/// judged over the first.
const LIVES: &[(&[&str], u32)] = &[
    (&["--mode", "two-players"], 80),
    (&[], 84),
    (&["collection.sgf"], 88),
    (&["--mode", "computer", "--opening", "swap2"], 92),
    (&["--mode", "watch", "--opening", "taraguchi-10"], 96),
    (&["--mode", "watch", "--rule", "renju", "--level", "guard"], 100),
];

/// The way to a window that chance seldom finds: its title, a launch in a fresh home, and steps.
type Visit = (&'static str, &'static [&'static str], fn(&Wuzi));

/// Each gets a hundredth of the events, ahead of the lives.
const VISITS: &[Visit] = &[
    ("Choose a Game", &["collection.sgf"], |_| {}),
    ("Set", &["set.wuzi"], |_| {}),
    ("Collections", &[], |wuzi| {
        ["Games", "Collections"].into_iter().for_each(|name| wuzi.press(name))
    }),
    ("Filters", &["record.sgf"], |wuzi| {
        ["Explorer", "Filters"].into_iter().for_each(|name| wuzi.press(name))
    }),
    ("Bob", &[], |wuzi| {
        wuzi.press("Games");
        wuzi.await_layout("Games");
        wuzi.type_text("bob");
        wuzi.press("Bob");
    }),
    ("The 26 Openings", &[], |wuzi| {
        ["Learn", "The 26 Openings"].into_iter().for_each(|name| wuzi.press(name))
    }),
    ("Wuzi", &["--mode", "two-players", "--opening", "soosyrv-8"], |wuzi| {
        wuzi.await_layout("Wuzi");
        wuzi.type_moves("h8 h9 h6");
        wuzi.press("Keep White");
    }),
    // Sage then thinks, on its own time and on the player's.
    ("Wuzi", &["--mode", "computer", "--level", "sage"], |wuzi| {
        wuzi.await_layout("Wuzi");
        wuzi.type_moves("h8");
    }),
    ("Edit Player", &[], |wuzi| {
        ["Players", "Ann", "Edit Player"].into_iter().for_each(|name| wuzi.press(name))
    }),
    ("New Tournament", &[], |wuzi| {
        ["Players", "Tournaments", "New Tournament"].into_iter().for_each(|name| wuzi.press(name))
    }),
    ("Cup", &[], |wuzi| {
        ["Players", "Tournaments", "Cup"].into_iter().for_each(|name| wuzi.press(name))
    }),
    ("Result", &[], |wuzi| {
        let way = ["Players", "Tournaments", "Cup", "Result: Ann vs. Guard"];
        way.into_iter().for_each(|name| wuzi.press(name))
    }),
    ("Play a Friend", &[], |wuzi| {
        ["Play a Friend", "Invite or Join"].into_iter().for_each(|name| wuzi.press(name))
    }),
    ("Join the Game?", &[online::OLD_INVITATION], |_| {}),
    ("Play a Friend", &[online::OLD_INVITATION], |wuzi| wuzi.press("Join")),
    ("Wuzi", &["friend.wuzi"], |wuzi| wuzi.press("Resume")),
    ("Overwrite the File?", &["saved.wuzi"], |wuzi| {
        // The window has the focus before the file has been read.
        wuzi.await_layout("Wuzi");
        wuzi.await_moves("a1");
        wuzi.desktop.write("saved.wuzi", &game_file(2));
        wuzi.type_moves("h8");
        wuzi.await_moves("a1 h8");
        wuzi.keys("ctrl+s");
    }),
];

const WINDOWS: &[&str] = &[
    "About",
    "Add an Engine",
    "Daily Puzzle",
    "Details",
    "Diagram",
    "Label",
    "Make a Problem",
    "Under Which Rule?",
    "Export",
    "Export As",
    "How to Play",
    "Keyboard Shortcuts",
    "Learn",
    "Games",
    "Opening Drill",
    "New Game",
    "New Player",
    "Open Game",
    "Players",
    "Preferences",
    "Puzzles",
    "Resign?",
    "Save Game",
    "Save This Game?",
    "Start a New Game?",
    "Three-Minute Run",
    "Tournaments",
    "Train",
    "Who Moves First?",
    "Wuzi",
];

#[test]
fn wuzi_survives_the_monkey() {
    let (seed, length) = (variable("WUZI_MONKEY_SEED", 1), variable("WUZI_MONKEY_EVENTS", 1500));
    let desktop = Desktop::new();
    let sandbox = Sandbox::new(&desktop);
    furnish(&desktop, &sandbox);
    let mut monkey = Monkey::new(&desktop, seed);

    let started = Instant::now();
    for &(title, arguments, lead) in VISITS {
        let wuzi = Wuzi::spawn(&desktop, sandbox.wuzi(arguments));
        lead(&wuzi);
        wuzi.await_window(title);
        monkey.live(wuzi, monkey.events + length / 100);
        fs::remove_dir_all(desktop.path(".local/share/wuzi")).unwrap();
        furnish(&desktop, &sandbox);
    }
    let live = |&(arguments, percentage): &(&[&str], u32)| {
        monkey.live(Wuzi::spawn(&desktop, sandbox.wuzi(arguments)), length * percentage / 100)
    };
    let memory = LIVES.iter().map(live).collect::<Vec<_>>().remove(0);

    println!("Seed {seed}: {} events in {:.0?}", monkey.events, started.elapsed());
    println!("Gestures in each window: {:#?}", monkey.reached);
    println!("Resident memory: {memory}");
    monkey.journal.clear();
    assert!(monkey.warnings.is_empty(), "wuzi printed:\n{}", monkey.warnings.join("\n"));
    if length >= LONG_RUN {
        let missed: Vec<_> =
            WINDOWS.iter().filter(|&&title| !monkey.reached.contains_key(title)).collect();
        assert!(missed.is_empty(), "the monkey never reached {missed:?}");
        assert!(!memory.keeps_growing(), "memory keeps growing");
    }
}

fn variable(name: &str, default: u32) -> u32 {
    let parse = |text: String| text.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
    env::var(name).map_or(default, parse)
}

/// A clock, an engine, and files to come across. A small window is quicker to draw.
fn furnish(desktop: &Desktop, sandbox: &Sandbox) {
    let engine = &sandbox.engine;
    let settings = format!(
        "clock='per-move'\nmove-seconds=uint32 10\nengines=[('Fake', {engine:?})]\n\
         relay='none'\nwindow-width=700\nwindow-height=560"
    );
    set_settings(desktop, &settings);
    let record = "(;PB[First]PW[<b>&];B[hh]C[A note](;W[ig];B[jf])(;W[gi]LB[aa:A]))";
    desktop.write("record.sgf", record);
    desktop.write("collection.sgf", &record.repeat(300));
    desktop.write(
        ".local/share/wuzi/players.json",
        r#"{"format": "wuzi-players", "version": 1, "players": [{"id": "a", "name": "Ann"}]}"#,
    );
    let fan = |side: char, rows: [char; 4], rest: &str| -> String {
        let points = rows.into_iter().flat_map(|row| ('a'..='o').map(move |column| (column, row)));
        points.map(|(column, row)| format!("(;{side}[{column}{row}]{rest})")).collect()
    };
    let replies = fan('W', ['h', 'i', 'j', 'k'], "");
    desktop.write("library.sgf", &format!("(;{})", fan('B', ['d', 'e', 'f', 'g'], &replies)));
    crate::database::stock(desktop);
    desktop.write("set.wuzi", PROBLEM_SET);
    desktop.write("saved.wuzi", &game_file(1));
    tournaments::furnish(desktop);
    online::furnish(desktop);
    desktop.write("notes.txt", "No game is here.");
}

struct Monkey {
    display: Display,
    actions: Actions,
    rng: StdRng,
    events: u32,
    /// The number of gestures in each window, by its title.
    reached: BTreeMap<String, u32>,
    journal: VecDeque<(u32, String, Gesture)>,
    /// Each with the gestures just before it, for a log that keeps only the end of the output.
    warnings: Vec<String>,
}

impl Monkey {
    fn new(desktop: &Desktop, seed: u32) -> Self {
        Self {
            display: Display::of(desktop),
            actions: Actions::on(desktop),
            rng: StdRng::seed_from_u64(seed.into()),
            events: 0,
            reached: BTreeMap::new(),
            journal: VecDeque::new(),
            warnings: Vec::new(),
        }
    }

    /// Plays until so many events have been sent in all, and then quits.
    fn live(&mut self, mut wuzi: Wuzi, last_event: u32) -> Memory {
        wait_for("the main window", || self.display.windows().pop());
        let process = Sandbox::process_within(wuzi.process_id());
        let mut memory = Memory::default();
        while self.events < last_event {
            self.make_a_gesture(&wuzi);
            self.hear(&wuzi.terminal.take());
            memory.sample(process);
        }
        self.actions.fire("quit", None);
        wuzi.await_exit();
        wait_for("its windows to go", || self.display.windows().is_empty().then_some(()));
        memory
    }

    /// A warning fails the test only at its end, so that one run finds them all.
    fn hear(&mut self, printed: &str) {
        if printed.is_empty() {
            return;
        }
        let latest: Vec<_> = self.journal.iter().rev().take(GESTURES_TO_AN_ECHO).rev().collect();
        let is_in_chooser = latest.iter().any(|(_, title, _)| CHOOSERS.contains(&title.as_str()));
        // Hasty input makes it warn in many ways. Those are shown, but Wuzi cannot mend them.
        if is_in_chooser && !printed.contains("panicked") {
            println!("In GTK’s own file chooser: {printed}");
        } else {
            self.warnings.push(format!("After {latest:?}: {printed}"));
            self.print_journal();
            eprintln!("{printed}");
        }
    }

    fn print_journal(&self) {
        for (event, title, gesture) in &self.journal {
            eprintln!("{event:6} {title}: {gesture:?}");
        }
    }

    fn make_a_gesture(&mut self, wuzi: &Wuzi) {
        let windows = self.display.windows();
        let (main_window, target) =
            windows.first().zip(windows.last()).expect("the program has a window");
        if !self.display.is_active(target) {
            self.display.activate(target);
        }
        let gesture = match windows.len() {
            1 if target.title == "Wuzi" => Gesture::for_main_window(&mut self.rng),
            1 => Gesture::for_page(&target.title, &mut self.rng),
            _ => Gesture::for_dialog(&target.title, &mut self.rng),
        };
        self.note(target, &gesture);
        let Self { display, actions, rng, events, .. } = self;
        Hands { desktop: wuzi.desktop, display, actions, wuzi, rng, main_window, target, events }
            .perform(&gesture);
    }

    fn note(&mut self, window: &Window, gesture: &Gesture) {
        *self.reached.entry(window.title.clone()).or_default() += 1;
        if self.journal.len() == JOURNAL_LENGTH {
            self.journal.pop_front();
        }
        self.journal.push_back((self.events, window.title.clone(), gesture.clone()));
    }
}

impl Drop for Monkey {
    fn drop(&mut self) {
        if thread::panicking() {
            self.print_journal();
        }
    }
}
