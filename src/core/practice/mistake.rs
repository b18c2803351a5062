//! A position from the player's own game, kept to be asked again as a puzzle.

use serde::{Deserialize, Serialize};

use super::{Exercise, puzzles::Theme};
use crate::rules::{Board, Move, Point, Position, Rule, Side, Size};

/// It is held as the progress file spells it, so one that this release cannot read is still kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mistake {
    rule: String,
    size: u8,
    /// The stones before the opponent's last move.
    black: String,
    white: String,
    last: Option<String>,
    to_move: Option<Side>,
    theme: String,
    solution: String,
}

impl Mistake {
    /// `solution` starts with the move that was missed, and for a win goes on with the replies.
    /// There is no puzzle if it is empty or cannot be played.
    pub fn new(position: &Position, theme: Theme, solution: &[Point]) -> Option<Self> {
        let last = position.last_point();
        let stones = |side| {
            let stones = position.board().stones().filter(|&(at, _)| Some(at) != last);
            names(stones.filter(|&(_, colour)| colour == side).map(|(at, _)| at))
        };
        let mistake = Self {
            rule: position.rule().id().to_owned(),
            size: position.size().lines(),
            black: stones(Side::Black),
            white: stones(Side::White),
            last: last.map(|point| point.to_string()),
            to_move: position.to_move(),
            theme: theme.id().to_owned(),
            solution: names(solution.iter().copied()),
        };
        mistake.exercise().map(|_| mistake)
    }

    pub fn theme(&self) -> Option<Theme> {
        Theme::with_id(&self.theme)
    }

    pub fn rule(&self) -> Option<Rule> {
        self.rule.parse().ok()
    }

    /// Whether both ask about the same stones.
    pub fn is_like(&self, other: &Self) -> bool {
        let key = |it: &Self| [it.rule.clone(), it.black.clone(), it.white.clone()];
        key(self) == key(other) && (self.size, &self.last) == (other.size, &other.last)
    }

    /// There is none if the file says something that cannot be played.
    pub fn exercise(&self) -> Option<Exercise> {
        let (position, theme) = (self.position()?, self.theme()?);
        let mut solution = points(&self.solution)?;
        solution.truncate(if theme.is_defensive() { 1 } else { usize::MAX });
        let mut end = position.clone();
        for (ply, &point) in solution.iter().enumerate() {
            // The player is never asked for a foul.
            (ply % 2 == 1 || end.foul_at(point).is_none()).then_some(())?;
            end.play(Move::Place(point)).ok()?;
        }
        // A line that stops short of the end has to stop at the player's move.
        if end.to_move() == position.to_move() {
            solution.pop();
        }
        (!solution.is_empty()).then(|| Exercise { position, goal: theme.goal(), solution })
    }

    fn position(&self) -> Option<Position> {
        let mut board = Board::new(Size::try_from(u64::from(self.size)).ok()?);
        for (side, stones) in [(Side::Black, &self.black), (Side::White, &self.white)] {
            points(stones)?.into_iter().try_for_each(|point| board.put(point, side)).ok()?;
        }
        let first = if self.last.is_some() { self.to_move?.other() } else { self.to_move? };
        let mut position = Position::from_setup(self.rule()?, board, first).ok()?;
        if let Some(last) = &self.last {
            position.play(Move::Place(last.parse().ok()?)).ok()?;
        }
        Some(position)
    }
}

fn names(points: impl Iterator<Item = Point>) -> String {
    points.map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
}

fn points(names: &str) -> Option<Vec<Point>> {
    names.split_whitespace().map(|name| name.parse().ok()).collect()
}
