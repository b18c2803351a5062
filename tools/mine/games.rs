//! Games between the lower levels, which err as people do and so leave wins on the board.

use std::sync::atomic::AtomicBool;

use rand::{Rng, seq::IndexedRandom};
use wuzi_core::{
    engine::{Level, Memory, Request, choose_move},
    practice::{after, puzzles::Puzzle},
    rules::{Point, Position, Rule, Size},
};

const LEVELS: [Level; 4] = [Level::Guard, Level::Striker, Level::Student, Level::Adept];
/// A fuller board is a chore to read.
const MOST_STONES: usize = 56;

/// Each position of one game that has a side to move.
pub fn play(rule: Rule, opening: &[Point], rng: &mut impl Rng) -> Vec<Position> {
    let mut positions = leading_to(rule, opening);
    let mut position = positions.pop().expect("the empty board at least");
    while position.to_move().is_some() && positions.len() <= MOST_STONES {
        positions.push(position.clone());
        // A level for each move, so that no two games are alike and neither side runs away.
        let level = *LEVELS.choose(rng).expect("there are levels");
        let request =
            Request { position: position.clone(), level, seed: rng.random(), time_limit: None };
        let played =
            choose_move(&request, &Memory::default(), &AtomicBool::new(false), &mut |_| {});
        position.play(played).expect("the engine plays free points");
    }
    positions
}

/// Each position of the game that led to a puzzle.
pub fn behind(puzzle: &Puzzle) -> Vec<Position> {
    leading_to(puzzle.rule, &puzzle.moves)
}

fn leading_to(rule: Rule, moves: &[Point]) -> Vec<Position> {
    let start = Position::new(rule, Size::default());
    (0..=moves.len()).map(|plies| after(&start, &moves[..plies])).collect()
}
