//! Judges positions and moves without searching.
//!
//! The search sees only [`Evaluator::evaluate`] and [`Evaluator::policy`], and never reports its
//! moves: the evaluator catches up from the board's log of changes when it is asked. Another
//! evaluation needs to replace nothing outside this folder.

mod head;
pub mod layout;
mod weights;

use head::{HiddenWeights, Inputs};
use layout::{HIDDEN, NEAR, Role, distance_index};
pub use weights::Weights;
use weights::{Features, RoleWeights};

use super::{
    board::{Cell, Danger, Pattern, PatternBoard, ThreatLevel},
    score::Score,
};
use crate::rules::{Rule, Side};

/// Both colours' features after some number of stones.
#[derive(Clone, Copy)]
struct Sums {
    by_side: [Features; 2],
    /// The stones that they were summed for.
    key: u64,
}

pub struct Evaluator<'a> {
    weights: [&'a RoleWeights; 2],
    /// Indexed by the number of stones.
    sums: Vec<Sums>,
}

impl<'a> Evaluator<'a> {
    pub fn new(weights: &'a Weights, rule: Rule) -> Self {
        let weights = Side::BOTH.map(|side| weights.role(Role::of(rule, side)));
        let empty = Sums { by_side: weights.map(|role| role.feature_biases), key: 0 };
        Self { weights, sums: vec![empty] }
    }

    /// The worth of the position to the side to move.
    pub fn evaluate(&mut self, board: &PatternBoard) -> Score {
        if self.sums.len() <= board.stones() {
            self.sums.resize(board.stones() + 1, self.sums[0]);
        }
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512bw") {
            // SAFETY: the processor has just been found to have these instructions.
            return unsafe { self.evaluate_avx512(board) };
        } else if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just been found to have these instructions.
            return unsafe { self.evaluate_avx2(board) };
        }
        self.evaluate_portable(board)
    }

    pub fn policy(&self, board: &PatternBoard) -> Policy<'a> {
        let (side, danger) = (board.to_move(), board.danger());
        let own = self.weights[side as usize];
        Policy {
            own: own.policy(danger, true),
            other: self.weights[side.other() as usize].policy(danger, false),
            distances: &own.distance_policy,
            recent: [board.recent(0), board.recent(1)],
            danger,
        }
    }

    fn evaluate_portable(&mut self, board: &PatternBoard) -> Score {
        self.evaluate_with(board, head::products)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn evaluate_avx2(&mut self, board: &PatternBoard) -> Score {
        self.evaluate_with(board, |inputs, weights| head::products_avx2(inputs, weights))
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512bw")]
    fn evaluate_avx512(&mut self, board: &PatternBoard) -> Score {
        self.evaluate_with(board, |inputs, weights| head::products_avx512(inputs, weights))
    }

    #[inline(always)]
    fn evaluate_with(
        &mut self,
        board: &PatternBoard,
        products: impl Fn(&Inputs, &HiddenWeights) -> [i32; HIDDEN],
    ) -> Score {
        self.catch_up(board);
        let (mover, sums) = (board.to_move(), &self.sums[board.stones()].by_side);
        let inputs = head::inputs(&sums[mover as usize], &sums[mover.other() as usize]);
        let weights = self.weights[mover as usize];
        head::output(products(&inputs, &weights.hidden_weights), weights)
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
pub struct Policy<'a> {
    own: &'a [i16; Pattern::INDEX_RANGE],
    other: &'a [i16; Pattern::INDEX_RANGE],
    distances: &'a [i16],
    recent: [Option<Cell>; 2],
    danger: Danger,
}

impl Policy<'_> {
    /// The logarithm of the odds that the move is best, in 256ths and up to a constant.
    #[inline]
    pub fn score(&self, board: &PatternBoard, cell: Cell) -> i32 {
        let own = board.pattern(cell, board.to_move());
        let other = board.pattern(cell, board.to_move().other());
        let [last, previous] = distance_indices(self.danger, self.recent, cell, own);
        i32::from(self.own[own.index()])
            + i32::from(self.other[other.index()])
            + i32::from(self.distances[last])
            + i32::from(self.distances[previous])
    }
}

/// The places in the distance policy for a move's distances from the last two stones.
#[inline]
pub fn distance_indices(
    danger: Danger,
    recent: [Option<Cell>; 2],
    cell: Cell,
    own: Pattern,
) -> [usize; 2] {
    let place = |earlier: usize| {
        let class = recent[earlier].map_or(0, |from| CLASSES[cell.relative_to(from).index()]);
        distance_index(danger, earlier, own.threat() >= ThreatLevel::Three, class.into())
    };
    [place(0), place(1)]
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

#[cfg(test)]
mod tests;
