//! The eight views of a position, and a key that is the same for all of them.

use std::{collections::BTreeSet, fmt, str::FromStr};

use super::{Move, Point, Position, Side, Size};

/// Exchanges columns and rows or not, and then reverses either or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry(u8);

const REVERSES_COLUMNS: u8 = 1;
const REVERSES_ROWS: u8 = 2;
const TRANSPOSES: u8 = 4;

impl Symmetry {
    /// The first changes nothing.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    /// A quarter turn clockwise.
    pub const TURN: Self = Self(TRANSPOSES | REVERSES_ROWS);
    /// Left becomes right.
    pub const MIRROR: Self = Self(REVERSES_COLUMNS);

    pub fn transposes(self) -> bool {
        self.0 & TRANSPOSES != 0
    }

    /// The point must be on the board.
    pub fn apply(self, size: Size, point: Point) -> Point {
        let mut at = [point.column(), point.row()].map(i32::from);
        if self.transposes() {
            at.reverse();
        }
        for (coordinate, reverses) in at.iter_mut().zip([REVERSES_COLUMNS, REVERSES_ROWS]) {
            if self.0 & reverses != 0 {
                *coordinate = i32::from(size.lines()) - 1 - *coordinate;
            }
        }
        size.point(at[0], at[1]).expect("the board is square")
    }

    pub fn apply_to_move(self, size: Size, played: Move) -> Move {
        played.point().map_or(played, |point| Move::Place(self.apply(size, point)))
    }

    /// This one, followed by the other.
    pub fn then(self, other: Self) -> Self {
        // No symmetry but the first leaves this point in its place.
        let (size, probe) = (Size::MIN, Size::MIN.point(1, 0).expect("it is on any board"));
        let goal = other.apply(size, self.apply(size, probe));
        Self::ALL.into_iter().find(|it| it.apply(size, probe) == goal).expect("they are a group")
    }

    /// Those that leave every stone on one of its own colour.
    pub fn keeping(position: &Position) -> impl Iterator<Item = Self> {
        let (board, size) = (position.board(), position.size());
        Self::ALL.into_iter().filter(move |view| {
            board.stones().all(|(at, side)| board.stone_at(view.apply(size, at)) == Some(side))
        })
    }

    /// The points that the position's own symmetry makes equal to this one, which is among them.
    pub fn twins(position: &Position, point: Point) -> BTreeSet<Point> {
        Self::keeping(position).map(|view| view.apply(position.size(), point)).collect()
    }

    /// The first of each set of twins among these points.
    pub fn distinct(position: &Position, points: impl Iterator<Item = Point>) -> Vec<Point> {
        let (views, mut seen): (Vec<_>, _) = (Self::keeping(position).collect(), BTreeSet::new());
        let least_twin = |point| views.iter().map(|it| it.apply(position.size(), point)).min();
        points.filter(|&point| seen.insert(least_twin(point))).collect()
    }

    pub fn inverse(self) -> Self {
        Self::ALL.into_iter().find(|&it| self.then(it) == Self(0)).expect("they are a group")
    }
}

/// Stands for the rule, the size, the stones and the side to move, in any view and by any order of
/// moves. Files store it, so it must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PositionKey(u64);

/// A position's sum in each of the eight views, which can follow it move by move.
#[derive(Clone, Copy)]
pub struct KeyedViews {
    size: Size,
    terms: u64,
    mover: Side,
    stones: [u64; 8],
}

impl PositionKey {
    /// With the symmetry that leads from the position to the one view that all of its views share.
    pub fn of(position: &Position) -> (Self, Symmetry) {
        KeyedViews::of(position).key()
    }

    /// For SQLite, whose numbers have a sign.
    pub fn signed(self) -> i64 {
        self.0 as i64
    }
}

impl KeyedViews {
    pub fn of(position: &Position) -> Self {
        let (size, mover) = (position.size(), position.next_mover());
        let rule =
            position.rule().id().bytes().fold(0, |sum, byte| scramble(sum ^ u64::from(byte)));
        let mut views =
            Self { size, terms: rule ^ u64::from(size.lines()) << 1, mover, stones: [0; 8] };
        position.board().stones().for_each(|(point, side)| views.put(point, side));
        views
    }

    pub fn play(&mut self, played: Move) {
        played.point().inspect(|&point| self.put(point, self.mover));
        self.mover = self.mover.other();
    }

    pub fn key(&self) -> (PositionKey, Symmetry) {
        self.keys().min_by_key(|&(key, _)| key).expect("there are eight")
    }

    /// A move as the shared view has it. Moves that the position's own symmetry makes equal give
    /// the same one.
    pub fn in_shared_view(&self, played: Move) -> Move {
        let (least, point) = (self.key().0, played.point());
        let views = self.keys().filter(|&(key, _)| key == least);
        let twins = views.filter_map(|(_, view)| Some(view.apply(self.size, point?)));
        twins.min().map_or(Move::Pass, Move::Place)
    }

    fn keys(&self) -> impl Iterator<Item = (PositionKey, Symmetry)> {
        let terms = scramble(self.terms ^ u64::from(self.mover == Side::White));
        self.stones.into_iter().map(move |stones| PositionKey(terms ^ stones)).zip(Symmetry::ALL)
    }

    fn put(&mut self, point: Point, side: Side) {
        for (sum, view) in self.stones.iter_mut().zip(Symmetry::ALL) {
            let point = view.apply(self.size, point);
            let place = u64::from(point.row()) << 8 | u64::from(point.column());
            *sum ^= scramble(place << 1 | u64::from(side == Side::White));
        }
    }
}

/// One step of SplitMix64.
fn scramble(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

impl fmt::Display for PositionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for PositionKey {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rules::Rule,
        testing::{point, position},
    };

    #[test]
    fn a_turn_is_clockwise_and_each_symmetry_has_an_inverse() {
        let size = Size::default();
        assert_eq!(Symmetry::TURN.apply(size, point("h15")), point("o8"));
        assert_eq!(Symmetry::MIRROR.apply(size, point("a2")), point("o2"));
        for symmetry in Symmetry::ALL {
            assert_eq!(
                symmetry.inverse().apply(size, symmetry.apply(size, point("b7"))),
                point("b7")
            );
        }
    }

    #[test]
    fn the_key_is_fixed_and_ignores_only_the_view_and_the_order() {
        let key = |rule, moves| PositionKey::of(&position(rule, moves)).0;
        let known = key(Rule::Renju, "h8 i9 i7 j7");
        assert_eq!(known.to_string(), "02a943b577f59851");
        assert_eq!(key(Rule::Renju, "g7 f7 h8 g9"), known);
        assert_ne!(key(Rule::Standard, "h8 i9 i7 j7"), known);
        assert_ne!(key(Rule::Renju, "h8 i9 i7 j7 pass"), known);
        assert_ne!(key(Rule::Renju, "i9 h8 j7 i7"), known);
    }
}
