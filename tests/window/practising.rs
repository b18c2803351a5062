use wuzi_core::{formats::Stored, practice::Progress};

use crate::{
    desktop::{Desktop, wait_for},
    player::Wuzi,
};

const PROGRESS: &str = ".local/share/wuzi/progress.json";

fn await_progress(desktop: &Desktop, wanted: impl Fn(&Progress) -> bool) {
    wait_for("the progress", || {
        Progress::read(desktop.read(PROGRESS).as_bytes()).ok().filter(&wanted)
    });
}

#[test]
fn a_puzzle_is_solved_from_the_start_dialog_and_the_progress_is_kept() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.press("Puzzles");
    wuzi.await_window("Puzzles");
    for (ply, point) in Progress::default().next_puzzle().solution.iter().enumerate() {
        match ply % 2 {
            0 => wuzi.type_moves(&point.to_string()),
            _ => _ = wuzi.await_words(&format!("{point}: ")),
        }
    }
    wuzi.await_text("Well done!");
    await_progress(&desktop, |it| it.solved_count() == 1 && it.rating > Progress::default().rating);
    wuzi.keys("Escape");
    wuzi.await_window("New Game");
}

#[test]
fn the_first_lesson_is_taken_by_keyboard() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.press("Learn");
    wuzi.await_window("Learn");
    wuzi.keys("Return");
    wuzi.await_text("Step 1 of 2");
    wuzi.type_moves("a1");
    wuzi.await_text("Not quite");
    wuzi.keys("Return");
    wuzi.await_text("Black to play");
    wuzi.type_moves("h6");
    wuzi.await_text("Right this time");
    wuzi.keys("Return");
    wuzi.await_text("Step 2 of 2");
    wuzi.type_moves("f6");
    await_progress(&desktop, |progress| progress.lessons.contains("five"));
}
