//! What the coach draws on a position.

use super::{
    analysis::Worth,
    threats::{self, Tactic, Threat},
};
use crate::{
    game::Verdict,
    rules::{Point, Position, Run, Side},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Markup {
    /// Each is outlined and named. Its stones may be among the ghosts.
    pub threats: Vec<Threat>,
    /// The first and last point of each row that might have been made, or that does not count.
    pub rows: Vec<[Point; 2]>,
    pub winning_points: Vec<(Point, Side, Tactic)>,
    /// Stones that are not on the board, numbered from 1.
    pub ghosts: Vec<(Point, Side)>,
    /// The best first.
    pub candidates: Vec<(Point, Option<Worth>)>,
    /// Moves that are proved to lose, each with how many the opponent then needs.
    pub losing: Vec<(Point, u32)>,
    /// Moves that are not proved to lose.
    pub holding: Vec<Point>,
    /// Moves that the player has left out of a search, or has kept it to.
    pub excluded: Vec<Point>,
    pub included: Vec<Point>,
    /// Points to play at, such as a hint.
    pub targets: Vec<Point>,
    /// A free point that is not the one to play at.
    pub ruled_out: Option<Point>,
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

    /// What a stone at the free point would be part of: its threats, and any row of five or more.
    pub fn of_stone(position: &Position, point: Point, side: Side) -> Self {
        let long = position.board().runs(point, side).filter(|run| run.length() >= 5);
        let rows: Vec<_> = long.map(|Run { first, last, .. }| [first, last]).collect();
        let threats =
            if rows.is_empty() { threats::made_by(position, point, side) } else { vec![] };
        Self { threats, rows, ..Self::default() }
    }

    pub fn of_threat(threat: &Threat) -> Self {
        Self { threats: vec![threat.clone()], ..Self::default() }
    }

    pub fn of_target(point: Point) -> Self {
        Self { targets: vec![point], ..Self::default() }
    }

    /// Its threats as mere rows, for shapes that nobody has made.
    pub fn sketched(mut self) -> Self {
        self.rows.extend(self.threats.drain(..).map(|threat| threat.ends()));
        self
    }

    /// Both, with nothing drawn twice.
    pub fn and(mut self, other: Self) -> Self {
        fn add<T: PartialEq>(all: &mut Vec<T>, more: Vec<T>) {
            for item in more {
                if !all.contains(&item) {
                    all.push(item);
                }
            }
        }
        add(&mut self.threats, other.threats);
        add(&mut self.rows, other.rows);
        add(&mut self.winning_points, other.winning_points);
        add(&mut self.ghosts, other.ghosts);
        add(&mut self.candidates, other.candidates);
        add(&mut self.targets, other.targets);
        self.rows.retain(|&row| self.threats.iter().all(|threat| threat.ends() != row));
        Self {
            ruled_out: self.ruled_out.or(other.ruled_out),
            names_points: self.names_points || other.names_points,
            verdict: self.verdict.or(other.verdict),
            ..self
        }
    }
}
