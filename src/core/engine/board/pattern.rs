//! The four shapes at a point, taken together.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};

use super::Shape;
use crate::rules::Direction;

/// The shapes that one colour's stone would make at a point, four bits for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Shapes(u16);

impl Shapes {
    pub fn along(self, direction: Direction) -> Shape {
        Shape::from_bits(self.0 >> (4 * direction as u16))
    }

    pub fn with(self, direction: Direction, shape: Shape) -> Self {
        let shift = 4 * direction as u16;
        Self(self.0 & !(15 << shift) | (shape as u16) << shift)
    }

    pub fn all(self) -> [Shape; 4] {
        Direction::ALL.map(|direction| self.along(direction))
    }
}

/// The strongest thing that a stone would make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum ThreatLevel {
    Quiet,
    Three,
    DoubleThree,
    Four,
    /// A four, and a closed three that can become the next one.
    FourPlus,
    FourThree,
    /// An open four or two fours: only a five comes sooner.
    Unstoppable,
    Five,
}

impl ThreatLevel {
    pub const COUNT: usize = Self::Five as usize + 1;

    fn of(shapes: [Shape; 4]) -> Self {
        let count = |test: fn(Shape) -> bool| shapes.into_iter().filter(|&s| test(s)).count();
        match (count(Shape::is_four), count(Shape::is_open_three)) {
            _ if shapes.contains(&Shape::Five) => Self::Five,
            _ if shapes.contains(&Shape::OpenFour) => Self::Unstoppable,
            (2.., _) => Self::Unstoppable,
            (1, 1..) => Self::FourThree,
            (1, 0) if count(|shape| shape >= Shape::ClosedThree) > 1 => Self::FourPlus,
            (1, 0) => Self::Four,
            (0, 2..) => Self::DoubleThree,
            (0, 1) => Self::Three,
            (0, 0) => Self::Quiet,
        }
    }
}

/// All that the search asks about one colour's stone at a point: its threat, whether it may be a
/// foul, and which four shapes it makes, in any order. An occupied point has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Pattern(u16);

const INDEX_BITS: u16 = 12;
const MAY_BE_FOUL: u16 = 1 << INDEX_BITS;
const THREAT_SHIFT: u16 = INDEX_BITS + 1;

impl Pattern {
    /// The length of a table that any [`Pattern::index`] indexes without a bounds check.
    pub const INDEX_RANGE: usize = 1 << INDEX_BITS;
    pub(super) const THREAT_BITS: u16 = u16::MAX << THREAT_SHIFT;

    fn new(sorted: [Shape; 4], can_foul: bool) -> Self {
        let count = |test: fn(Shape) -> bool| sorted.into_iter().filter(|&s| test(s)).count();
        let threat = ThreatLevel::of(sorted);
        let may_be_foul = can_foul
            && threat != ThreatLevel::Five
            && (sorted[3] == Shape::Foul
                || count(Shape::is_four) > 1
                || count(Shape::is_open_three) > 1);
        // A point that may be a foul promises no win. It still counts among the fours if it has
        // one, since a white stone nearby can make it legal.
        let threat = match threat {
            _ if !may_be_foul => threat,
            _ if sorted[3] >= Shape::Four => ThreatLevel::Four,
            _ => ThreatLevel::Three,
        };
        let flag = if may_be_foul { MAY_BE_FOUL } else { 0 };
        Self((threat as u16) << THREAT_SHIFT | flag | rank(&sorted) as u16)
    }

    pub fn threat(self) -> ThreatLevel {
        // SAFETY: three bits are left, and the eight threats are numbered from 0 to 7.
        unsafe { std::mem::transmute((self.0 >> THREAT_SHIFT) as u8) }
    }

    pub fn may_be_foul(self) -> bool {
        self.0 & MAY_BE_FOUL != 0
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::INDEX_RANGE
    }
}

/// Numbers the ascending lists of shapes of one length from 0, without gaps.
pub fn rank(ascending: &[Shape]) -> usize {
    let choose =
        |n: usize, k: usize| (0..k).fold(1, |ways, i| ways * n.saturating_sub(i) / (i + 1));
    ascending.iter().enumerate().map(|(i, &shape)| choose(shape as usize + i, i + 1)).sum()
}

/// The four shapes of every pattern, in the order of their ranks.
pub fn patterns() -> impl Iterator<Item = [Shape; 4]> {
    (0..Shape::COUNT as u16).flat_map(|d| {
        (0..=d).flat_map(move |c| {
            (0..=c).flat_map(move |b| (0..=b).map(move |a| [a, b, c, d].map(Shape::from_bits)))
        })
    })
}

#[derive(Clone, Copy)]
pub struct PatternTable(&'static [Pattern; 1 << 16]);

impl PatternTable {
    pub fn of(can_foul: bool) -> Self {
        static TABLES: [OnceLock<PatternTable>; 2] = [const { OnceLock::new() }; 2];
        *TABLES[usize::from(can_foul)].get_or_init(|| Self::new(can_foul))
    }

    fn new(can_foul: bool) -> Self {
        let mut patterns = vec![Pattern::default(); 1 << 16];
        for bits in 0..=u16::MAX {
            let mut sorted = Shapes(bits).all();
            sorted.sort_unstable();
            // Of all the orders of these shapes, this one has the lowest number and so comes first.
            let first = sorted.into_iter().fold(0, |bits, shape| bits << 4 | shape as usize);
            patterns[usize::from(bits)] = if first == usize::from(bits) {
                Pattern::new(sorted, can_foul)
            } else {
                patterns[first]
            };
        }
        Self((&*patterns.leak()).try_into().expect("one for each 16-bit number"))
    }

    #[inline]
    pub fn get(self, shapes: Shapes) -> Pattern {
        self.0[usize::from(shapes.0)]
    }
}
