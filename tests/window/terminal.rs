//! What the program prints, less what GTK's own file chooser says of its own accord. GTK shows that
//! one where there is no portal.

use std::{cell::Cell, fs, io::Write};

use tempfile::NamedTempFile;

/// The titles that the chooser can have.
pub const CHOOSERS: &[&str] =
    &["Add an Engine", "Export", "Import Files", "Import a Folder", "Open Game", "Save Game"];

const CHOOSER_WARNINGS: &[&str] = &[
    // Keys reach it before it has read its folder. Wuzi itself has no tree model.
    "GTK_IS_TREE_",
    "unexpected blinking selection",
    // Its path bar is interrupted, and takes out buttons that it has not yet put in.
    "gtk_box_remove: assertion",
];

/// The path bar gives its two arrows no place until it has read its folder, and may be drawn before
/// that. A button of Wuzi's could earn this warning too.
const UNPLACED_BUTTON: &str = "Trying to snapshot GtkButton";

pub struct Terminal {
    pub file: NamedTempFile,
    /// How much of what Wuzi has printed is dealt with.
    taken: usize,
    /// How many lines had been printed when the last chooser closed.
    lines_with_chooser: Cell<usize>,
}

impl Terminal {
    pub fn new() -> Self {
        Self { file: NamedTempFile::new().unwrap(), taken: 0, lines_with_chooser: 0.into() }
    }

    fn all(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.file).unwrap()).into_owned()
    }

    pub fn note_closed_chooser(&self) {
        self.lines_with_chooser.set(self.all().lines().count());
    }

    /// But for what has been taken.
    pub fn printed(&self) -> String {
        let is_ours = |&(number, line): &(usize, &str)| {
            let is_choosers = CHOOSER_WARNINGS.iter().any(|known| line.contains(known))
                || number < self.lines_with_chooser.get() && line.contains(UNPLACED_BUTTON);
            !line.trim().is_empty() && !is_choosers
        };
        let all = self.all();
        let ours: String =
            all.split_inclusive('\n').enumerate().filter(is_ours).map(|(_, line)| line).collect();
        ours.get(self.taken..).unwrap_or_default().to_owned()
    }

    pub fn take(&mut self) -> String {
        let printed = self.printed();
        self.taken += printed.len();
        printed
    }
}

#[test]
fn an_unplaced_button_is_excused_only_until_the_chooser_closes() {
    let mut terminal = Terminal::new();
    writeln!(terminal.file, "\n{UNPLACED_BUTTON} 1\nAnother warning").unwrap();
    terminal.note_closed_chooser();
    writeln!(terminal.file, "{UNPLACED_BUTTON} 2").unwrap();
    assert_eq!(terminal.take(), format!("Another warning\n{UNPLACED_BUTTON} 2\n"));
}
