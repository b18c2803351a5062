//! The correction history: what the search has learned of the evaluation's errors.
//!
//! A fight in one part of the board is misjudged alike in all the positions that have it. So each
//! searched node's error is noted under a few of its traits, and later estimates with those traits
//! are moved by it.

use super::tuning::{PLY, Tuning};
use crate::{
    engine::{
        board::{Cell, CellSet, PatternBoard},
        score::Score,
    },
    rules::Side,
};

const TRAITS: usize = 6;
const SLOT_BITS: u32 = 11;

/// A proof says only that the error was large.
const MAX_ERROR: Score = 300;
const MAX_CHANGE: i32 = 500;
const MAX_BIAS: i32 = 2048;

/// What was learned holds for a root that differs by no more than this many stones.
const MAX_CHANGED_STONES: usize = 4;

#[derive(Clone)]
pub struct Corrections {
    /// By the side to move and by trait.
    biases: Box<[[[i16; 1 << SLOT_BITS]; TRAITS]; 2]>,
    /// Each side's stones at the root of the search.
    root: [CellSet; 2],
}

impl Corrections {
    /// For a search from this board. It goes on from the last one's if the game has.
    pub fn following(last: Option<Self>, board: &PatternBoard) -> Self {
        let root = Side::BOTH.map(|side| *board.owned(side));
        let is_near = |last: &Self| {
            let changed = last.root.into_iter().zip(root).flat_map(|(then, now)| then ^ now);
            changed.count() <= MAX_CHANGED_STONES
        };
        let biases =
            last.filter(is_near).map_or_else(|| Box::new([[[0; _]; _]; _]), |it| it.biases);
        Self { biases, root }
    }

    /// What to add to the evaluation.
    #[inline]
    pub fn of(&self, board: &PatternBoard, tuning: &Tuning) -> Score {
        let shares: [_; TRAITS] = [
            tuning.last_move_share,
            tuning.own_move_share,
            tuning.exchange_share,
            tuning.own_moves_share,
            tuning.enemy_stones_share,
            tuning.fours_share,
        ];
        let biases = self.biases[board.to_move() as usize].iter().zip(slots(board));
        let parts = biases.zip(shares).map(|((table, slot), share)| i32::from(table[slot]) * share);
        parts.sum::<i32>() / 1024
    }

    /// Notes that a search to this depth found the corrected estimate too low by `error`.
    pub fn learn(&mut self, board: &PatternBoard, tuning: &Tuning, error: Score, depth: i32) {
        let rate = tuning.learning_base + tuning.learning_slope * depth.max(0) / PLY;
        let change = error.clamp(-MAX_ERROR, MAX_ERROR) * rate.max(0) / 128;
        let change = change.clamp(-MAX_CHANGE, MAX_CHANGE);
        for (table, slot) in self.biases[board.to_move() as usize].iter_mut().zip(slots(board)) {
            table[slot] += (change - i32::from(table[slot]) * change.abs() / MAX_BIAS) as i16;
        }
    }
}

/// In the order of the shares.
#[inline]
fn slots(board: &PatternBoard) -> [usize; TRAITS] {
    let (mover, enemy) = (board.to_move(), board.to_move().other());
    let recent = |earlier| board.recent(earlier).map_or(Cell::COUNT - 1, Cell::index);
    let (last, own, own_earlier) = (recent(0), recent(1), recent(3));
    let pair = |one: usize, other: usize| scattered((one << Cell::BITS | other) as u64);
    [
        last,
        own,
        pair(last, own),
        pair(own.min(own_earlier), own.max(own_earlier)),
        scattered(board.owned(enemy).folded()),
        scattered(board.fours(mover).folded() ^ board.fours(enemy).folded().rotate_left(17)),
    ]
}

#[inline]
fn scattered(bits: u64) -> usize {
    ((bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{engine::score::win_in, rules::Rule, testing::position};

    #[test]
    fn an_error_carries_over_as_far_as_positions_are_alike_and_never_overflows() {
        let board = |moves| PatternBoard::new(&position(Rule::Freestyle, moves));
        let (mut corrections, tuning) = (Corrections::following(None, &board("c3")), &Tuning::FULL);
        for _ in 0..1000 {
            corrections.learn(&board("c3 d4 h8 h9"), tuning, win_in(5), 100 * PLY);
        }
        let [same, alike, unlike, enemy] =
            ["c3 d4 h8 h9", "m3 n4 h8 h9", "m3 n4 j8 j9", "d4 h8 h9"]
                .map(|moves| corrections.of(&board(moves), tuning));
        assert!(same > alike && alike > unlike && enemy == 0, "{same} {alike} {unlike} {enemy}");
    }

    #[test]
    fn what_was_learned_is_kept_for_the_next_move_but_not_for_another_game() {
        let board = |moves| PatternBoard::new(&position(Rule::Freestyle, moves));
        let (seen, tuning) = (board("h8 h9 i8 i9 g8 j8"), &Tuning::FULL);
        let mut learned = Corrections::following(None, &board("h8 h9 i8"));
        learned.learn(&seen, tuning, 200, PLY);
        let [next, other] = ["h8 h9 i8 i9 g8", "c3 d4 e3"].map(|root| {
            Corrections::following(Some(learned.clone()), &board(root)).of(&seen, tuning)
        });
        assert!(next > 0 && other == 0, "{next} {other}");
    }
}
