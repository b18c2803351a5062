//! The engine's board. It knows what a stone of either colour would make on every free point, and
//! a move looks again only at the points on its four lines.

mod bitboard;
mod cell;
mod changes;
mod defence;
mod foul;
mod pattern;
mod prospects;
mod shape;
mod star;
mod update;

use std::sync::LazyLock;

use bitboard::Bitboard;
pub use cell::{Cell, CellSet};
pub use changes::{Change, Changes};
pub use defence::Danger;
use pattern::PatternTable;
pub use pattern::{Pattern, Shapes, ThreatLevel, patterns, rank};
pub use prospects::Prospects;
use rand::{Rng, SeedableRng, rngs::StdRng};
use shape::REACH;
pub use shape::Shape;
use star::Star;
pub use star::Surroundings;
use update::Ledger;

use crate::rules::{Direction, Position, Rule, Side, Size};

static STONE_KEYS: LazyLock<[[u64; Cell::COUNT]; 2]> =
    LazyLock::new(|| StdRng::seed_from_u64(0).random());

/// The state that a move replaces as a whole, so that taking it back costs nothing.
#[derive(Clone)]
struct Frame {
    stone: Option<(Cell, Side)>,
    key: u64,
    near: CellSet,
    ledgers: [Ledger; 2],
    /// The stone's, by direction.
    surroundings: [Surroundings; 4],
    changes: Changes,
}

#[derive(Clone)]
pub struct PatternBoard {
    rule: Rule,
    size: Size,
    to_move: Side,
    /// The last point of a line matters only to rules under which a five can be spoiled.
    reach: u32,
    bitboard: Bitboard,
    free: CellSet,
    owned: [CellSet; 2],
    prospects: [Prospects; Cell::COUNT],
    /// By side.
    tables: [PatternTable; 2],
    /// Indexed by the number of stones.
    frames: Vec<Frame>,
    stones: usize,
}

impl PatternBoard {
    /// The position must have a side to move.
    pub fn new(position: &Position) -> Self {
        let mut board = Self::empty(position.rule(), position.size());
        // Set-up stones first, so that the last moves are the board's last moves too.
        let mut stones: Vec<_> = position.board().stones().collect();
        stones.sort_by_cached_key(|&(point, _)| {
            position.moves().iter().position(|played| played.point() == Some(point))
        });
        for (point, side) in stones {
            board.to_move = side;
            board.play(point.into());
        }
        board.to_move = position.to_move().expect("a game that is not over");
        board
    }

    fn empty(rule: Rule, size: Size) -> Self {
        let bitboard = Bitboard::new(rule, size);
        let free: CellSet = size.points().map(Cell::from).collect();
        let tables =
            Side::BOTH.map(|side| PatternTable::of(rule == Rule::Renju && side == Side::Black));
        let mut prospects = [Prospects::default(); Cell::COUNT];
        for cell in free {
            let with_line = |others: Prospects, direction| {
                others.with(direction, bitboard.through(cell, direction).shapes(0), tables)
            };
            prospects[cell.index()] =
                Direction::ALL.into_iter().fold(Prospects::default(), with_line);
        }
        let frame = Frame {
            stone: None,
            // Each game starts from its own key, so one table can serve them all.
            key: StdRng::seed_from_u64(u64::from(size.lines()) << 8 | rule as u64).random(),
            near: CellSet::default(),
            ledgers: Default::default(),
            surroundings: Default::default(),
            changes: Changes::none(),
        };
        let reach = if rule == Rule::Freestyle { REACH - 1 } else { REACH };
        let frames = vec![frame; size.area() + 1];
        let (to_move, owned) = (Side::Black, Default::default());
        Self {
            rule,
            size,
            to_move,
            reach,
            bitboard,
            free,
            owned,
            prospects,
            tables,
            frames,
            stones: 0,
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn to_move(&self) -> Side {
        self.to_move
    }

    pub fn stones(&self) -> usize {
        self.stones
    }

    pub fn is_full(&self) -> bool {
        self.stones == self.size.area()
    }

    pub fn free(&self) -> CellSet {
        self.free
    }

    /// The cells with a stone of this side.
    pub fn owned(&self, side: Side) -> &CellSet {
        &self.owned[side as usize]
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.free.contains(cell)
    }

    /// The free cells that are close to a stone.
    pub fn near(&self) -> CellSet {
        self.frame().near & self.free
    }

    /// Tells positions apart, by rule, size, stones and side to move.
    pub fn key(&self) -> u64 {
        Self::with_turn(self.frame().key, self.to_move)
    }

    pub fn key_after(&self, cell: Cell) -> u64 {
        let stone = STONE_KEYS[self.to_move as usize][cell.index()];
        Self::with_turn(self.frame().key ^ stone, self.to_move.other())
    }

    fn with_turn(key: u64, to_move: Side) -> u64 {
        if to_move == Side::Black { key } else { !key }
    }

    /// The key of the first `stones` stones alone.
    pub fn key_at(&self, stones: usize) -> u64 {
        self.frames[stones].key
    }

    /// The stone with this number, counted from 1.
    pub fn stone(&self, stone: usize) -> (Cell, Side) {
        self.frames[stone].stone.expect("a stone with this number")
    }

    /// What the stone with this number changed.
    pub fn changes(&self, stone: usize) -> &Changes {
        &self.frames[stone].changes
    }

    /// A line through the stone with this number, just after it was played.
    pub fn surroundings(&self, stone: usize, direction: Direction) -> Surroundings {
        self.frames[stone].surroundings[direction as usize]
    }

    /// The cell of the last stone, or of the one `earlier` stones before it.
    pub fn recent(&self, earlier: usize) -> Option<Cell> {
        Some(self.frames[self.stones.checked_sub(earlier)?].stone?.0)
    }

    pub fn pattern(&self, cell: Cell, side: Side) -> Pattern {
        self.prospects[cell.index()].pattern(side)
    }

    pub fn shapes(&self, cell: Cell, side: Side) -> Shapes {
        self.prospects[cell.index()].shapes(side)
    }

    pub fn threat(&self, cell: Cell, side: Side) -> ThreatLevel {
        self.pattern(cell, side).threat()
    }

    #[inline]
    pub fn count(&self, side: Side, threat: ThreatLevel) -> u64 {
        self.frame().ledgers[side as usize].counts.of(threat)
    }

    #[inline]
    pub fn has(&self, side: Side, threat: ThreatLevel) -> bool {
        self.count(side, threat) > 0
    }

    pub fn has_fours(&self, side: Side) -> bool {
        self.frame().ledgers[side as usize].counts.has_at_least(ThreatLevel::Four)
    }

    /// The cells where `side` would make a four or better, fouls among them.
    pub fn fours(&self, side: Side) -> CellSet {
        self.frame().ledgers[side as usize].fours
    }

    /// The cells where `side` would make just this threat, which must be a four or better.
    pub fn cells_with(&self, side: Side, threat: ThreatLevel) -> impl Iterator<Item = Cell> {
        let cells = self.fours(side).into_iter();
        cells.filter(move |&cell| self.threat(cell, side) == threat)
    }

    /// Whether the free cell is forbidden to the side to move.
    pub fn is_foul(&mut self, cell: Cell) -> bool {
        self.pattern(cell, self.to_move).may_be_foul() && foul::is_foul(&mut self.bitboard, cell)
    }

    /// Puts a stone of the side to move on a free cell.
    pub fn play(&mut self, cell: Cell) {
        update::place(self, cell);
    }

    /// Takes back the last stone.
    pub fn undo(&mut self) {
        let frame = &self.frames[self.stones];
        let (cell, side) = frame.stone.expect("a stone to take back");
        for change in frame.changes.all() {
            self.prospects[change.cell.index()] = change.before;
        }
        self.bitboard.toggle(cell, side);
        self.free.insert(cell);
        self.owned[side as usize].toggle_if(cell, true);
        self.stones -= 1;
        self.to_move = side;
    }

    fn frame(&self) -> &Frame {
        &self.frames[self.stones]
    }
}

#[cfg(test)]
mod tests;
