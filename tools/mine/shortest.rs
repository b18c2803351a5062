//! Gives a puzzle the quickest win that a long search finds.

use wuzi_core::{
    engine::Limits,
    practice::{
        Prover,
        puzzles::{Puzzle, Theme},
    },
    rules::{Point, Position},
};

use crate::sieve::needs_its_theme;

const NODES: u64 = 300_000;

/// Its theme follows a new solution, and it is then unrated. A quicker win that fits no theme is
/// passed over: a player who finds it is still told that it wins.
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
    let mut prover = Prover::for_nodes(NODES);
    let limits = Limits { seeks_shortest: true, ..Limits::nodes(NODES) };
    prover
        .proved_line(start, &limits)?
        .win_in()
        .filter(|found| (1..plies as i32).contains(found))?;
    prover.play_out(start, &limits).filter(|line| line.len() < plies)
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
