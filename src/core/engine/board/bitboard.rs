//! The stones, as one 64-bit word for each row, column and diagonal.

use super::{
    Cell, Shape, Star,
    cell::bits,
    shape::{EDGE, REACH, ShapeTable, slot_of},
};
use crate::rules::{Direction, Rule, Side, Size};

const LINES: usize = 64;

#[derive(Clone)]
pub struct Bitboard {
    /// Two bits a point, with [`REACH`] slots of edge before the first.
    words: [[u64; LINES]; 4],
    table: &'static ShapeTable,
}

/// The line through a cell, and the number of bits before the window around that cell.
fn locate(cell: Cell, direction: Direction) -> (usize, u32) {
    let (column, row) = (cell.column(), cell.row());
    let (line, place) = match direction {
        Direction::Across => (row, column),
        Direction::Up => (column, row),
        Direction::Rising => (column + LINES / 2 - row, column),
        Direction::Falling => (column + row, column),
    };
    (line % LINES, 2 * place as u32)
}

/// One bit for each free slot within `reach` of the one that is [`REACH`] from the window's start.
#[inline(always)]
pub fn free_slots(window: u32, reach: u32) -> u64 {
    let spread = !(window | window >> 1) & 0x5555_5555;
    let halvings = [(1, 0x3333_3333), (2, 0x0F0F_0F0F), (4, 0x00FF_00FF), (8, 0xFFFF)];
    let free = halvings.into_iter().fold(spread, |bits, (gap, mask)| (bits | bits >> gap) & mask);
    u64::from(free & ((1 << (2 * reach + 1)) - 1) << (REACH - reach))
}

impl Bitboard {
    pub fn new(rule: Rule, size: Size) -> Self {
        let mut bitboard = Self { words: [[u64::MAX; LINES]; 4], table: ShapeTable::of(rule) };
        size.points().for_each(|point| bitboard.flip(point.into(), EDGE));
        bitboard
    }

    /// Puts a stone on a free cell, or lifts it again.
    #[inline]
    pub fn toggle(&mut self, cell: Cell, side: Side) {
        self.flip(cell, slot_of(side));
    }

    fn flip(&mut self, cell: Cell, slot: u8) {
        for direction in Direction::ALL {
            let (line, shift) = locate(cell, direction);
            self.words[direction as usize][line] ^= u64::from(slot) << (shift + 2 * REACH);
        }
    }

    #[inline]
    pub fn through(&self, cell: Cell, direction: Direction) -> BitLine {
        let (line, shift) = locate(cell, direction);
        BitLine { word: self.words[direction as usize][line], shift, table: self.table }
    }

    #[inline(always)]
    pub fn star(&self, centre: Cell) -> Star {
        // What wraps round lies beyond the edge's slots, or too far from the centre to count.
        let line = |direction| {
            let BitLine { word, shift, .. } = self.through(centre, direction);
            word.rotate_right(shift.wrapping_sub(2 * REACH))
        };
        let [across, up, rising, falling] = Direction::ALL;
        Star {
            centre,
            lines: [line(across), line(up), line(rising), line(falling)],
            table: self.table,
        }
    }

    pub fn shapes(&self, cell: Cell, side: Side) -> [Shape; 4] {
        Direction::ALL.map(|direction| self.through(cell, direction).shape(0, side))
    }
}

/// A copy of one line, in which places are counted in steps from a chosen point.
#[derive(Clone, Copy)]
pub struct BitLine {
    word: u64,
    shift: u32,
    table: &'static ShapeTable,
}

impl BitLine {
    fn slot_shift(self, steps: i32) -> u32 {
        (self.shift + 2 * REACH).wrapping_add_signed(2 * steps)
    }

    fn slot(self, steps: i32) -> u8 {
        (self.word >> self.slot_shift(steps)) as u8 & 3
    }

    /// The line with one more stone, on a free place.
    pub fn with(self, steps: i32, side: Side) -> Self {
        Self { word: self.word | u64::from(slot_of(side)) << self.slot_shift(steps), ..self }
    }

    #[inline]
    pub fn shapes(self, steps: i32) -> [Shape; 2] {
        self.table.shapes(self.word >> self.shift.wrapping_add_signed(2 * steps))
    }

    pub fn shape(self, steps: i32, side: Side) -> Shape {
        self.shapes(steps)[side as usize]
    }

    /// The free places up to `reach` steps away, the chosen point left out.
    #[inline]
    pub fn free_places(self, reach: u32) -> impl Iterator<Item = i32> {
        let free = free_slots((self.word >> self.shift) as u32, reach) & !(1 << REACH);
        bits(free).map(|slot| slot as i32 - REACH as i32)
    }

    /// The free places just past the stones of `side` that touch the chosen point.
    pub fn free_ends(self, side: Side) -> impl Iterator<Item = i32> {
        [-1, 1].into_iter().filter_map(move |way| {
            let mut places = (1..=REACH as i32).map(|steps| way * steps);
            places.find(|&end| self.slot(end) != slot_of(side)).filter(|&end| self.slot(end) == 0)
        })
    }
}
