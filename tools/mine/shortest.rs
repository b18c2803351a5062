//! Gives a puzzle the quickest win that a long search finds.

use std::sync::atomic::AtomicBool;

use wuzi_core::{
    engine::{Limits, Line},
    practice::{
        Prover, after, forced_foul,
        puzzles::{Puzzle, Theme},
    },
    rules::{Point, Position},
};

use crate::sieve::needs_its_theme;

const NODES: u64 = 300_000;

/// Its theme follows a new solution, and it is then unrated. A quicker win that fits no theme is passed over: a player who
/// finds it is still told that it wins.
pub fn shortened(puzzle: Puzzle) -> Puzzle {
    let position = puzzle.position();
    let solution =
        (!puzzle.theme.is_defensive()).then(|| quicker_win(&position, puzzle.solution.len()));
    let better = solution.flatten().and_then(|solution| {
        let theme = Theme::of_win(&position, &solution)?;
        needs_its_theme(&position, theme, &solution).then_some((theme, solution))
    });
    match better {
        Some((theme, solution)) => Puzzle { theme, solution, rating: 0, ..puzzle },
        None => puzzle,
    }
}

/// A win in fewer plies, against the longest defence.
fn quicker_win(start: &Position, plies: usize) -> Option<Vec<Point>> {
    let prover = &mut Prover::for_nodes(NODES);
    let mut best = |position: &Position| -> Option<Line> {
        let limits = Limits { seeks_shortest: true, ..Limits::nodes(NODES) };
        prover.engine.analyse(position, &limits, &AtomicBool::new(false), &mut |_| {}).lines.pop()
    };
    best(start)?.win_in().filter(|&found| found > 0 && (found as usize) < plies)?;
    let (mut position, mut line) = (start.clone(), Vec::new());
    while position.to_move().is_some() {
        let proved = || best(&position).filter(|it| it.win_in().is_some()).map(|it| it.first());
        let next = forced_foul(&position).or_else(proved)?;
        position = after(&position, &[next]);
        line.push(next);
    }
    (line.len() < plies).then_some(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roundabout_solution_gives_way_and_the_id_stays() {
        let row = "e538af55\tfreestyle\tthrees-and-fours\t2210\t\
                   f9 f10 e10 g8 g9 e9 d8 h9 d7 d9 e8 g10\t\
                   c6 b5 c8 b8 e6 b9 d6 f6 e7 c9 a9 f8 d5 d4 e4 e5 b7 a8 f3";
        let puzzle = shortened(Puzzle::parse(row).unwrap());
        assert_eq!((puzzle.id.as_str(), puzzle.solution.len()), ("e538af55", 13));
    }
}
