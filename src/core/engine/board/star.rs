//! The four lines through a stone, which hold all that it can change.

use super::{
    Cell, Shape,
    bitboard::free_slots,
    cell::bits,
    shape::{REACH, ShapeTable},
};
use crate::rules::Direction;

/// A line's places, from [`REACH`] steps before the centre, are numbered in a quarter of a word.
const PLACES: usize = 16;

/// How the centre lies from each place.
static OFFSETS: [Cell; 4 * PLACES] = {
    let mut offsets = [Cell::at(0, 0); _];
    let mut place = 0;
    while place < offsets.len() {
        let steps = REACH as i32 - (place % PLACES) as i32;
        offsets[place] = Cell::at(0, 0).step(Direction::ALL[place / PLACES], steps);
        place += 1;
    }
    offsets
};

pub struct Star {
    pub(super) centre: Cell,
    /// By direction, with two bits a slot, from twice [`REACH`] steps before the centre.
    pub(super) lines: [u64; 4],
    pub(super) table: &'static ShapeTable,
}

impl Star {
    #[inline(always)]
    pub fn surroundings(&self) -> [Surroundings; 4] {
        self.lines.map(|line| Surroundings((line >> (2 * (2 * REACH - SURROUNDINGS))) as u32))
    }

    /// The free points up to `reach` steps away, line by line, each with both colours' shapes along
    /// its line. One loop for them all has only one end that the processor cannot foresee.
    #[inline(always)]
    pub fn free_points(&self, reach: u32) -> impl Iterator<Item = (Direction, Cell, [Shape; 2])> {
        let mut free = 0;
        for (index, line) in self.lines.into_iter().enumerate() {
            free |= free_slots((line >> (2 * REACH)) as u32, reach) << (PLACES * index);
        }
        bits(free).map(
            #[inline(always)]
            |place| {
                let (line, first_slot) = (place / PLACES, place % PLACES);
                let shapes = self.table.shapes(self.lines[line] >> (2 * first_slot));
                (Direction::ALL[line], self.centre.relative_to(OFFSETS[place]), shapes)
            },
        )
    }
}

const SURROUNDINGS: u32 = 6;

/// The slots of one line within six steps of a stone.
#[derive(Clone, Copy, Default)]
pub struct Surroundings(u32);

impl Surroundings {
    #[inline]
    pub fn without_the_stone(self) -> Self {
        Self(self.0 & !(3 << (2 * SURROUNDINGS)))
    }

    /// The three slots before a place and the three after it. The place is within three steps.
    #[inline]
    pub fn neighbours(self, steps: i32) -> usize {
        let window = (self.0 >> (2 * (steps + 3))) as usize;
        window & 0x3F | window >> 2 & 0xFC0
    }
}
