use std::fmt;

use serde::Serialize;
use wuzi_core::{practice::puzzles::Puzzle, rules::Point};

use crate::output::Output;

#[derive(Serialize)]
struct Catalogue(Vec<Entry>);

#[derive(Serialize)]
struct Entry {
    id: &'static str,
    rule: &'static str,
    size: u8,
    moves: Vec<String>,
    solution: Vec<String>,
    theme: &'static str,
    rating: u32,
}

pub fn run(output: Output) -> anyhow::Result<()> {
    let names = |points: &[Point]| points.iter().map(Point::to_string).collect();
    let entry = |puzzle: &'static Puzzle| Entry {
        id: &puzzle.id,
        rule: puzzle.rule.id(),
        size: puzzle.position().size().lines(),
        moves: names(&puzzle.moves),
        solution: names(&puzzle.solution),
        theme: puzzle.theme.id(),
        rating: puzzle.rating,
    };
    output.print(&Catalogue(Puzzle::all().iter().map(entry).collect()))
}

/// Without the solutions, so that the list can be used for practice.
impl fmt::Display for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|Entry { id, rule, moves, theme, rating, .. }| {
            writeln!(f, "{id}  {rating:>4}  {rule:<9}  {theme:<16}  {}", moves.join(" "))
        })
    }
}
