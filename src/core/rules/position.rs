//! The referee: a board, whose turn it is, and whether the game is over.

use super::{Board, Foul, Move, Point, Rule, Run, Side, Size, foul};
use crate::{message, message::Message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    ToMove(Side),
    Five { winner: Side },
    BlackFouled { at: Point, foul: Foul },
    Full,
}

/// Why a move cannot be made at all. A foul is not among these: it can be made, and loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    OffBoard(Point, Size),
    Occupied(Point),
    AfterTheEnd(Move),
}

impl From<Illegal> for Message {
    fn from(illegal: Illegal) -> Self {
        match illegal {
            Illegal::OffBoard(point, size) => {
                message!("{point} is off the {size}×{size} board", point = point, size = size)
            }
            Illegal::Occupied(point) => message!("{point} is already occupied", point = point),
            Illegal::AfterTheEnd(played) => {
                message!("{point} comes after the end of the game", point = played)
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rule: Rule,
    board: Board,
    first_to_move: Side,
    moves: Vec<Move>,
    status: Status,
}

impl Position {
    pub fn new(rule: Rule, size: Size) -> Self {
        Self {
            rule,
            board: Board::new(size),
            first_to_move: Side::Black,
            moves: Vec::new(),
            status: Status::ToMove(Side::Black),
        }
    }

    /// A position that starts from set-up stones, which must leave a game to play.
    pub fn from_setup(rule: Rule, board: Board, to_move: Side) -> Result<Self, Message> {
        let wins = |&(point, side): &_| rule.winning_runs(&board, point, side).next().is_some();
        if let Some((point, _)) = board.stones().find(wins) {
            return Err(message!("The set-up stones already make five at {point}", point = point));
        }
        let status = if board.is_full() { Status::Full } else { Status::ToMove(to_move) };
        Ok(Self { rule, board, first_to_move: to_move, moves: Vec::new(), status })
    }

    /// Whether this is the usual start: an empty board, with Black to move.
    pub fn is_usual_start(&self) -> bool {
        self.board.is_empty() && self.to_move() == Some(Side::Black)
    }

    /// Whether both have the same stones and the same side to move, under whatever rules.
    pub fn has_stones_of(&self, other: &Self) -> bool {
        self.board == other.board && self.next_mover() == other.next_mover()
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> Size {
        self.board.size()
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn status(&self) -> Status {
        self.status
    }

    /// The moves made since the start; set-up stones are not among them.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Where the last move put its stone.
    pub fn last_point(&self) -> Option<Point> {
        self.moves.last()?.point()
    }

    pub fn to_move(&self) -> Option<Side> {
        match self.status {
            Status::ToMove(side) => Some(side),
            _ => None,
        }
    }

    /// Who makes the move with this index, counted from 0.
    pub fn mover(&self, index: usize) -> Side {
        if index.is_multiple_of(2) { self.first_to_move } else { self.first_to_move.other() }
    }

    /// Who would move next, even if the game is over.
    pub fn next_mover(&self) -> Side {
        self.mover(self.moves.len())
    }

    /// The position after a move at this point, or the same one if that is illegal.
    pub fn with_stone(&self, point: Point) -> Self {
        let mut after = self.clone();
        after.play(Move::Place(point)).ok();
        after
    }

    /// Whether a stone of `side` at the free point would win.
    pub fn wins_at(&self, point: Point, side: Side) -> bool {
        self.rule.winning_runs(&self.board, point, side).next().is_some()
    }

    /// The runs that won the game; one stone can complete several.
    pub fn winning_runs(&self) -> Vec<Run> {
        match (self.status, self.last_point()) {
            (Status::Five { winner }, Some(point)) => {
                self.rule.winning_runs(&self.board, point, winner).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The foul that the side to move would commit at this point.
    pub fn foul_at(&self, point: Point) -> Option<Foul> {
        (self.mover_can_foul() && self.board.is_free(point))
            .then(|| foul::foul_at(&mut self.board.clone(), point))?
    }

    /// Every point that is forbidden to the side to move.
    pub fn forbidden(&self) -> impl Iterator<Item = (Point, Foul)> {
        self.board.free_points().filter_map(|point| Some((point, self.foul_at(point)?)))
    }

    /// The points that the side to move can play without a foul. With none, it has to pass.
    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.board
            .free_points()
            .filter(|&point| self.to_move().is_some() && self.foul_at(point).is_none())
    }

    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        let side = self.to_move().ok_or(Illegal::AfterTheEnd(played))?;
        self.status = match played {
            Move::Place(point) => self.place(point, side)?,
            Move::Pass => Status::ToMove(side.other()),
        };
        self.moves.push(played);
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let undone = self.moves.pop()?;
        if let Move::Place(point) = undone {
            self.board.remove(point);
        }
        self.status = Status::ToMove(self.mover(self.moves.len()));
        Some(undone)
    }

    fn mover_can_foul(&self) -> bool {
        self.to_move().is_some_and(|side| self.rule.binds(side))
    }

    fn place(&mut self, point: Point, side: Side) -> Result<Status, Illegal> {
        self.board.check_free(point)?;
        let foul = self.rule.foul(&mut self.board, point, side);
        self.board.put(point, side)?;
        Ok(if let Some(foul) = foul {
            Status::BlackFouled { at: point, foul }
        } else if self.wins_at(point, side) {
            Status::Five { winner: side }
        } else if self.board.is_full() {
            Status::Full
        } else {
            Status::ToMove(side.other())
        })
    }
}
