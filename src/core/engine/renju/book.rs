//! White's best fourth moves in each of the 26 openings, with what the best fifth moves are then
//! worth. It is too much to search during a game, so the tool `book` has.

use std::sync::{LazyLock, atomic::AtomicBool};

use super::{Fifths, search_fifths};
use crate::{
    engine::{Build, judge::Judge},
    game::{NamedOpening, Step},
    rules::{Point, Position, PositionKey, Symmetry},
};

const FOURTHS: usize = 14;
const CHECKED: &str = "a test reads every row";

struct Row {
    opening: NamedOpening,
    /// In the view that the opening is known by.
    fourth: Point,
    key: PositionKey,
    fifths: Fifths,
}

static ROWS: LazyLock<Vec<Row>> =
    LazyLock::new(|| include_str!("book.tsv").lines().map(row).collect());

fn row(line: &str) -> Row {
    let mut words = line.split('\t');
    let mut next = || words.next().expect(CHECKED);
    let opening: NamedOpening = next().parse().expect(CHECKED);
    let fourth = next().parse().expect(CHECKED);
    let key = PositionKey::of(&opening.position().with_stone(fourth)).0;
    Row { opening, fourth, key, fifths: std::array::from_fn(|_| next().parse().expect(CHECKED)) }
}

/// For a position of three stones, in its own view.
pub(super) fn fourths(position: &Position) -> Vec<(Point, Fifths)> {
    let Some(opening) = NamedOpening::of(position) else { return Vec::new() };
    let view = PositionKey::of(&opening.position()).1.then(PositionKey::of(position).1.inverse());
    let rows = ROWS.iter().filter(|row| row.opening == opening);
    rows.map(|row| (view.apply(position.size(), row.fourth), row.fifths)).collect()
}

pub(super) fn fifths(position: &Position) -> Option<Fifths> {
    let key = PositionKey::of(position).0;
    ROWS.iter().find(|row| row.key == key).map(|row| row.fifths)
}

/// The rows of one opening, as the file has them. Each is searched for so many nodes.
pub fn search_rows(opening: NamedOpening, nodes: u64) -> Vec<String> {
    let (position, stop) = (opening.position(), AtomicBool::new(false));
    // Every level reads the book, so it is made by the build that never changes.
    let judge = &mut Judge::new(Build::LIGHT, nodes, None, &stop);
    // Every rule allows these.
    let central = position.legal_points().filter(|&at| !Step::Within(7).bars(at, position.size()));
    let fourths = judge.best(&position, Symmetry::distinct(&position, central), FOURTHS, 1);
    let row = |fourth: Point| {
        let fifths = search_fifths(&position.with_stone(fourth), judge).map(|it| it.to_string());
        format!("{opening}\t{fourth}\t{}", fifths.join("\t"))
    };
    fourths.iter().map(|line| line.first()).map(row).collect()
}
