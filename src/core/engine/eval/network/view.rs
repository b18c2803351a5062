//! The board as the network sees it for one mover: a row of features for each point.
//!
//! It holds the position that it was last shown, and updates the points in which the next differs.
//! Nothing has to be taken back, and a position that the search passes through costs nothing.

use std::{array, mem::replace};

use super::weights::{KERNEL_BITS, LINES, Network, PointTable, STONE};
use crate::{
    engine::{
        board::{Cell, CellSet, Pattern, PatternBoard},
        eval::instructions::{Half, Instructions, Lanes, UNITS, zip},
        prefetch::prefetch,
    },
    rules::{Rule, Side, Size},
};

/// How far along its lines a point sees the stones themselves.
const REACH: usize = 3;
/// The board has a margin, so that no update has to ask where the edge is.
const STRIDE: usize = Size::MAX.lines() as usize + REACH;
const PLACES: usize = (Size::MAX.lines() as usize + 2 * REACH) * STRIDE + 2 * REACH;
const ROWS: usize = Size::MAX.lines() as usize;

/// Up and across: two straight lines, then two diagonals.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (-1, 1)];
/// A line has two bits for each of these steps: 1 for the mover, 2 for the other side, or `EDGE`.
const STEPS: [isize; 2 * REACH] = [-3, -2, -1, 1, 2, 3];
const EDGE: u16 = 3;

/// A feature loses this many binary places before it is summed over the board. That divides the
/// sum by 16, as in training.
const POOL_SHIFT: u32 = 4;
/// Every feature starts from this, so that the shift rounds to the nearest.
const ROUNDING: i16 = 1 << (POOL_SHIFT - 1);
/// The sums and the greatest values of no points.
const EMPTY_POOL: [Half; 2] = [[0; UNITS], [ROUNDING; UNITS]];

const BATCH: usize = 8;
const CENTRE: usize = place_of(0, 0);

#[repr(C, align(64))]
pub struct View {
    /// By row, for the mover and the other side.
    patterns: [[[Pattern; Cell::ROW_LENGTH]; 2]; ROWS],
    /// Each feature's sum and its greatest value.
    pooled_rows: [[Half; 2]; ROWS],
    /// What the points count, whatever lies around them.
    tallies: [Half; 2],
    /// Before they are rectified.
    features: [Half; PLACES],
    lines: [[u16; DIRECTIONS.len()]; PLACES],
    /// These are for the mover and the other side.
    sides: [Side; 2],
    tables: [&'static PointTable; 2],
    stones: [CellSet; 2],
    changed_cells: [Cell; Size::MAX.area() + BATCH],
}

const fn place_of(row: usize, column: usize) -> usize {
    (row + REACH) * STRIDE + column + REACH
}

/// The indices of the bits that are set.
#[inline(always)]
fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(index as usize)
    })
}

/// Writes the cells in these columns of a row, and returns their number. It writes a whole batch
/// whatever that is, since the processor could not foresee where a loop ends.
#[inline(always)]
fn list_cells(row: usize, mut columns: u32, list: &mut [Cell]) -> usize {
    let count = columns.count_ones() as usize;
    for batch in list.as_chunks_mut::<BATCH>().0 {
        for cell in batch {
            *cell = Cell::at(row, columns.trailing_zeros() as usize);
            columns &= columns.wrapping_sub(1);
        }
        if columns == 0 {
            break;
        }
    }
    count
}

#[inline(always)]
fn add(sums: &mut Half, change: &Half) {
    *sums = zip(sums, change, i16::wrapping_add);
}

/// The index, in the square around a place, of the one that lies so many steps along a line.
#[inline(always)]
fn along((up, across): (isize, isize), steps: isize) -> usize {
    CENTRE.wrapping_add_signed(steps * (up * STRIDE as isize + across))
}

/// All the places that this one's lines reach.
#[inline(always)]
fn square<T>(places: &mut [T; PLACES], place: usize) -> &mut [T] {
    &mut places[place - CENTRE..][..=2 * CENTRE]
}

impl View {
    /// Of the empty board.
    pub fn new(network: &Network, rule: Rule, size: Size, mover: Side) -> Box<Self> {
        let sides = [mover, mover.other()];
        let can_foul = |side| usize::from(rule == Rule::Renju && side == Side::Black);
        let mut view = Box::new(Self {
            patterns: [[[Pattern::default(); _]; _]; _],
            pooled_rows: [EMPTY_POOL; ROWS],
            tallies: Default::default(),
            features: [[ROUNDING; UNITS]; PLACES],
            lines: [[0; _]; PLACES],
            sides,
            tables: array::from_fn(|half| &network.points[half][can_foul(sides[half])]),
            stones: Default::default(),
            changed_cells: [Cell::default(); _],
        });
        // The edges that a point sees depend on its row and on its column alone.
        let edges = |from: usize, way: isize| -> u16 {
            let is_off = |step| from.wrapping_add_signed(step * way) >= size.lines().into();
            STEPS.iter().rev().fold(0, |line, &step| (line << 2) | (EDGE * u16::from(is_off(step))))
        };
        let edges: [_; ROWS] = array::from_fn(|from| {
            [DIRECTIONS.map(|(up, _)| edges(from, up)), DIRECTIONS.map(|(_, it)| edges(from, it))]
        });
        for cell in size.points().map(Cell::from) {
            let (by_row, by_column) = (edges[cell.row()][0], edges[cell.column()][1]);
            view.lines[place_of(cell.row(), cell.column())] =
                array::from_fn(|direction| by_row[direction] | by_column[direction]);
        }
        view
    }

    /// A point's features, before they are rectified.
    #[inline(always)]
    pub fn features(&self, cell: Cell) -> &Half {
        &self.features[place_of(cell.row(), cell.column())]
    }

    /// Follows the board, and returns the features' sums, their greatest values and the tallies.
    #[inline(always)]
    pub fn follow(
        &mut self,
        network: &Network,
        board: &PatternBoard,
        with: Instructions,
    ) -> [Half; 4] {
        let lines = usize::from(board.size().lines()).min(ROWS);
        let [mover, other] = self.sides;
        // A bit for each row whose features change, the margin's among them.
        let (mut stale, mut count) = (0_u32, 0);
        for (row, known) in self.patterns[..lines].iter().enumerate() {
            let columns = with.differences(lanes(&known[0]), lanes(board.pattern_row(mover, row)))
                | with.differences(lanes(&known[1]), lanes(board.pattern_row(other, row)));
            stale |= (0b011_1110 * u32::from(columns != 0)) << row;
            count += list_cells(row, columns, &mut self.changed_cells[count..]);
        }
        for &cell in &self.changed_cells[..count] {
            prefetch(&self.tables[0][board.pattern(cell, mover).index()]);
            prefetch(&self.tables[1][board.pattern(cell, other).index()]);
        }
        let mut tallies = self.tallies;
        for index in 0..count {
            let cell = self.changed_cells[index];
            let now = [board.pattern(cell, mover), board.pattern(cell, other)];
            let known = &mut self.patterns[cell.row()];
            let before = [0, 1].map(|half| replace(&mut known[half][cell.column()], now[half]));
            self.replace_rows(
                network,
                cell,
                before.map(Pattern::index),
                now.map(Pattern::index),
                &mut tallies,
            );
        }
        for half in 0..2 {
            let now = *board.owned(self.sides[half]);
            let stone = array::from_fn(|it| if it == half { STONE } else { 0 });
            for cell in now ^ replace(&mut self.stones[half], now) {
                let (before, after) =
                    if now.contains(cell) { ([0; 2], stone) } else { (stone, [0; 2]) };
                self.replace_rows(network, cell, before, after, &mut tallies);
                self.toggle_on_lines(network, cell, half as u16 + 1);
                stale |= 0b111_1111 << cell.row();
            }
        }
        self.tallies = tallies;
        let [sums, peaks] = self.pool(stale >> REACH, lines);
        // On a crowded board a tally could pass the greatest number, and would then look negative.
        let most = |tally: i16, most: i16| (tally as u16).min(most as u16) as i16;
        let [first, second] = tallies.each_ref().map(|half| zip(half, &[i16::MAX; UNITS], most));
        [sums, zip(&peaks, &[ROUNDING; UNITS], i16::wrapping_sub), first, second]
    }

    #[inline(always)]
    fn pool(&mut self, stale_rows: u32, lines: usize) -> [Half; 2] {
        for row in ones(stale_rows & ((1 << lines) - 1)) {
            let [mut sums, mut peaks] = EMPTY_POOL;
            for point in &self.features[place_of(row, 0)..][..lines] {
                sums = zip(&sums, point, |sum, it| sum.saturating_add(it.max(0) >> POOL_SHIFT));
                peaks = zip(&peaks, point, i16::max);
            }
            self.pooled_rows[row] = [sums, peaks];
        }
        let [mut sums, mut peaks] = EMPTY_POOL;
        for row in &self.pooled_rows[..lines] {
            (sums, peaks) =
                (zip(&sums, &row[0], i16::saturating_add), zip(&peaks, &row[1], i16::max));
        }
        [sums, peaks]
    }

    /// Tells the points on its four lines that a stone has come or gone.
    #[inline(always)]
    fn toggle_on_lines(&mut self, network: &Network, cell: Cell, slot: u16) {
        let place = place_of(cell.row(), cell.column());
        let (lines, features) = (square(&mut self.lines, place), square(&mut self.features, place));
        for (direction, way) in DIRECTIONS.into_iter().enumerate() {
            let table = &network.lines[direction / 2];
            for (index, step) in STEPS.into_iter().enumerate() {
                let seer = along(way, -step);
                let before = lines[seer][direction];
                let after = before ^ slot << (2 * index);
                lines[seer][direction] = after;
                let row = |line: u16| &table[usize::from(line) % LINES];
                add(&mut features[seer], &zip(row(after), row(before), i16::wrapping_sub));
            }
        }
    }

    /// Takes away what a point gave by one pair of rows, and adds what it gives by another.
    #[inline(always)]
    fn replace_rows(
        &mut self,
        network: &Network,
        cell: Cell,
        before: [usize; 2],
        after: [usize; 2],
        tallies: &mut [Half; 2],
    ) {
        let kept = self.change(before, after, 0, i16::MIN);
        let sent = self.change(before, after, 1, 0);
        add(&mut tallies[0], &self.change(before, after, 2, 0));
        add(&mut tallies[1], &self.change(before, after, 3, 0));

        let heard = |tap: usize| zip(&sent, &network.kernel[tap], i16::wrapping_mul);
        let features = square(&mut self.features, place_of(cell.row(), cell.column()));
        add(
            &mut features[CENTRE],
            &zip(&kept, &heard(0), |kept, it| it.wrapping_add(kept << KERNEL_BITS)),
        );
        for (tap, steps, ways) in [(1, 1, 0), (2, 1, 2), (3, 2, 0), (4, 2, 2)] {
            let heard = heard(tap);
            for way in [DIRECTIONS[ways], DIRECTIONS[ways + 1]] {
                add(&mut features[along(way, steps)], &heard);
                add(&mut features[along(way, -steps)], &heard);
            }
        }
    }

    #[inline(always)]
    fn change(&self, before: [usize; 2], after: [usize; 2], part: usize, floor: i16) -> Half {
        zip(&self.joined(after, part, floor), &self.joined(before, part, floor), i16::wrapping_sub)
    }

    /// One part of the mover's row and of the other side's, added up.
    #[inline(always)]
    fn joined(&self, [own, other]: [usize; 2], part: usize, floor: i16) -> Half {
        let (own, other) = (&self.tables[0][own][part], &self.tables[1][other][part]);
        let mut sums = [0; UNITS];
        for lane in 0..UNITS {
            sums[lane] = (i16::from(own[lane]) + i16::from(other[lane])).max(floor);
        }
        sums
    }
}

#[inline(always)]
fn lanes(patterns: &[Pattern; Cell::ROW_LENGTH]) -> &Lanes {
    bytemuck::cast_slice(patterns).try_into().expect("a row has a cell for each lane")
}
