//! What the coach draws on a position.

use super::threats::{self, Tactic, Threat};
use crate::{
    game::Verdict,
    rules::{Point, Position, Side},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Markup {
    /// Each is outlined and named. Its stones may be among the ghosts.
    pub threats: Vec<Threat>,
    pub winning_points: Vec<(Point, Side, Tactic)>,
    /// Stones that are not on the board, numbered from 1.
    pub ghosts: Vec<(Point, Side)>,
    /// Moves with their winning chances, the best first.
    pub candidates: Vec<(Point, f64)>,
    /// Points to play at, such as a hint.
    pub targets: Vec<Point>,
    /// Whether the words beside the board need its coordinates.
    pub names_points: bool,
    /// A badge on a stone or a ghost.
    pub verdict: Option<(Point, Verdict)>,
}

impl Markup {
    /// The threats and winning points of both sides, while the game goes on.
    pub fn of_threats(position: &Position) -> Self {
        let mut markup = Self::default();
        for side in position.to_move().into_iter().flat_map(|mover| [mover, mover.other()]) {
            markup.threats.extend(threats::on_board(position, side));
            let points = threats::winning_points(position, side).into_iter();
            markup.winning_points.extend(points.map(|(point, tactic)| (point, side, tactic)));
        }
        markup
    }

    /// A line of play from the position, as ghosts.
    pub fn of_line(position: &Position, line: &[Point]) -> Self {
        let movers = (position.moves().len()..).map(|index| position.mover(index));
        Self { ghosts: line.iter().copied().zip(movers).collect(), ..Self::default() }
    }
}
