//! The board as the protocol has it: stones that are the engine's or the opponent's, with no word
//! of their colours.

use super::wire::{coordinates, point_at};
use crate::rules::{Board, Move, Point, Position, Rule, Side, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Engine,
    Opponent,
}

impl Owner {
    fn other(self) -> Self {
        if self == Self::Engine { Self::Opponent } else { Self::Engine }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Stones {
    size: Size,
    /// In the order in which they came.
    list: Vec<(Point, Owner)>,
}

impl Stones {
    pub fn new(size: Size) -> Self {
        Self { size, list: Vec::new() }
    }

    /// The moves of a position, for an engine that has this side.
    pub fn of(position: &Position, side: Side) -> Self {
        let owner =
            |index| if position.mover(index) == side { Owner::Engine } else { Owner::Opponent };
        let moves = position.moves().iter().enumerate();
        let list = moves.filter_map(|(index, played)| Some((played.point()?, owner(index))));
        Self { size: position.size(), list: list.collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    fn point(&self, [x, y]: [i32; 2]) -> Result<Point, String> {
        point_at(self.size, [x, y]).ok_or_else(|| format!("{x},{y} is off the board"))
    }

    pub fn add(&mut self, [x, y]: [i32; 2], owner: Owner) -> Result<Point, String> {
        let point = self.point([x, y])?;
        if self.list.iter().any(|&(taken, _)| taken == point) {
            return Err(format!("{x},{y} is occupied"));
        }
        self.list.push((point, owner));
        Ok(point)
    }

    /// Adds the engine's answer. With a second stone the sides are exchanged, because the next
    /// `TURN` is a move of the side that did not place the last one.
    pub fn add_answer(&mut self, free: &[Point]) {
        for (index, &point) in free.iter().enumerate() {
            if index > 0 {
                self.list.iter_mut().for_each(|(_, owner)| *owner = owner.other());
            }
            self.list.push((point, Owner::Engine));
        }
    }

    /// In the order in which they came.
    pub fn coordinates(&self) -> Vec<[i32; 2]> {
        self.list.iter().map(|&(point, _)| coordinates(self.size, point).map(i32::from)).collect()
    }

    pub fn remove(&mut self, [x, y]: [i32; 2]) -> Result<(), String> {
        let point = self.point([x, y])?;
        let index = self.list.iter().position(|&(taken, _)| taken == point);
        self.list.remove(index.ok_or_else(|| format!("there is no stone at {x},{y}"))?);
        Ok(())
    }

    /// The engine's stones less the opponent's.
    fn lead(&self) -> isize {
        self.list.iter().map(|&(_, owner)| if owner == Owner::Engine { 1 } else { -1 }).sum()
    }

    fn first_owner(&self) -> Owner {
        self.list.first().map_or(Owner::Engine, |&(_, owner)| owner)
    }

    /// The position in which the engine is to move.
    pub fn for_engine(&self, rule: Rule) -> Result<Position, String> {
        // The order of the stones is not promised, so it counts only where their numbers say
        // nothing.
        let black = match self.lead() {
            0 => Owner::Engine,
            -1 => Owner::Opponent,
            _ => self.first_owner(),
        };
        self.position(rule, black, if black == Owner::Engine { Side::Black } else { Side::White })
    }

    /// The position, if it is Black's turn, whoever has Black.
    pub fn for_black(&self, rule: Rule) -> Option<Position> {
        (self.lead() == 0).then(|| self.position(rule, self.first_owner(), Side::Black).ok())?
    }

    fn position(&self, rule: Rule, black: Owner, to_move: Side) -> Result<Position, String> {
        let side = |owner| if owner == black { Side::Black } else { Side::White };
        let stones: Vec<_> = self.list.iter().map(|&(point, owner)| (point, side(owner))).collect();
        // A replay tells the search which stones came last. Any other list is taken as a set-up.
        let mut replay = Position::new(rule, self.size);
        let is_in_turn = stones.iter().all(|&(point, side)| {
            replay.to_move() == Some(side) && replay.play(Move::Place(point)).is_ok()
        });
        if is_in_turn && replay.to_move() == Some(to_move) {
            return Ok(replay);
        }
        let mut board = Board::new(self.size);
        for (point, side) in stones {
            board.put(point, side).expect("each stone was checked when it was added");
        }
        let position = Position::from_setup(rule, board, to_move).ok();
        position.filter(|p| p.to_move().is_some()).ok_or_else(|| "the game is over".into())
    }
}
