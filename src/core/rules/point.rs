//! The board's geometry and the names of its points.

use std::{fmt, str::FromStr};

use crate::{
    message,
    message::{Message, excerpt},
};

/// The number of lines each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

impl Size {
    pub const MIN: Self = Self(5);
    pub const MAX: Self = Self(22);

    pub const fn lines(self) -> u8 {
        self.0
    }

    pub const fn area(self) -> usize {
        self.0 as usize * self.0 as usize
    }

    pub const fn contains(self, point: Point) -> bool {
        point.column < self.0 && point.row < self.0
    }

    /// The point at this column and row, both counted from 0 at the bottom left.
    pub fn point(self, column: i32, row: i32) -> Option<Point> {
        let point = Point { column: column.try_into().ok()?, row: row.try_into().ok()? };
        self.contains(point).then_some(point)
    }

    /// The point that lies `steps` away along a line; negative steps go backwards.
    pub fn step(self, from: Point, direction: Direction, steps: i32) -> Option<Point> {
        let (across, up) = direction.offset();
        self.point(i32::from(from.column) + across * steps, i32::from(from.row) + up * steps)
    }

    pub const fn centre(self) -> Point {
        Point { column: self.0 / 2, row: self.0 / 2 }
    }

    /// Every point, row by row from a1.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.0).flat_map(move |row| (0..self.0).map(move |column| Point { column, row }))
    }

    fn unsupported(size: &str) -> Message {
        message!(
            "The board size must be from {min} to {max}, not {size}",
            min = Self::MIN,
            max = Self::MAX,
            size = excerpt(size),
        )
    }
}

impl Default for Size {
    fn default() -> Self {
        Self(15)
    }
}

impl TryFrom<u64> for Size {
    type Error = Message;

    fn try_from(lines: u64) -> Result<Self, Message> {
        u8::try_from(lines)
            .ok()
            .map(Self)
            .filter(|size| (Self::MIN..=Self::MAX).contains(size))
            .ok_or_else(|| Self::unsupported(&lines.to_string()))
    }
}

impl FromStr for Size {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        text.parse::<u64>().map_err(|_| Self::unsupported(text))?.try_into()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A crossing of two lines, named `a1` at the bottom left.
///
/// One that was parsed from text may lie off a given board: [`Size::contains`] tells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    column: u8,
    row: u8,
}

impl Point {
    /// Counted from 0 at the left.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// Counted from 0 at the bottom.
    pub const fn row(self) -> u8 {
        self.row
    }

    pub const fn column_letter(self) -> char {
        (b'a' + self.column) as char
    }

    /// The number of steps to the other point, diagonal steps included.
    pub fn distance(self, other: Self) -> u8 {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row))
    }
}

impl FromStr for Point {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let parse = || {
            let (letter, digits) = text.as_bytes().split_first()?;
            if !letter.is_ascii_alphabetic() || !digits.iter().all(u8::is_ascii_digit) {
                return None;
            }
            let row = text[1..].parse::<u8>().ok()?.checked_sub(1)?;
            Some(Self { column: letter.to_ascii_lowercase() - b'a', row })
        };
        parse()
            .ok_or_else(|| message!("“{text}” is not a point on the board", text = excerpt(text)))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column_letter(), self.row + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Across,
    Up,
    Rising,
    Falling,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Across, Self::Up, Self::Rising, Self::Falling];

    /// Spelled out, so that each visit is compiled for its own direction.
    #[inline(always)]
    pub fn each(mut visit: impl FnMut(Self)) {
        visit(Self::Across);
        visit(Self::Up);
        visit(Self::Rising);
        visit(Self::Falling);
    }

    /// One step, in columns and rows.
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::Across => (1, 0),
            Self::Up => (0, 1),
            Self::Rising => (1, 1),
            Self::Falling => (1, -1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Place(Point),
    Pass,
}

impl Move {
    pub const PASS: &str = "pass";

    pub const fn point(self) -> Option<Point> {
        match self {
            Self::Place(point) => Some(point),
            Self::Pass => None,
        }
    }
}

impl FromStr for Move {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        if text.eq_ignore_ascii_case(Self::PASS) {
            Ok(Self::Pass)
        } else {
            text.parse().map(Self::Place)
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(point) => point.fmt(f),
            Self::Pass => f.write_str(Self::PASS),
        }
    }
}
