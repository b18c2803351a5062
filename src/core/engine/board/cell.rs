//! Points as the engine numbers them, and sets of them.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::rules::{Direction, Point, Size};

const STRIDE: usize = 32;
const ROWS: usize = Size::MAX.lines() as usize;
const WORDS: usize = ROWS * STRIDE / 64;

/// A point as `32 × row + column`. The spare columns keep a short step from wrapping round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(u16);

impl Cell {
    pub const BITS: u32 = 10;
    /// The length of a table that any cell indexes without a bounds check.
    pub const COUNT: usize = 1 << Self::BITS;

    pub const fn at(row: usize, column: usize) -> Self {
        Self::from_index(row * STRIDE + column)
    }

    pub const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    pub const fn column(self) -> usize {
        self.index() % STRIDE
    }

    pub const fn row(self) -> usize {
        self.index() / STRIDE
    }

    pub const fn step(self, direction: Direction, steps: i32) -> Self {
        let (across, up) = direction.offset();
        self.shifted(across * steps, up * steps)
    }

    pub const fn shifted(self, across: i32, up: i32) -> Self {
        Self(self.0.wrapping_add((across + up * STRIDE as i32) as u16) % Self::COUNT as u16)
    }

    /// The cell that lies from cell 0 as this one does from `origin`.
    pub const fn relative_to(self, origin: Self) -> Self {
        Self(self.0.wrapping_sub(origin.0) % Self::COUNT as u16)
    }

    pub fn point(self) -> Point {
        Size::MAX.point(self.column() as i32, self.row() as i32).expect("a cell on the board")
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::at(point.row().into(), point.column().into())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet([u64; WORDS]);

impl CellSet {
    /// The cells up to two steps away, or three along a line. They may lie off a smaller board.
    pub fn around(cell: Cell) -> &'static Self {
        static AROUND: [CellSet; ROWS * STRIDE] = {
            let mut sets = [CellSet([0; WORDS]); ROWS * STRIDE];
            let mut index = 0;
            while index < sets.len() {
                sets[index] = CellSet::neighbourhood(Cell::from_index(index));
                index += 1;
            }
            sets
        };
        &AROUND[cell.index()]
    }

    const fn neighbourhood(centre: Cell) -> Self {
        let mut set = Self([0; WORDS]);
        let mut offset: i32 = 0;
        while offset < 7 * 7 {
            let (across, up) = (offset % 7 - 3, offset / 7 - 3);
            let is_on_a_line = across == 0 || up == 0 || across.abs() == up.abs();
            let cell = centre.shifted(across, up);
            if cell.row() < ROWS && (is_on_a_line || across.abs() < 3 && up.abs() < 3) {
                set.insert(cell);
            }
            offset += 1;
        }
        set
    }

    pub const fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    pub fn toggle_if(&mut self, cell: Cell, condition: bool) {
        self.0[cell.index() / 64] ^= u64::from(condition) << (cell.index() % 64);
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0.get(cell.index() / 64).is_some_and(|word| word >> (cell.index() % 64) & 1 == 1)
    }

    /// One word that few other sets give.
    #[inline]
    pub fn folded(&self) -> u64 {
        self.0.iter().zip(0..).fold(0, |all, (word, index)| all ^ word.rotate_left(11 * index))
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitXor for CellSet {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    fn into_iter(self) -> Cells {
        let used = (0..WORDS).fold(0, |used, word| used | u32::from(self.0[word] != 0) << word);
        Cells { set: self, used, word: 0, bits: 0 }
    }
}

pub struct Cells {
    set: CellSet,
    /// One bit for each word that is still to come and is not empty.
    used: u32,
    word: usize,
    bits: u64,
}

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        if self.bits == 0 {
            self.word = self.used.trailing_zeros() as usize;
            self.bits = *self.set.0.get(self.word)?;
            self.used &= self.used - 1;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Cell::from_index(self.word * 64 + bit))
    }
}

/// The numbers of a word's set bits, from the lowest.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize % 64)?;
        word &= word - 1;
        Some(bit)
    })
}
