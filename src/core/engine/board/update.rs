//! What a move changes on the board.

use std::mem::take;

use super::{Cell, CellSet, Change, Pattern, PatternBoard, Prospects, STONE_KEYS, ThreatLevel};
use crate::rules::Side;

/// How many points make each threat, in nine bits each, so that all are updated in one register.
/// Quiet points are not counted.
#[derive(Clone, Copy, Default)]
pub struct Counts(u64);

impl Counts {
    const UNITS: [u64; ThreatLevel::COUNT] =
        [0, 1, 1 << 9, 1 << 18, 1 << 27, 1 << 36, 1 << 45, 1 << 54];

    #[inline]
    pub fn of(self, threat: ThreatLevel) -> u64 {
        (self.0 >> Self::UNITS[threat as usize].trailing_zeros()) % (1 << 9)
    }

    pub fn has_at_least(self, threat: ThreatLevel) -> bool {
        self.0 >= Self::UNITS[threat as usize]
    }

    fn replace(&mut self, before: ThreatLevel, after: ThreatLevel) {
        self.0 = self.0 + Self::UNITS[after as usize] - Self::UNITS[before as usize];
    }
}

/// One colour's threats after a move.
#[derive(Clone, Copy, Default)]
pub struct Ledger {
    pub counts: Counts,
    /// The points that make a four or better.
    pub fours: CellSet,
}

impl Ledger {
    #[inline(always)]
    fn enter(&mut self, change: Change, side: Side) {
        let (before, after) = (change.before.pattern(side), change.after.pattern(side));
        self.counts.replace(before.threat(), after.threat());
        let is_four = |pattern: Pattern| pattern.threat() >= ThreatLevel::Four;
        self.fours.toggle_if(change.cell, is_four(before) != is_four(after));
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub fn place(board: &mut PatternBoard, cell: Cell) {
    let PatternBoard {
        bitboard,
        prospects,
        tables,
        frames,
        stones,
        to_move,
        free,
        owned,
        reach,
        ..
    } = board;
    let [previous, frame] = &mut frames[*stones..*stones + 2] else {
        unreachable!("the slice has two frames")
    };
    frame.stone = Some((cell, *to_move));
    frame.key = previous.key ^ STONE_KEYS[*to_move as usize][cell.index()];
    frame.near = previous.near | *CellSet::around(cell);
    bitboard.toggle(cell, *to_move);
    free.toggle_if(cell, true);
    owned[*to_move as usize].toggle_if(cell, true);
    *stones += 1;
    *to_move = to_move.other();

    let (star, tables) = (bitboard.star(cell), *tables);
    frame.surroundings = star.surroundings();
    let own =
        Change { cell, before: take(&mut prospects[cell.index()]), after: Prospects::default() };
    let around = star.free_points(*reach).map(
        #[inline(always)]
        |(direction, cell, shapes)| {
            let before = prospects[cell.index()];
            let after = before.with(direction, shapes, tables);
            prospects[cell.index()] = after;
            Change { cell, before, after }
        },
    );
    frame.changes.record(own, around);
    frame.ledgers = previous.ledgers;
    for change in frame.changes.of_threats() {
        frame.ledgers[0].enter(change, Side::Black);
        frame.ledgers[1].enter(change, Side::White);
    }
}
