//! The points that some moves have changed, and what each was to the network before them.

use std::{hint::select_unpredictable, ops::Range};

use super::weights::STONE;
use crate::{
    engine::board::{Cell, Pattern, PatternBoard, Shape, Shapes},
    rules::{Direction, Side, Size},
};

/// What decides a point's messages.
#[derive(Clone, Copy)]
pub struct Sender {
    /// By side.
    pub rows: [usize; 2],
    shapes: [Shapes; 2],
    stone: Option<Side>,
}

impl Sender {
    #[inline(always)]
    pub fn stone(owner: Side) -> Self {
        let rows = Side::BOTH.map(|side| if side == owner { STONE } else { 0 });
        Self { rows, shapes: Default::default(), stone: Some(owner) }
    }

    #[inline(always)]
    pub fn free_point(board: &PatternBoard, cell: Cell) -> Self {
        Self::with(prospects(board, cell))
    }

    #[inline(always)]
    fn with([black, white]: Prospects) -> Self {
        Self { rows: [black.0.index(), white.0.index()], shapes: [black.1, white.1], stone: None }
    }

    #[inline(always)]
    pub fn gate(self, direction: Direction) -> usize {
        let [black, white] = self.shapes;
        match self.stone {
            Some(side) => Shape::COUNT * Shape::COUNT + side as usize,
            None => {
                black.along(direction) as usize * Shape::COUNT + white.along(direction) as usize
            }
        }
    }
}

/// By side.
type Prospects = [(Pattern, Shapes); 2];

#[inline(always)]
fn prospects(board: &PatternBoard, cell: Cell) -> Prospects {
    let of = |side| (board.pattern(cell, side), board.shapes(cell, side));
    [of(Side::Black), of(Side::White)]
}

pub struct Changes {
    /// By side, for the sides that are marked.
    before: [Prospects; Cell::COUNT],
    /// A bit for each side whose prospects changed, and one for a new stone.
    marks: [u8; Cell::COUNT],
    free_cells: [Cell; Size::MAX.area() + 1],
    count: usize,
}

const NEW_STONE: u8 = 1 << 2;

impl Changes {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            before: [Default::default(); _],
            marks: [0; _],
            free_cells: [Cell::default(); _],
            count: 0,
        })
    }

    /// Gathers the changes by the board's last stones, which have these numbers.
    #[inline(always)]
    pub fn gather(&mut self, board: &PatternBoard, stones: Range<usize>) {
        let mut count = 0;
        self.marks = [0; _];
        for stone in stones.rev() {
            self.marks[board.stone(stone).0.index()] = NEW_STONE;
            for side in Side::BOTH {
                for change in board.changes(stone, side) {
                    // Written without a branch, since no processor could foresee it.
                    let marks = &mut self.marks[change.cell.index()];
                    self.free_cells[count] = change.cell;
                    count += usize::from(*marks == 0);
                    *marks |= 1 << side as u8;
                    self.before[change.cell.index()][side as usize] =
                        (change.before, change.shapes_before);
                }
            }
        }
        self.count = count;
    }

    /// Those that changed and are still free.
    #[inline(always)]
    pub fn free_cells(&self) -> &[Cell] {
        &self.free_cells[..self.count]
    }

    /// For one of those, or the cell of one of the stones.
    #[inline(always)]
    pub fn before(&self, board: &PatternBoard, cell: Cell) -> Sender {
        let (marks, before) = (self.marks[cell.index()], self.before[cell.index()]);
        let now = prospects(board, cell);
        let of =
            |side: usize| select_unpredictable(marks >> side & 1 == 1, before[side], now[side]);
        Sender::with([of(0), of(1)])
    }
}
