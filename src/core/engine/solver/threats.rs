//! The full solver. It tries every sequence of threats, the shorter ones first.

use std::cmp::Reverse;

use super::{Win, decisive_threat, quick_win, win_at_sight};
use crate::engine::{
    board::{Cell, PatternBoard, ThreatLevel},
    budget::Budget,
    eval::Evaluator,
    score,
    table::{Bound, TableEntry, TranspositionTable},
};

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threats {
    Fours,
    ThreesAndFours,
}

/// What an attack came to. Only `TooDeep` can change with more depth.
#[derive(Clone, Copy)]
enum Attack<T> {
    Won(T),
    Failed,
    TooDeep,
}

use Attack::*;

pub struct Solver<'a, 'b> {
    pub board: &'a mut PatternBoard,
    pub budget: &'a mut Budget<'b>,
    pub evaluator: &'a Evaluator,
    pub table: &'a TranspositionTable,
    pub threats: Threats,
    /// It gives up when the budget's count of nodes reaches this.
    pub last_node: u64,
}

impl Solver<'_, '_> {
    /// What it learns stays in the table, so a later call goes on where this one gave up.
    pub fn solve(&mut self) -> Option<Win> {
        let mut depth = 1;
        loop {
            match self.attack(depth) {
                Won(win) => return Some(win),
                TooDeep if !self.is_spent() => depth += 1,
                TooDeep | Failed => return None,
            }
        }
    }

    fn is_spent(&self) -> bool {
        self.budget.is_spent() || self.budget.nodes() >= self.last_node
    }

    /// A key of its own keeps a failed attack from being read as a score.
    fn key(&self) -> u64 {
        self.board.key().wrapping_add(1 + self.threats as u64)
    }

    fn attack(&mut self, depth: i32) -> Attack<Win> {
        let at_sight = win_at_sight(self.board);
        if let Some(win) = at_sight.filter(|win| win.plies <= 3 || self.threats != Threats::Fours) {
            return Won(win);
        }
        if depth == 0 && self.threats == Threats::Fours {
            return TooDeep;
        }
        if depth == 0 {
            return quick_win(self.board, self.budget).map_or(TooDeep, Won);
        }
        if let Some(outcome) = self.recall(depth) {
            return outcome;
        }
        let outcome = self.try_threats(depth);
        if !self.is_spent() {
            self.remember(depth, outcome);
        }
        outcome
    }

    fn try_threats(&mut self, depth: i32) -> Attack<Win> {
        // A block that the defender forces is no choice of the attacker's, and costs no depth.
        let is_forced = self.board.has(self.board.to_move().other(), ThreatLevel::Five);
        let moves = if is_forced { self.board.blocks().to_vec() } else { self.threatening_moves() };
        let mut outcome = Failed;
        for first in moves {
            if self.is_spent() {
                return TooDeep;
            }
            if self.board.is_foul(first) {
                continue;
            }
            self.budget.play(self.board, first);
            let reply = self.defend(depth - i32::from(!is_forced));
            self.board.undo();
            match reply {
                Won(plies) => return Won(Win { first, plies: plies + 1 }),
                TooDeep => outcome = TooDeep,
                Failed => {}
            }
        }
        outcome
    }

    /// `Won` holds the plies in which the side to move is sure to lose.
    fn defend(&mut self, depth: i32) -> Attack<usize> {
        let attacker = self.board.to_move().other();
        let (replies, mut longest) = if decisive_threat(self.board).is_some() {
            return Failed;
        } else if self.board.has(attacker, ThreatLevel::Five) {
            (self.board.blocks().to_vec(), 2)
        } else if self.board.has(attacker, ThreatLevel::Unstoppable)
            && self.threats != Threats::Fours
        {
            (self.by_policy(self.board.defences().into_iter().flatten()), 4)
        } else {
            return Failed;
        };
        for reply in replies {
            if self.is_spent() {
                return TooDeep;
            }
            if self.board.is_foul(reply) {
                continue;
            }
            self.budget.play(self.board, reply);
            let outcome = self.attack(depth);
            self.board.undo();
            match outcome {
                Won(win) => longest = longest.max(win.plies + 1),
                Failed => return Failed,
                TooDeep => return TooDeep,
            }
        }
        Won(longest)
    }

    fn threatening_moves(&self) -> Vec<Cell> {
        let side = self.board.to_move();
        if self.threats == Threats::Fours {
            return self.by_policy(self.board.fours(side).into_iter());
        }
        let cells = self.board.candidates().into_iter();
        self.by_policy(cells.filter(|&cell| self.board.threat(cell, side) >= ThreatLevel::Three))
    }

    fn by_policy(&self, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let policy = self.evaluator.quick_policy(self.board);
        let mut cells: Vec<_> = cells.collect();
        cells.sort_by_key(|&cell| Reverse(policy.score(self.board, cell)));
        cells
    }

    fn recall(&self, depth: i32) -> Option<Attack<Win>> {
        let entry = self.table.probe(self.key())?;
        match (entry.best, score::plies_to_end(entry.score)) {
            (Some(first), Some(plies)) => Some(Won(Win { first, plies: plies as usize })),
            _ if entry.bound == Bound::Exact => Some(Failed),
            _ => (entry.depth >= depth).then_some(TooDeep),
        }
    }

    fn remember(&self, depth: i32, outcome: Attack<Win>) {
        let (best, score, bound) = match outcome {
            Won(win) => (Some(win.first), score::win_in(win.plies), Bound::Lower),
            Failed => (None, score::DRAW, Bound::Exact),
            TooDeep => (None, score::DRAW, Bound::Upper),
        };
        self.table
            .store(self.key(), TableEntry { best, score, bound, depth, was_principal: false });
    }
}
