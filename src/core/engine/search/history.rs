//! Which moves have refuted others so far in this search.

use super::tuning::PLY;
use crate::{
    engine::board::{Cell, PatternBoard, ThreatLevel},
    rules::Side,
};

pub const MAX_MERIT: i32 = 1 << 13;

pub struct History {
    /// By side, by whether the move is a threat, and by cell.
    merits: [[[i16; Cell::COUNT]; 2]; 2],
    /// The last good answer to each move.
    counters: [[Option<Cell>; Cell::COUNT]; 2],
}

impl History {
    pub fn new() -> Box<Self> {
        Box::new(Self { merits: [[[0; _]; _]; _], counters: [[None; _]; _] })
    }

    fn kind(threat: ThreatLevel) -> usize {
        usize::from(threat >= ThreatLevel::Three)
    }

    /// Of a move that makes this threat. It is between plus and minus [`MAX_MERIT`].
    #[inline]
    pub fn merit(&self, side: Side, threat: ThreatLevel, cell: Cell) -> i32 {
        self.merits[side as usize][Self::kind(threat)][cell.index()].into()
    }

    pub fn counter(&self, board: &PatternBoard) -> Option<Cell> {
        self.counters[board.to_move() as usize][board.recent(0)?.index()]
    }

    /// Notes that `best` caused a cut-off after `tried` had failed to.
    pub fn reward(&mut self, board: &PatternBoard, best: Cell, tried: &[Cell], depth: i32) {
        let side = board.to_move();
        let bonus = (100 + 200 * depth.max(0) / PLY).min(MAX_MERIT / 4);
        for (cell, change) in tried.iter().map(|&cell| (cell, -bonus)).chain([(best, bonus)]) {
            let merit =
                &mut self.merits[side as usize][Self::kind(board.threat(cell, side))][cell.index()];
            // The pull towards zero keeps it in range and lets old results fade.
            *merit += (change - i32::from(*merit) * bonus / MAX_MERIT) as i16;
        }
        if let Some(last) = board.recent(0) {
            self.counters[side as usize][last.index()] = Some(best);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rules::Rule,
        testing::{point, position},
    };

    #[test]
    fn cut_offs_raise_a_merit_within_its_limit_at_any_depth() {
        let (board, cell) = (PatternBoard::new(&position(Rule::Renju, "h8")), point("h9").into());
        for depth in [-PLY, 0, 100 * PLY] {
            let mut history = History::new();
            (0..1000).for_each(|_| history.reward(&board, cell, &[], depth));
            assert!(
                (1..=MAX_MERIT).contains(&history.merit(Side::White, ThreatLevel::Quiet, cell)),
                "{depth}"
            );
        }
    }
}
