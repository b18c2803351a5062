//! Renju's fouls, as the Renju International Federation defines them. They bind Black alone.

use serde::Serialize;

use super::{Board, Direction, Point, Run, Side::Black};
use crate::{message, message::Message};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl Foul {
    /// Why Black may not play at `point`.
    pub fn explanation(self, point: Point) -> Message {
        match self {
            Self::Overline => message!("{point} is forbidden: it makes six or more in a row"),
            Self::DoubleFour => message!("{point} is forbidden: it makes two fours"),
            Self::DoubleThree => message!("{point} is forbidden: it makes two open threes"),
        }
        .with("point", point)
    }
}

/// The foul that a black stone at the free point `at` would be. The board is left as it was.
pub(super) fn foul_at(board: &mut Board, at: Point) -> Option<Foul> {
    // Exactly five wins whatever else the stone makes.
    if makes_five(board, at) {
        return None;
    }
    if board.runs(at, Black).any(|run| run.length() > 5) {
        return Some(Foul::Overline);
    }
    with_stone(board, at, |board| {
        if Direction::ALL.into_iter().map(|line| count_fours(board, at, line)).sum::<usize>() > 1 {
            Some(Foul::DoubleFour)
        } else {
            is_double_three(board, at).then_some(Foul::DoubleThree)
        }
    })
}

fn makes_five(board: &Board, at: Point) -> bool {
    board.runs(at, Black).any(|run| run.length() == 5)
}

fn with_stone<T>(board: &mut Board, at: Point, look: impl FnOnce(&mut Board) -> T) -> T {
    board.put(at, Black).expect("only free points are tried");
    let seen = look(board);
    board.remove(at);
    seen
}

/// The free points that would lengthen a run. Any four or three through one of its stones can
/// grow only there: a stone further off would not join it.
fn free_ends(board: &Board, run: Run) -> impl Iterator<Item = Point> {
    run.ends(board.size()).filter(|&end| board.is_free(end))
}

fn count_five_points(board: &Board, run: Run) -> usize {
    free_ends(board, run).filter(|&end| board.run(end, Black, run.direction).length() == 5).count()
}

fn count_fours(board: &Board, at: Point, line: Direction) -> usize {
    let run = board.run(at, Black, line);
    let five_points = count_five_points(board, run);
    // Both ends of a straight four complete the same four stones.
    if run.length() == 4 { five_points.min(1) } else { five_points }
}

/// The points that turn the stones through `at` into a straight four.
fn straight_four_points(board: &Board, at: Point, line: Direction) -> Vec<Point> {
    let is_straight_four = |end: Point| {
        let four = board.run(end, Black, line);
        // Each end must be free, with no black stone behind it to turn the five into six.
        let makes_exactly_five = |stone: Point, way: i32| {
            let past = |steps| board.size().step(stone, line, way * steps);
            past(1).is_some_and(|next| board.is_free(next))
                && past(2).and_then(|behind| board.stone_at(behind)) != Some(Black)
        };
        four.length() == 4 && makes_exactly_five(four.first, -1) && makes_exactly_five(four.last, 1)
    };
    free_ends(board, board.run(at, Black, line)).filter(|&end| is_straight_four(end)).collect()
}

fn is_double_three(board: &mut Board, at: Point) -> bool {
    let threes = Direction::ALL.map(|line| straight_four_points(board, at, line));
    // Counting the shapes first spares nearly every point the recursion.
    if threes.iter().filter(|points| !points.is_empty()).count() < 2 {
        return false;
    }
    let mut is_playable = |point| !makes_five(board, point) && foul_at(board, point).is_none();
    threes.iter().filter(|points| points.iter().any(|&point| is_playable(point))).nth(1).is_some()
}
