//! A model of how hard a puzzle is for a person. Its weights are estimates, fitted to nobody's
//! results.

use wuzi_core::{
    coach::threats::{on_board, tactic},
    practice::{
        Prover,
        puzzles::{Puzzle, Theme, is_four, threats_in},
    },
    rules::Position,
};

const BASE: f64 = 250.0;
const PER_STONE: f64 = 5.0;
/// For each first move that makes a threat, and so has to be considered.
const PER_CHOICE: f64 = 10.0;
/// For a first move that is not the one that catches the eye.
const SURPRISE: f64 = 150.0;
const FOUL: f64 = 450.0;
/// For reading one threat ahead. A four has one answer, and a three has several.
const PER_FOUR: f64 = 270.0;
const PER_THREE: f64 = 400.0;
/// Each threat adds less than the one before.
const TAPER: f64 = 0.88;
const DEFENCE: f64 = 150.0;
/// For each ply that the likeliest wrong defence takes to lose, past the four of an open three.
const PER_PLY_OF_DANGER: f64 = 85.0;
const MOST_PLIES_OF_DANGER: u32 = 14;

/// A line with a gap, or on a slant, is harder to see.
const GAP: f64 = 60.0;
const SLANT: f64 = 30.0;

pub fn estimate(puzzle: &Puzzle) -> u32 {
    let rating = match puzzle.theme {
        Theme::Five => 60.0 + spotting(puzzle, 0),
        Theme::BlockFour => 140.0 + spotting(puzzle, 1),
        Theme::BlockThree => 240.0 + spotting(puzzle, 1),
        _ => searching(puzzle),
    };
    (rating / 10.0).round() as u32 * 10
}

/// The work of seeing the line of whoever moves after so many plies.
fn spotting(puzzle: &Puzzle, plies: usize) -> f64 {
    let position = puzzle.position();
    let threats = on_board(&position, position.mover(puzzle.moves.len() + plies));
    let [first, last] = threats[0].ends();
    let has_gap = usize::from(first.distance(last)) >= threats[0].stones.len();
    let is_slanted = first.column() != last.column() && first.row() != last.row();
    PER_STONE * puzzle.moves.len() as f64 + GAP * f64::from(has_gap) + SLANT * f64::from(is_slanted)
}

fn searching(puzzle: &Puzzle) -> f64 {
    let position = puzzle.position();
    let side = position.mover(puzzle.moves.len());
    let choices =
        position.legal_points().filter(|&at| tactic(&position, at, side).is_some()).count();
    let instinct = Prover::default().outlook(&position, 0).map(|line| line.first());
    BASE + PER_STONE * puzzle.moves.len() as f64
        + PER_CHOICE * choices as f64
        + if instinct == Some(puzzle.solution[0]) { 0.0 } else { SURPRISE }
        + match puzzle.theme {
            Theme::Defence => DEFENCE + danger(&position, puzzle),
            Theme::Foul => FOUL + reading(&position, puzzle),
            _ => reading(&position, puzzle),
        }
}

/// The work of seeing the threats that come before the last one.
fn reading(position: &Position, puzzle: &Puzzle) -> f64 {
    let line = &puzzle.solution[..puzzle.solution.len() - 1];
    let threats = threats_in(position, line).unwrap_or_default();
    let work = |tactic| if is_four(tactic) { PER_FOUR } else { PER_THREE };
    threats.iter().rev().skip(1).fold(0.0, |later, &tactic| work(tactic) + TAPER * later)
}

fn danger(position: &Position, puzzle: &Puzzle) -> f64 {
    let next_best = Prover::default().outlook_without(position, &puzzle.solution, 200_000);
    let plies = next_best.and_then(|line| line.win_in()).map_or(u32::MAX, i32::unsigned_abs);
    PER_PLY_OF_DANGER * f64::from(plies.saturating_sub(4).min(MOST_PLIES_OF_DANGER))
}
