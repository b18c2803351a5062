//! The pattern evaluation: it counts how many points have each pattern, and not where they lie.
//!
//! Its weights must not change. The levels' strength rests on them, and so does the network.

mod head;
mod layout;
mod weights;

use layout::{DISTANCES, DistancePolicy, NEAR};
use weights::{Features, RoleWeights};

use super::{Instructions, Role};
use crate::{
    engine::{
        board::{Cell, Pattern, PatternBoard, ThreatLevel},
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

    pub fn policy(&self, board: &PatternBoard) -> Policy {
        let (side, danger) = (board.to_move(), board.danger());
        let own = self.weights[side as usize];
        Policy {
            own: own.policy(danger, true),
            other: self.weights[side.other() as usize].policy(danger, false),
            distances: &own.distance_policy[danger as usize],
            recent: [board.recent(0), board.recent(1)],
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, board: &PatternBoard) {
        let is_current = |&stones: &usize| self.sums[stones].key == board.key_at(stones);
        let known = (1..=board.stones()).rev().find(is_current).unwrap_or(0);
        for stone in known + 1..=board.stones() {
            for side in Side::BOTH {
                let rows = &self.weights[side as usize].rows;
                let mut sums = self.sums[stone - 1].by_side[side as usize].0;
                for change in board.changes(stone, side) {
                    let (before, after) =
                        (&rows[change.before.index()], &rows[change.after.index()]);
                    for (lane, sum) in sums.iter_mut().enumerate() {
                        *sum = sum.wrapping_add(after.0[lane]).wrapping_sub(before.0[lane]);
                    }
                }
                self.sums[stone].by_side[side as usize].0 = sums;
            }
            self.sums[stone].key = board.key_at(stone);
        }
    }
}

/// Rates the moves of one position.
pub struct Policy {
    own: &'static [i16; Pattern::INDEX_RANGE],
    other: &'static [i16; Pattern::INDEX_RANGE],
    distances: &'static DistancePolicy,
    recent: [Option<Cell>; 2],
}

impl Policy {
    /// The logarithm of the odds that the move is best, in 256ths and up to a constant.
    #[inline(always)]
    pub fn score(&self, board: &PatternBoard, cell: Cell) -> i32 {
        let own = board.pattern(cell, board.to_move());
        let other = board.pattern(cell, board.to_move().other());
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
