//! What a stone would make along one line, worked out from the rule alone.

use std::sync::OnceLock;

use crate::rules::{Rule, Side};

/// How many points each way can bear on a five through a point: four to make it, and one that may
/// spoil it.
pub const REACH: u32 = 5;

/// What a stone would make along one line. Each shape is defined by what one more stone makes of
/// it, and a wide one offers more such points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Shape {
    Dead,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    WideClosedTwo,
    NarrowOpenTwo,
    OpenTwo,
    WideOpenTwo,
    ClosedThree,
    WideClosedThree,
    OpenThree,
    WideOpenThree,
    Four,
    /// A four that no single stone stops.
    OpenFour,
    Five,
    /// For Black in renju: an overline, or two fours on this one line.
    Foul,
}

use Shape::*;

impl Shape {
    pub const COUNT: usize = Foul as usize + 1;

    /// The shape in the low four bits.
    pub const fn from_bits(bits: u16) -> Self {
        // SAFETY: the sixteen shapes are numbered from 0 to 15.
        unsafe { std::mem::transmute(bits as u8 & 15) }
    }

    pub const fn is_open_three(self) -> bool {
        matches!(self, OpenThree | WideOpenThree)
    }

    pub const fn is_four(self) -> bool {
        matches!(self, Four | OpenFour)
    }
}

/// What one colour sees on one side of a point, up to the first enemy stone or the edge.
#[derive(Clone, Copy)]
struct Ray {
    length: u32,
    /// A bit for each own stone, the nearest first.
    own: u8,
    ends_at_enemy: bool,
}

impl Ray {
    const IDS: usize = 4 << REACH;

    fn seen(slots: [u8; REACH as usize], side: Side) -> Self {
        let (own, enemy) = (slot_of(side), slot_of(side.other()));
        let length = slots.iter().take_while(|&&slot| slot != enemy && slot != EDGE).count();
        let own = slots[..length].iter().rev().fold(0, |bits, &s| bits << 1 | u8::from(s == own));
        Self { length: length as u32, own, ends_at_enemy: slots.get(length) == Some(&enemy) }
    }

    fn id(self) -> usize {
        (1 << self.length | usize::from(self.own)) << 1 | usize::from(self.ends_at_enemy)
    }

    fn run(self) -> u32 {
        self.own.trailing_ones()
    }

    fn closes_run(self) -> bool {
        self.ends_at_enemy && self.run() == self.length
    }

    fn free_slots(self) -> impl Iterator<Item = u32> {
        (0..self.length).filter(move |slot| self.own >> slot & 1 == 0)
    }

    fn with_own(self) -> impl Iterator<Item = Self> {
        self.free_slots()
            .filter(|&slot| slot < REACH - 1)
            .map(move |slot| Self { own: self.own | 1 << slot, ..self })
    }

    fn with_enemy(self) -> impl Iterator<Item = Self> {
        self.free_slots().map(move |length| Self {
            length,
            own: self.own & ((1 << length) - 1),
            ends_at_enemy: true,
        })
    }
}

/// Every line that results from changing one of the two rays.
fn either<I: Iterator<Item = Ray>>(
    [back, ahead]: [Ray; 2],
    change: fn(Ray) -> I,
) -> impl Iterator<Item = [Ray; 2]> {
    change(back).map(move |back| [back, ahead]).chain(change(ahead).map(move |ahead| [back, ahead]))
}

struct Classifier {
    rule: Rule,
    side: Side,
    known: Vec<Option<Shape>>,
}

impl Classifier {
    fn new(rule: Rule, side: Side) -> Self {
        Self { rule, side, known: vec![None; Ray::IDS * Ray::IDS] }
    }

    fn can_foul(&self) -> bool {
        (self.rule, self.side) == (Rule::Renju, Side::Black)
    }

    fn is_five(&self, [back, ahead]: [Ray; 2]) -> bool {
        let run = back.run() + 1 + ahead.run();
        match (self.rule, self.side) {
            (Rule::Freestyle, _) | (Rule::Renju, Side::White) => run >= 5,
            (Rule::Standard, _) | (Rule::Renju, Side::Black) => run == 5,
            (Rule::Caro, _) => run == 5 && !(back.closes_run() && ahead.closes_run()),
        }
    }

    fn five_points(&self, line: [Ray; 2]) -> usize {
        either(line, Ray::with_own).filter(|&next| self.is_five(next)).count()
    }

    fn shape(&mut self, line: [Ray; 2]) -> Shape {
        let index = line[0].id() * Ray::IDS + line[1].id();
        self.known[index].unwrap_or_else(|| {
            let shape = self.classify(line);
            *self.known[index].insert(shape)
        })
    }

    fn classify(&mut self, line: [Ray; 2]) -> Shape {
        let run = line[0].run() + 1 + line[1].run();
        if self.is_five(line) {
            return Five;
        }
        if run >= 5 {
            return if self.can_foul() { Foul } else { Dead };
        }
        match self.five_points(line) {
            0 => self.classify_by_growth(line),
            2.. if self.can_foul() && run != 4 => Foul,
            _ if either(line, Ray::with_enemy).any(|next| self.five_points(next) == 0) => Four,
            _ => OpenFour,
        }
    }

    fn classify_by_growth(&mut self, line: [Ray; 2]) -> Shape {
        let mut ways = [0; Shape::COUNT];
        for next in either(line, Ray::with_own) {
            ways[self.shape(next) as usize] += 1;
        }
        // Each row: the shapes to grow into, and the result for 1, 2, 3 and more ways to do so.
        let growth = [
            (OpenFour, OpenFour, [OpenThree, WideOpenThree, WideOpenThree, WideOpenThree]),
            (Four, Four, [ClosedThree, ClosedThree, WideClosedThree, WideClosedThree]),
            (OpenThree, WideOpenThree, [NarrowOpenTwo, NarrowOpenTwo, OpenTwo, WideOpenTwo]),
            (ClosedThree, WideClosedThree, [ClosedTwo, ClosedTwo, ClosedTwo, WideClosedTwo]),
            (NarrowOpenTwo, WideOpenTwo, [OpenOne; 4]),
            (ClosedTwo, WideClosedTwo, [ClosedOne; 4]),
        ];
        let grows = |(first, last, shapes): (Shape, Shape, [Shape; 4])| {
            let count: usize = ways[first as usize..=last as usize].iter().sum();
            Some(shapes[count.checked_sub(1)?.min(3)])
        };
        growth.into_iter().find_map(grows).unwrap_or(Dead)
    }
}

/// A line holds two bits for each point: 0 if it is free, this for a stone, or [`EDGE`].
pub const fn slot_of(side: Side) -> u8 {
    side as u8 + 1
}

pub const EDGE: u8 = 3;

const RAY_PATTERNS: usize = 1 << (2 * REACH);

/// Finds both colours' shapes at a point from the slots around it. Going through the rays keeps the
/// tables small enough for the first-level cache.
pub struct ShapeTable {
    /// For the slots before the point and those after it: a part of each side's index into the
    /// shapes, Black's in the low half. One addition joins both sides' parts.
    rays: [[u32; RAY_PATTERNS]; 2],
    /// By side, and by the [`Ray::id`] before the point and after it.
    shapes: [[[Shape; Ray::IDS]; Ray::IDS]; 2],
}

impl ShapeTable {
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<ShapeTable>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Self::new(rule))
    }

    fn new(rule: Rule) -> Self {
        let ray = |pattern: usize, nearest_first: [u32; REACH as usize], side| {
            Ray::seen(nearest_first.map(|slot| (pattern >> (2 * slot)) as u8 & 3), side)
        };
        let orders = [[4, 3, 2, 1, 0], [0, 1, 2, 3, 4]];
        let part = |way: usize, pattern, side| {
            let id = ray(pattern, orders[way], side).id();
            let part = if way == 0 { (side as usize * Ray::IDS + id) * Ray::IDS } else { id };
            (part as u32) << (16 * side as u32)
        };
        let rays = [0, 1].map(|way| {
            std::array::from_fn(|it| part(way, it, Side::Black) | part(way, it, Side::White))
        });
        let shapes = Side::BOTH.map(|side| {
            let mut all: Vec<_> = (0..RAY_PATTERNS).map(|p| ray(p, orders[0], side)).collect();
            all.sort_by_key(|ray| ray.id());
            all.dedup_by_key(|ray| ray.id());
            let mut classifier = Classifier::new(rule, side);
            let mut shapes = [[Dead; Ray::IDS]; Ray::IDS];
            for &back in &all {
                for &ahead in &all {
                    shapes[back.id()][ahead.id()] = classifier.shape([back, ahead]);
                }
            }
            shapes
        });
        Self { rays, shapes }
    }

    /// The shapes, by side, at the middle of the eleven slots in the low bits of `window`.
    #[inline]
    pub fn shapes(&self, window: u64) -> [Shape; 2] {
        let back = self.rays[0][window as usize % RAY_PATTERNS];
        let ahead = self.rays[1][(window >> (2 * REACH + 2)) as usize % RAY_PATTERNS];
        let shapes = self.shapes.as_flattened().as_flattened();
        let shape = |side: u32| shapes[((back + ahead) >> (16 * side)) as usize % shapes.len()];
        [shape(0), shape(1)]
    }
}
