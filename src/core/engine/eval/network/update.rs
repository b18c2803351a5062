//! What some stones add to each point's features.

use super::{
    changes::Sender,
    view::Row,
    weights::{GATE_BITS, LINES, Network, PointTable, RANGE},
};
use crate::{
    engine::{
        board::{Bitboard, Cell},
        eval::instructions::{LANES, Lanes, UNITS, zip},
        prefetch::prefetch,
    },
    rules::{Direction, Rule, Side, Size},
};

/// How far along its lines a point sees the stones themselves.
const REACH: i32 = 3;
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

    /// From the row's first column on.
    #[inline(always)]
    pub fn row(&mut self, row: usize) -> &mut [Row] {
        &mut self.features[place_of(row, 0)..]
    }

    /// Tells the points on the cell's four lines that these stones are about to get one there.
    #[inline(always)]
    pub fn add_to_lines(&mut self, stones: &Bitboard, cell: Cell, side: Side) {
        let (features, tables) = (square(&mut self.features, cell), self.network.lines);
        Direction::each(
            #[inline(always)]
            |direction| {
                let (table, before) =
                    (&tables[direction as usize / 2], stones.through(cell, direction));
                let after = before.with(0, side);
                for steps in (-REACH..REACH + 1).filter(|&steps| steps != 0) {
                    let (after, before) = (after.neighbours(steps), before.neighbours(steps));
                    let change = minus(&table[after % LINES], &table[before % LINES]);
                    add(&mut features[along(direction, steps)].0, &change);
                }
            },
        );
    }

    #[inline(always)]
    pub fn expect(&self, sender: Sender) {
        for (table, row) in self.tables.into_iter().zip(sender.rows) {
            prefetch(&table[row][0]);
            prefetch(&table[row][2]);
        }
    }

    /// Takes away what a point gave as one sender, and adds what it gives as another.
    #[inline(always)]
    pub fn replace(&mut self, cell: Cell, before: Sender, after: Sender) {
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
        let (black, white) = (&tables[0][sender.rows[0]], &tables[1][sender.rows[1]]);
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
