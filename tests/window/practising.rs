use std::fs;

use glib::variant::ToVariant;
use wuzi_core::{
    formats::Stored,
    practice::{
        Advance, Difficulty, Filter, Problem, Progress, after,
        lessons::Lesson,
        puzzles::{Day, Puzzle, Theme},
    },
    rules::{Point, Position, Rule, Size},
};

use crate::{
    actions::Actions,
    desktop::{Desktop, wait_for},
    player::Wuzi,
};

const PROGRESS: &str = ".local/share/wuzi/progress.json";

fn await_progress(desktop: &Desktop, wanted: impl Fn(&Progress) -> bool) {
    wait_for("the progress", || {
        let text = fs::read(desktop.path(PROGRESS)).ok()?;
        Progress::read(&text[..]).ok().filter(&wanted)
    });
}

fn give_progress(desktop: &Desktop, advance: Advance) -> Progress {
    let mut progress = Progress::default();
    progress.advance(advance);
    fs::create_dir_all(desktop.path(PROGRESS).parent().unwrap()).unwrap();
    desktop.write(PROGRESS, &progress.to_json());
    progress
}

/// Goes from the start dialog to a row of the Puzzles page.
fn open<'a>(desktop: &'a Desktop, row: &str) -> Wuzi<'a> {
    let wuzi = Wuzi::launch(desktop, &[], "New Game");
    wuzi.press("Puzzles");
    wuzi.await_window("Puzzles");
    wuzi.press(row);
    wuzi.await_window(row);
    wuzi
}

fn play_through(wuzi: &Wuzi, solution: &[Point]) {
    for (ply, point) in solution.iter().enumerate() {
        match ply % 2 {
            0 => wuzi.type_moves(&point.to_string()),
            _ => _ = wuzi.await_words(&format!("{point}: ")),
        }
    }
}

#[test]
fn a_puzzle_is_one_click_away_and_the_front_shows_the_progress() {
    let desktop = Desktop::new();
    let wuzi = open(&desktop, "Train");
    play_through(&wuzi, &Progress::default().next_puzzle(Filter::default()).solution);
    wuzi.await_text("Well done!");
    await_progress(&desktop, |it| it.solved_count() == 1 && it.rating > Progress::default().rating);
    wuzi.keys("Escape");
    wuzi.await_window("Puzzles");
    wuzi.await_words("· Solved 1");
    wuzi.keys("Escape");
    wuzi.await_window("New Game");
}

#[test]
fn a_puzzle_of_the_chosen_kind_opens_in_analysis_when_it_is_done() {
    let desktop = Desktop::new();
    let filter =
        Filter { theme: None, rule: Some(Rule::Renju), difficulty: Some(Difficulty::Hard) };
    let puzzle = give_progress(&desktop, Advance::Filtered(filter)).next_puzzle(filter);
    let wuzi = open(&desktop, "Train");
    wuzi.press("Solution");
    let first = puzzle.solution[0].to_string();
    let is_empty = || wuzi.cell(&first).name().contains("empty");
    wait_for("the solution", || (!is_empty()).then_some(()));
    wuzi.keys(&"Left ".repeat(puzzle.solution.len() + 1));
    wait_for("the way back", || is_empty().then_some(()));
    assert!(wuzi.find(|it| it.is_button_named("Next Puzzle")).unwrap().is_focused());
    wuzi.press("Analyse");
    wuzi.await_window("Wuzi");
    let game = wuzi.await_move_count(puzzle.moves.len());
    assert_eq!(*game.position(), puzzle.position());
    wuzi.await_words("%");
}

#[test]
fn the_daily_puzzle_starts_a_streak() {
    let mut desktop = Desktop::new();
    // A zone in which it is about noon, so that the date holds for as long as the test runs.
    let now = glib::DateTime::now_utc().unwrap();
    desktop.set("TZ", &format!("NOON{}", now.hour() - 12));
    let today = Day::at(now.to_unix());
    let wuzi = open(&desktop, "Daily Puzzle");
    play_through(&wuzi, &today.puzzle().solution);
    await_progress(&desktop, |it| it.daily.has(today) && it.tried == 0);
    wuzi.press("Finish");
    wuzi.await_window("Puzzles");
    wuzi.await_text("Days in a row: 1");
}

#[test]
fn the_clock_of_a_run_starts_with_the_first_stone_and_the_best_score_is_kept() {
    let desktop = Desktop::new();
    let wuzi = open(&desktop, "Three-Minute Run");
    wuzi.await_text("3:00");
    assert!(wuzi.sees("Hint").is_none());
    // The run is drawn by chance, so its first puzzle is known by its stones.
    let is_shown = |puzzle: &&Puzzle| {
        let last = puzzle.moves.last().unwrap();
        let has_stone = |point: &Point| !wuzi.cell(&point.to_string()).name().contains("empty");
        wuzi.cell(&last.to_string()).name().contains("last move")
            && puzzle.moves.iter().all(has_stone)
    };
    let mut easiest =
        Puzzle::all().iter().filter(|it| it.rating < 250 && it.rule == Rule::Freestyle);
    play_through(&wuzi, &easiest.find(is_shown).unwrap().solution);
    wuzi.await_text("Score: 1");
    wuzi.await_words("2:5");
    await_progress(&desktop, |it| it.best_run == 1);
}

#[test]
fn a_mistake_from_a_game_is_asked_on_its_own_board_until_it_is_put_right() {
    let desktop = Desktop::new();
    let moves: Vec<_> =
        "e5 d5 f5 a1 g5 a3 h5 i5".split(' ').map(|it| it.parse().unwrap()).collect();
    let position = after(&Position::new(Rule::Standard, Size::try_from(9).unwrap()), &moves[..7]);
    let mistake = Problem::new(&position, Theme::BlockFour, &moves[7..]).unwrap();
    give_progress(&desktop, Advance::Erred(mistake));
    let wuzi = open(&desktop, "From Your Games");
    wuzi.await_words("from one of your own games");
    wuzi.type_moves("i5");
    wuzi.press("Finish");
    wuzi.await_window("Puzzles");
    await_progress(&desktop, |it| it.mistake_count() == 0);
    assert!(wuzi.sees("From Your Games").is_none());
}

#[test]
fn a_refutation_is_spoken_stone_by_stone_and_its_verdict_once() {
    let desktop = Desktop::new();
    let wuzi = open(&desktop, "Block an Open Three");
    wuzi.type_moves("a1");
    let retry = wuzi.await_text("Try Again");
    let news = wait_for("the five", || {
        Some(retry.description()).filter(|it| it.contains("five in a row"))
    });
    assert_eq!(news.lines().count(), 1, "{news}");
    wuzi.await_text("That move loses");
}

#[test]
fn the_first_lesson_is_taken_by_keyboard_and_leads_to_its_puzzles_and_to_the_next() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::launch(&desktop, &[], "New Game");
    wuzi.press("Learn");
    wuzi.await_window("Learn");
    wuzi.keys("Return");
    wuzi.await_words("Step 1 of");
    wuzi.type_moves("a1");
    wuzi.await_text("Not quite");
    let [first, second, ..] = Lesson::all() else { panic!("there are lessons") };
    for (index, step) in first.steps.iter().enumerate() {
        wuzi.keys("Return");
        wuzi.await_words(&format!("Step {} of", index + 1));
        wuzi.await_text("Black to play");
        play_through(&wuzi, &step.exercise.solution);
        wuzi.await_text(if index == 0 { "Right this time" } else { "Well done!" });
    }
    await_progress(&desktop, |progress| progress.has_taken(first));
    wuzi.press("Puzzles");
    wuzi.await_window("Make Five");
    wuzi.keys("Escape");
    wuzi.await_window(&first.title.to_string());
    wuzi.keys("Escape");
    wuzi.await_text(&format!("Lesson 2: {}", second.title));
    wuzi.keys("Return");
    wuzi.await_window(&second.title.to_string());
}

#[test]
fn links_open_the_lesson_or_the_theme_that_they_name() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    let fouls = Lesson::with_id("fouls").unwrap().title.to_string();
    for (action, id, title) in [
        ("lesson", "fouls", &*fouls),
        ("lesson", "unknown", "Learn"),
        ("puzzles-of", "block-four", "Block a Four"),
        ("puzzles-of", "unknown", "Puzzles"),
    ] {
        Actions::on(&desktop).fire(action, Some(id.to_variant()));
        wuzi.await_window(title);
        wuzi.keys("Escape");
        wuzi.await_window("Wuzi");
    }
}
