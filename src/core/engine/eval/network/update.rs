//! What some stones add to each point's features.

use super::{
    sender::Sender,
    view::Row,
    weights::{GATE_BITS, LINES, Network, PointTable, RANGE},
};
use crate::{
    engine::{
        board::{Cell, Change, PatternBoard, Surroundings},
        eval::instructions::{LANES, Lanes, UNITS, zip},
    },
    rules::{Direction, Rule, Side, Size},
};

/// The steps along its lines within which a point sees the stones themselves.
const SIGHT: [i32; 6] = [-3, -2, -1, 1, 2, 3];
/// The board has a margin, so that no update has to ask where the edge is. What it holds means
/// nothing.
const MARGIN: usize = RANGE;
const STRIDE: usize = Size::MAX.lines() as usize + MARGIN;
const PLACES: usize = (Size::MAX.lines() as usize + 2 * MARGIN) * STRIDE + 2 * MARGIN;
const CENTRE: usize = place_of(0, 0);

pub struct Update {
    features: [Row; PLACES],
    pub tallies: [Lanes; 2],
    /// By side.
    tables: [&'static PointTable; 2],
    network: Network,
}

const fn place_of(row: usize, column: usize) -> usize {
    (row + MARGIN) * STRIDE + column + MARGIN
}

#[inline(always)]
fn add(sums: &mut Lanes, change: &Lanes) {
    *sums = zip(sums, change, i16::wrapping_add);
}

#[inline(always)]
fn minus(one: &Lanes, other: &Lanes) -> Lanes {
    zip(one, other, i16::wrapping_sub)
}

/// The index, in the square around a place, of the one that lies so many steps along a line.
#[inline(always)]
fn along(direction: Direction, steps: i32) -> usize {
    let (across, up) = direction.offset();
    CENTRE.wrapping_add_signed((steps * (up * STRIDE as i32 + across)) as isize)
}

/// All the places that this cell's lines reach.
#[inline(always)]
fn square(places: &mut [Row; PLACES], cell: Cell) -> &mut [Row] {
    &mut places[place_of(cell.row(), cell.column()) - CENTRE..][..=2 * CENTRE]
}

impl Update {
    pub fn new(network: Network, rule: Rule) -> Box<Self> {
        Box::new(Self {
            features: [Row::default(); PLACES],
            tallies: Default::default(),
            tables: [&network.points[usize::from(rule == Rule::Renju)], &network.points[0]],
            network,
        })
    }

    /// Each from its first column on.
    #[inline(always)]
    pub fn rows(&mut self) -> &mut [[Row; STRIDE]] {
        self.features[CENTRE..].as_chunks_mut().0
    }

    /// Adds what the board's stone with this number did.
    #[inline(always)]
    pub fn add_stone(&mut self, board: &PatternBoard, stone: usize) {
        let (changes, (cell, side)) = (board.changes(stone), board.stone(stone));
        // The lines' rows are seldom in the cache. Coming first, they arrive during the other work.
        Direction::each(
            #[inline(always)]
            |direction| self.add_to_line(cell, direction, board.surroundings(stone, direction)),
        );
        self.replace(cell, Sender::FreePoint(changes.own().before), Sender::Stone(side));
        for Change { cell, before, after } in changes.around() {
            self.replace(cell, Sender::FreePoint(before), Sender::FreePoint(after));
        }
    }

    /// Tells the points on a line of the new stone at the cell.
    #[inline(always)]
    fn add_to_line(&mut self, cell: Cell, direction: Direction, after: Surroundings) {
        let (features, before) = (square(&mut self.features, cell), after.without_the_stone());
        let table = &self.network.lines[direction as usize / 2];
        for steps in SIGHT {
            let (after, before) = (after.neighbours(steps), before.neighbours(steps));
            let change = minus(&table[after % LINES], &table[before % LINES]);
            add(&mut features[along(direction, steps)].0, &change);
        }
    }

    /// Takes away what a point gave as one sender, and adds what it gives as another.
    #[inline(always)]
    fn replace(&mut self, cell: Cell, before: Sender, after: Sender) {
        let (tables, Network { gates, echo, .. }) = (self.tables, self.network);
        let (old, new) = (Joined::of(tables, before), Joined::of(tables, after));
        add(&mut self.tallies[0], &minus(&new.tallies[0], &old.tallies[0]));
        add(&mut self.tallies[1], &minus(&new.tallies[1], &old.tallies[1]));
        let features = square(&mut self.features, cell);
        add(&mut features[CENTRE].0, &minus(&new.own(echo), &old.own(echo)));
        Direction::each(
            #[inline(always)]
            |direction| {
                let (before, after) =
                    (&gates[before.gate(direction)], &gates[after.gate(direction)]);
                for step in 0..RANGE {
                    let change = minus(&new.message(&after[step]), &old.message(&before[step]));
                    add(&mut features[along(direction, step as i32 + 1)].0, &change);
                    add(&mut features[along(direction, -1 - step as i32)].0, &change);
                }
            },
        );
    }
}

/// Both sides' rows for one point, added up.
struct Joined {
    kept: Lanes,
    sent: Lanes,
    tallies: [Lanes; 2],
}

impl Joined {
    #[inline(always)]
    fn of(tables: [&PointTable; 2], sender: Sender) -> Self {
        let (black, white) =
            (&tables[0][sender.row(Side::Black)], &tables[1][sender.row(Side::White)]);
        Self {
            kept: join(&black[0], &white[0], i16::MIN),
            sent: join(&black[1], &white[1], 0),
            tallies: [join(&black[2], &white[2], 0), join(&black[3], &white[3], 0)],
        }
    }

    #[inline(always)]
    fn message(&self, gate: &Lanes) -> Lanes {
        zip(&self.sent, gate, i16::wrapping_mul)
    }

    /// What it adds to its own features.
    #[inline(always)]
    fn own(&self, echo: &Lanes) -> Lanes {
        zip(&self.kept, &self.message(echo), |kept, it| it.wrapping_add(kept << GATE_BITS))
    }
}

/// The first half of a pattern's row is for its own side's view.
#[inline(always)]
fn join(black: &[i8; LANES], white: &[i8; LANES], floor: i16) -> Lanes {
    let mut sums = [0; LANES];
    for lane in 0..LANES {
        sums[lane] = (i16::from(black[lane]) + i16::from(white[lane ^ UNITS])).max(floor);
    }
    sums
}
