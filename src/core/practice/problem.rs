//! A position from a game or a study, kept to be asked as a puzzle.

use serde::{Deserialize, Serialize};

use super::{Exercise, Prover, blocks, puzzles::Theme};
use crate::{
    coach::threats::{ThreatKind, on_board},
    engine::{Limits, Line},
    message,
    message::Message,
    rules::{Board, Move, Point, Position, Rule, Side, Size},
};

const CHECKING_NODES: u64 = 2_000_000;
/// With more, a pupil would hit on one by chance.
const MOST_DEFENCES: usize = 4;

/// It is held as its file spells it, so one that this release cannot read is still kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Problem {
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

impl Problem {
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

    /// Has the engine find what there is to ask: a forced win, or else a threat that few moves stop.
    /// That takes a few seconds.
    pub fn checked(position: &Position) -> Result<Self, Message> {
        let mut prover = Prover::for_nodes(CHECKING_NODES);
        let best =
            prover.outlook(position, CHECKING_NODES).ok_or_else(|| message!("The game is over"))?;
        let nothing = || {
            message!(
                "The engine finds no forced win here, and no threat that only a few moves stop"
            )
        };
        let (theme, solution) = match best.win_in() {
            Some(1..) => {
                let line = prover
                    .play_out(position, &Limits::nodes(CHECKING_NODES / 4))
                    .ok_or_else(nothing)?;
                (Theme::of_win(position, &line).unwrap_or(Theme::ThreesAndFours), line)
            }
            Some(_) => return Err(message!("The side to move loses whatever it plays")),
            None => {
                let limits = Limits::nodes(CHECKING_NODES);
                let all =
                    prover.engine.try_every_move(position, &limits, &false.into(), &mut |_| {});
                let holding: Vec<_> = all
                    .lines
                    .iter()
                    .filter(|it| it.win_in().is_none_or(|plies| plies > 0))
                    .map(Line::first)
                    .collect();
                let &first = holding
                    .first()
                    .filter(|_| holding.len() <= MOST_DEFENCES)
                    .ok_or_else(nothing)?;
                let threat = on_board(position, position.next_mover().other()).into_iter().next();
                let is_four = threat.is_some_and(|threat| threat.kind >= ThreatKind::Four);
                (
                    if is_four && blocks(position, first) {
                        Theme::BlockFour
                    } else {
                        Theme::Defence
                    },
                    vec![first],
                )
            }
        };
        Self::new(position, theme, &solution).ok_or_else(nothing)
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
