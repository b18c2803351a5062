//! The board as the network sees it for one mover: a row of features for each point.
//!
//! It holds the position that it was last shown, and updates the points in which the next differs.
//! Nothing has to be taken back, and a position that the search passes through costs nothing.

use std::array;

use super::{
    codes::{CODES, point_code},
    weights::{LINES, Network, PointTable},
};
use crate::{
    engine::{
        board::{Cell, CellSet, PatternBoard},
        eval::instructions::{Instructions, LANES, Lanes, zip},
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

const BATCH: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Features(Lanes);

pub struct View {
    /// Before they are rectified.
    features: [Features; PLACES],
    row_sums: [Features; ROWS],
    lines: [[u16; DIRECTIONS.len()]; PLACES],
    /// These are for the mover and the other side.
    sides: [Side; 2],
    tables: [&'static PointTable; 2],
    codes: [[u16; 2]; PLACES],
    patterns: [[Features; ROWS]; 2],
    stones: [CellSet; 2],
    to_recode: [Cell; Size::MAX.area() + BATCH],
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

impl Features {
    #[inline(always)]
    fn add(&mut self, change: &Lanes) {
        self.0 = zip(&self.0, change, i16::wrapping_add);
    }
}

impl View {
    /// Of the empty board.
    pub fn new(network: &Network, rule: Rule, size: Size, mover: Side) -> Box<Self> {
        let sides = [mover, mover.other()];
        let can_foul = |side| usize::from(rule == Rule::Renju && side == Side::Black);
        let mut view = Box::new(Self {
            features: [Features([ROUNDING; LANES]); PLACES],
            row_sums: [Features([0; LANES]); ROWS],
            lines: [[0; _]; PLACES],
            sides,
            tables: array::from_fn(|half| &network.points[half][can_foul(sides[half])]),
            codes: [[0; 2]; PLACES],
            patterns: [[Features([0; LANES]); _]; _],
            stones: Default::default(),
            to_recode: [Cell::default(); _],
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
    pub fn features(&self, cell: Cell) -> &Lanes {
        &self.features[place_of(cell.row(), cell.column())].0
    }

    /// Follows the board, and returns the sum of all points' rectified features.
    #[inline(always)]
    pub fn follow(&mut self, network: &Network, board: &PatternBoard, with: Instructions) -> Lanes {
        let lines = usize::from(board.size().lines()).min(ROWS);
        let mut changed = [0; ROWS];
        for (row, changed) in changed[..lines].iter_mut().enumerate() {
            for half in 0..2 {
                let now = bytemuck::cast_slice(board.pattern_row(self.sides[half], row));
                let now: Lanes = now.try_into().expect("a row has a cell for each lane");
                *changed |= with.differences(&self.patterns[half][row].0, &now);
                self.patterns[half][row].0 = now;
            }
        }
        // A bit for each row whose features have changed, the margin's among them.
        let mut stale = 0_u32;
        for half in 0..2 {
            let now = *board.owned(self.sides[half]);
            for cell in now ^ std::mem::replace(&mut self.stones[half], now) {
                self.toggle_stone(network, place_of(cell.row(), cell.column()), half as u16 + 1);
                changed[cell.row()] |= 1 << cell.column();
                stale |= 0b111_1111 << cell.row();
            }
        }
        let mut count = 0;
        for (row, &columns) in changed[..lines].iter().enumerate() {
            stale |= (0b001_1100 * u32::from(columns != 0)) << row;
            count += list_cells(row, columns, &mut self.to_recode[count..]);
        }
        for index in 0..count {
            let cell = self.to_recode[index];
            let [mover, other] = self.sides;
            let codes = [point_code(board, cell, mover), point_code(board, cell, other)];
            self.recode(network, place_of(cell.row(), cell.column()), codes);
        }
        self.pool(stale >> REACH, lines)
    }

    #[inline(always)]
    fn pool(&mut self, stale_rows: u32, lines: usize) -> Lanes {
        for row in ones(stale_rows & ((1 << lines) - 1)) {
            let mut sums = [0; LANES];
            for point in &self.features[place_of(row, 0)..][..lines] {
                sums = zip(&sums, &point.0, |sum, it| sum.saturating_add(it.max(0) >> POOL_SHIFT));
            }
            self.row_sums[row].0 = sums;
        }
        let mut sums = [0; LANES];
        for row in &self.row_sums[..lines] {
            sums = zip(&sums, &row.0, i16::saturating_add);
        }
        sums
    }

    /// Tells the points on its four lines that a stone has come or gone.
    #[inline(always)]
    fn toggle_stone(&mut self, network: &Network, place: usize, slot: u16) {
        const CENTRE: usize = place_of(0, 0);
        let lines = &mut self.lines[place - CENTRE..][..=2 * CENTRE];
        let features = &mut self.features[place - CENTRE..][..=2 * CENTRE];
        for (direction, (up, across)) in DIRECTIONS.into_iter().enumerate() {
            let table = &network.lines[direction / 2];
            for (index, step) in STEPS.into_iter().enumerate() {
                let seer = CENTRE.wrapping_add_signed(-step * (up * STRIDE as isize + across));
                let before = lines[seer][direction];
                let after = before ^ slot << (2 * index);
                lines[seer][direction] = after;
                let row = |line: u16| &table[usize::from(line) % LINES];
                features[seer].add(&zip(row(after), row(before), i16::wrapping_sub));
            }
        }
    }

    #[inline(always)]
    fn recode(&mut self, network: &Network, place: usize, codes: [u16; 2]) {
        let old_codes = std::mem::replace(&mut self.codes[place], codes);
        let ([old_kept, old_sent], [kept, sent]) = (self.rows(old_codes), self.rows(codes));
        let news = zip(&sent, &old_sent, i16::wrapping_sub);
        let [centre, side, corner] = network.kernel;
        let side = zip(&news, side, i16::wrapping_mul);
        let corner = zip(&news, corner, i16::wrapping_mul);
        let own = zip(&kept, &old_kept, i16::wrapping_sub);
        let own = zip(&own, &zip(&news, centre, i16::wrapping_mul), i16::wrapping_add);

        let square = &mut self.features[place - STRIDE - 1..][..2 * STRIDE + 3];
        for (row, [outer, middle]) in
            [[&corner, &side], [&side, &own], [&corner, &side]].into_iter().enumerate()
        {
            square[row * STRIDE].add(outer);
            square[row * STRIDE + 1].add(middle);
            square[row * STRIDE + 2].add(outer);
        }
    }

    /// What a point with these codes keeps, and what it sends to its neighbours.
    #[inline(always)]
    fn rows(&self, [own, other]: [u16; 2]) -> [Lanes; 2] {
        let own = &self.tables[0][usize::from(own).min(CODES - 1)];
        let other = &self.tables[1][usize::from(other).min(CODES - 1)];
        let sent = zip(&own[1], &other[1], |own, other| own.wrapping_add(other).max(0));
        [zip(&own[0], &other[0], i16::wrapping_add), sent]
    }
}
