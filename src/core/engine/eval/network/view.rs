//! The board as the network sees it: a row of features for each point. The first half of a row is
//! Black's view and the second White's, so one view serves both movers.

use super::{
    update::Update,
    weights::{GATE_BITS, ROW_BITS, UNIT_BITS},
};
use crate::{
    engine::{
        board::Cell,
        eval::instructions::{LANES, Lanes, zip},
    },
    rules::Size,
};

/// The binary places that a feature has more than a unit.
pub const EXTRA_BITS: u32 = ROW_BITS + GATE_BITS - UNIT_BITS;
/// A feature loses this many binary places before it is summed over the board. That divides the
/// sum by 16, as in training.
const POOL_SHIFT: u32 = 4 + EXTRA_BITS;
/// A feature is held without a sign, and with this for zero. That leaves it from -48 to 16, since
/// one that is off can be far below zero on a crowded board.
const ZERO: u16 = 48 << (ROW_BITS + GATE_BITS);
/// Every feature starts this far above zero, so that the shift rounds to the nearest.
const ROUNDING: i16 = 1 << (POOL_SHIFT - 1);

/// One cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row(pub Lanes);

#[derive(Default)]
pub struct View {
    /// By row and column, before they are rectified.
    features: Vec<Row>,
    lines: usize,
    sums: Lanes,
    peaks: Lanes,
    /// What the points count, whatever lies around them.
    tallies: [Lanes; 2],
}

#[inline(always)]
fn rectified(feature: i16) -> i16 {
    (feature as u16).saturating_sub(ZERO) as i16
}

impl View {
    pub fn of_empty_board(size: Size) -> Self {
        let features = vec![Row([ZERO as i16 + ROUNDING; LANES]); size.area()];
        Self { features, lines: size.lines().into(), peaks: [ROUNDING; LANES], ..Self::default() }
    }

    #[inline(always)]
    pub fn features(&self, cell: Cell) -> Lanes {
        self.features[cell.row() * self.lines + cell.column()].0.map(rectified)
    }

    /// The features' sums, their greatest values and the tallies.
    #[inline(always)]
    pub fn pooled(&self) -> [Lanes; 4] {
        let peaks = zip(&self.peaks, &[ROUNDING; LANES], |peak, it| (peak - it) >> EXTRA_BITS);
        // On a crowded board a tally could pass the greatest number, and would then look negative.
        let most = |tally: i16, most: i16| (tally as u16).min(most as u16) as i16;
        let [first, second] = &self.tallies;
        [
            self.sums,
            peaks,
            zip(first, &[i16::MAX; LANES], most),
            zip(second, &[i16::MAX; LANES], most),
        ]
    }

    /// Becomes the earlier view with the update, which it leaves empty.
    #[inline(always)]
    pub fn advance(&mut self, earlier: &Self, update: &mut Update) {
        let lines = earlier.lines;
        self.lines = lines;
        self.features.resize(earlier.features.len(), Row::default());
        let (mut sums, mut peaks) = ([0; LANES], [ROUNDING; LANES]);
        let rows = self.features.chunks_exact_mut(lines).zip(earlier.features.chunks_exact(lines));
        for ((after, before), changes) in rows.zip(update.rows()) {
            for ((after, before), change) in after.iter_mut().zip(before).zip(changes) {
                let point = zip(&before.0, &change.0, i16::wrapping_add);
                after.0 = point;
                // Plain zeros would be copied from the stack.
                change.0 = zip(&point, &point, i16::wrapping_sub);
                sums =
                    zip(&sums, &point, |sum, it| sum.saturating_add(rectified(it) >> POOL_SHIFT));
                peaks = zip(&peaks, &point, |peak, it| peak.max(rectified(it)));
            }
        }
        (self.sums, self.peaks) = (sums, peaks);
        let (before, changes) = (&earlier.tallies, std::mem::take(&mut update.tallies));
        let sum = |part: usize| zip(&before[part], &changes[part], i16::wrapping_add);
        self.tallies = [sum(0), sum(1)];
    }
}
