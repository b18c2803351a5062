//! The pattern evaluation: it counts how many points have each pattern, and not where they lie.
//!
//! Its weights must not change. The levels' strength rests on them, and so does the network.

mod head;
mod layout;
mod weights;

use layout::{DISTANCES, DistancePolicy, NEAR};
use weights::{Features, RoleWeights};

use super::{Instructions, Role, instructions::zip};
use crate::{
    engine::{
        board::{Cell, Pattern, PatternBoard, Prospects, ThreatLevel},
        score::Score,
    },
    rules::{Rule, Side},
};

/// Both colours' features after some number of stones.
#[derive(Clone, Copy)]
struct Sums {
    by_side: [Features; 2],
    /// The stones that they were summed for.
    key: u64,
}

pub struct PatternEvaluator {
    weights: [&'static RoleWeights; 2],
    /// Indexed by the number of stones.
    sums: Vec<Sums>,
}

impl PatternEvaluator {
    pub fn new(rule: Rule) -> Self {
        let weights = Side::BOTH.map(|side| RoleWeights::of(Role::of(rule, side)));
        let empty = Sums { by_side: weights.map(|role| role.feature_biases), key: 0 };
        Self { weights, sums: vec![empty] }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, board: &PatternBoard, with: Instructions) -> Score {
        if self.sums.len() <= board.stones() {
            self.sums.resize(board.stones() + 1, self.sums[0]);
        }
        self.catch_up(board);
        let (mover, sums) = (board.to_move(), &self.sums[board.stones()].by_side);
        let inputs = head::inputs(&sums[mover as usize], &sums[mover.other() as usize]);
        let weights = self.weights[mover as usize];
        head::output(with.products(&inputs, &weights.hidden_weights.0), weights)
    }

    #[inline(always)]
    pub fn policy(&self, board: &PatternBoard) -> Policy {
        let (side, danger) = (board.to_move(), board.danger());
        let own = self.weights[side as usize];
        Policy {
            own: own.policy(danger, true),
            other: self.weights[side.other() as usize].policy(danger, false),
            distances: &own.distance_policy[danger as usize],
            mover: side,
            recent: [board.recent(0), board.recent(1)],
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, board: &PatternBoard) {
        let is_current = |&stones: &usize| self.sums[stones].key == board.key_at(stones);
        let known = (1..=board.stones()).rev().find(is_current).unwrap_or(0);
        for stone in known + 1..=board.stones() {
            let mut by_side = self.sums[stone - 1].by_side;
            for change in board.changes(stone).all() {
                for (side, sums) in Side::BOTH.into_iter().zip(&mut by_side) {
                    let row = |it: Prospects| {
                        &self.weights[side as usize].rows[it.pattern(side).index()].0
                    };
                    let change = zip(row(change.after), row(change.before), i16::wrapping_sub);
                    sums.0 = zip(&sums.0, &change, i16::wrapping_add);
                }
            }
            self.sums[stone] = Sums { by_side, key: board.key_at(stone) };
        }
    }
}

/// Rates the moves of one position.
#[derive(Clone, Copy)]
pub struct Policy {
    own: &'static [i16; Pattern::INDEX_RANGE],
    other: &'static [i16; Pattern::INDEX_RANGE],
    distances: &'static DistancePolicy,
    mover: Side,
    recent: [Option<Cell>; 2],
}

impl Policy {
    /// The logarithm of the odds that the move is best, in 256ths and up to a constant.
    #[inline(always)]
    pub fn score(&self, board: &PatternBoard, cell: Cell) -> i32 {
        let own = board.pattern(cell, self.mover);
        let other = board.pattern(cell, self.mover.other());
        let distances = |earlier: usize| {
            let class = self.recent[earlier].map_or(0, |it| CLASSES[cell.relative_to(it).index()]);
            let forces = own.threat() >= ThreatLevel::Three;
            self.distances[earlier][usize::from(forces)][usize::from(class).min(DISTANCES - 1)]
        };
        i32::from(self.own[own.index()])
            + i32::from(self.other[other.index()])
            + i32::from(distances(0))
            + i32::from(distances(1))
    }
}

/// The class of each offset between two cells.
static CLASSES: [u8; Cell::COUNT] = {
    const SPAN: i32 = 2 * NEAR as i32 + 1;
    let mut classes = [0; Cell::COUNT];
    let mut offset = 0;
    while offset < SPAN * SPAN {
        let (across, up) = (offset % SPAN - NEAR as i32, offset / SPAN - NEAR as i32);
        let (a, b) = (across.unsigned_abs(), up.unsigned_abs());
        let (long, short) = if a > b { (a, b) } else { (b, a) };
        let cell = Cell::from_index(0).shifted(across, up);
        classes[cell.index()] = (long * (long + 1) / 2 + short) as u8;
        offset += 1;
    }
    classes
};
