//! What a player is asked to do on a position, and whether a move does it.

use super::{
    Choice, Prover,
    puzzles::{Puzzle, is_four},
};
use crate::{
    coach::threats::{Tactic, on_board, tactic},
    engine::{Limits, Line},
    rules::{Move, Point, Position, Side},
};

/// Enough for nearly every move, in a third of a second.
const FIRST_NODES: u64 = 200_000;
/// For a move that leaves the attacker ahead, where a win may lie deeper.
const CLOSER_NODES: u64 = 1_500_000;
const AHEAD: f64 = 0.56;
/// A move with this chance probably wins, even if that cannot be proved.
const FAR_AHEAD: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Play on to five, against the best defence.
    Win,
    /// The same, starting with this tactic.
    WinBy(Tactic),
    Make(Tactic),
    /// Find a move after which the opponent has no forced win.
    Defend,
    /// Stop the four or the open three that is on the board, whatever may come later.
    Block,
    /// Point out where Black may not play.
    FindFoul,
    /// Play one of the moves that are listed as good.
    Choose(&'static Choice),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exercise {
    pub position: Position,
    pub goal: Goal,
    /// One way to do it, with the opponent's replies.
    pub solution: Vec<Point>,
}

/// What a move came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// With the play that remains, from the opponent's reply on.
    Right(Vec<Point>),
    Wrong(Miss, Vec<Point>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// The opponent now wins by force.
    Loses,
    /// The opponent has a defence.
    LetsGo,
    /// It may well win, but no proof was found.
    Unproved,
    /// A four, after which the block is still to be made.
    Delays,
    /// It wins, but by a longer way than a lesson is about.
    Wanders,
    NotAsked,
}

impl Miss {
    /// Whether it is held against the player.
    pub fn counts(self) -> bool {
        matches!(self, Self::Loses | Self::LetsGo | Self::NotAsked)
    }
}

/// A move that only a search can rule on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// After the move.
    position: Position,
    is_defence: bool,
}

impl From<&Puzzle> for Exercise {
    fn from(puzzle: &Puzzle) -> Self {
        Self {
            position: puzzle.position(),
            goal: puzzle.theme.goal(),
            solution: puzzle.solution.clone(),
        }
    }
}

impl Exercise {
    pub fn player(&self) -> Side {
        self.position.mover(self.position.moves().len())
    }

    /// What is left to do after the player's move and the first of `rest`, its reply.
    pub fn following(&self, played: Point, rest: &[Point]) -> Self {
        let position = after(&self.position, &[played, rest[0]]);
        let goal = if self.goal == Goal::Defend { Goal::Defend } else { Goal::Win };
        Self { position, goal, solution: rest[1..].to_vec() }
    }

    /// Rules on a move at a free point at once, or says what to search.
    pub fn rule_on(&self, point: Point) -> Result<Ruling, Question> {
        let Self { position, goal, solution } = self;
        let made = tactic(position, point, self.player());
        let asked = |is_it: bool| match is_it {
            true => Ruling::Right(Vec::new()),
            false => Ruling::Wrong(Miss::NotAsked, Vec::new()),
        };
        match *goal {
            _ if solution[0] == point => Ok(Ruling::Right(solution[1..].to_vec())),
            Goal::FindFoul => Ok(asked(position.foul_at(point).is_some())),
            Goal::Choose(choice) => Ok(asked(choice.right.contains(&point))),
            _ if made == Some(Tactic::Five) => Ok(asked(true)),
            Goal::Make(wanted) => Ok(asked(made == Some(wanted))),
            Goal::WinBy(wanted) if made != Some(wanted) => Ok(asked(false)),
            Goal::Block if blocks(position, point) => Ok(asked(true)),
            Goal::Block if made.is_some_and(is_four) && !leaves_five(position, point) => {
                Ok(Ruling::Wrong(Miss::Delays, Vec::new()))
            }
            Goal::Win | Goal::WinBy(_) | Goal::Defend | Goal::Block => Err(Question {
                position: after(position, &[point]),
                is_defence: matches!(goal, Goal::Defend | Goal::Block),
            }),
        }
    }
}

impl Question {
    /// Searches, for a few seconds at most.
    pub fn answer(&self) -> Ruling {
        let Self { position, is_defence } = self;
        let prover = &mut Prover::for_nodes(CLOSER_NODES);
        let attackers_chance =
            |line: &Line| if *is_defence { line.win_chance() } else { 1.0 - line.win_chance() };
        let mut reply = prover.outlook(position, FIRST_NODES);
        if reply.as_ref().is_some_and(|r| r.win_in().is_none() && attackers_chance(r) > AHEAD) {
            reply = prover.outlook(position, CLOSER_NODES);
        }
        let Some(reply) = reply else { return Ruling::Wrong(Miss::LetsGo, Vec::new()) };
        let mut to_the_end = || prover.play_out(position, &Limits::nodes(CLOSER_NODES));
        match reply.win_in() {
            Some(1..) => {
                Ruling::Wrong(Miss::Loses, to_the_end().unwrap_or_else(|| reply.points().to_vec()))
            }
            _ if *is_defence => Ruling::Right(Vec::new()),
            Some(_) => to_the_end().map_or(Ruling::UNPROVED, Ruling::Right),
            None if attackers_chance(&reply) > FAR_AHEAD => Ruling::UNPROVED,
            None => Ruling::Wrong(Miss::LetsGo, vec![reply.first()]),
        }
    }
}

impl Ruling {
    pub const UNPROVED: Self = Self::Wrong(Miss::Unproved, Vec::new());
}

/// Whether the move leaves the opponent no four and no open three.
pub fn blocks(position: &Position, point: Point) -> bool {
    let position = after(position, &[point]);
    position.to_move().is_some_and(|opponent| on_board(&position, opponent).is_empty())
}

fn leaves_five(position: &Position, point: Point) -> bool {
    let position = after(position, &[point]);
    let mut free = position.board().free_points();
    position.to_move().is_some_and(|opponent| free.any(|at| position.wins_at(at, opponent)))
}

/// The position at the end of a line, which must be one that can be played.
pub fn after(position: &Position, line: &[Point]) -> Position {
    let mut position = position.clone();
    for &point in line {
        position.play(Move::Place(point)).expect("a line that can be played");
    }
    position
}
