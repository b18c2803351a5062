//! The 26 ways to place the first three stones in renju, and their names.

use std::{fmt, str::FromStr, sync::LazyLock};

use crate::{
    message,
    message::Message,
    rules::{Move, Point, Position, PositionKey, Rule, Size},
};

const OF_EACH_KIND: u8 = 13;

type Name = fn() -> Message;

/// The third stone and the name: first of the direct openings, and then of the indirect.
const THIRDS: [(&str, Name); 26] = [
    ("h10", || message!("Kansei")),
    ("i10", || message!("Keigetsu")),
    ("j10", || message!("Sosei")),
    ("i9", || message!("Kagetsu")),
    ("j9", || message!("Zangetsu")),
    ("i8", || message!("Ugetsu")),
    ("j8", || message!("Kinsei")),
    ("h7", || message!("Shogetsu")),
    ("i7", || message!("Kyugetsu")),
    ("j7", || message!("Shingetsu")),
    ("h6", || message!("Zuisei")),
    ("i6", || message!("Sangetsu")),
    ("j6", || message!("Yusei")),
    ("j10", || message!("Chosei")),
    ("j9", || message!("Kyogetsu")),
    ("j8", || message!("Kosei")),
    ("j7", || message!("Suigetsu")),
    ("j6", || message!("Ryusei")),
    ("i8", || message!("Ungetsu")),
    ("i7", || message!("Hogetsu")),
    ("i6", || message!("Rangetsu")),
    ("h7", || message!("Gingetsu")),
    ("h6", || message!("Myojo")),
    ("g7", || message!("Shagetsu")),
    ("g6", || message!("Meigetsu")),
    ("f6", || message!("Suisei")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NamedOpening(u8);

impl NamedOpening {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..2 * OF_EACH_KIND).map(Self)
    }

    /// That of the first three moves on 15×15, in any view and under any rule.
    pub fn of(position: &Position) -> Option<Self> {
        static KEYS: LazyLock<Vec<PositionKey>> = LazyLock::new(|| {
            NamedOpening::all().map(|it| PositionKey::of(&it.position()).0).collect()
        });
        let mut start = position.clone();
        while start.moves().len() > 3 {
            start.undo();
        }
        // The key knows no order, and Black's stones could have come the other way round.
        (start.moves().len() == 3 && start.moves()[0] == Move::Place(start.size().centre()))
            .then_some(())?;
        let as_renju = Position::from_setup(Rule::Renju, start.board().clone(), start.next_mover());
        let key = PositionKey::of(&as_renju.ok()?).0;
        Self::all().zip(KEYS.iter()).find_map(|(opening, &known)| (known == key).then_some(opening))
    }

    /// Whether White's stone lies straight beside Black's first, and not on a diagonal.
    pub fn is_direct(self) -> bool {
        self.0 < OF_EACH_KIND
    }

    pub fn name(self) -> Message {
        THIRDS[usize::from(self.0)].1()
    }

    /// Such as “D4 Kagetsu”.
    pub fn title(self) -> Message {
        message!("{code} {name}", code = self).with_message("name", self.name())
    }

    /// As books show them.
    pub fn stones(self) -> [Point; 3] {
        let second = if self.is_direct() { "h9" } else { "i9" };
        ["h8", second, THIRDS[usize::from(self.0)].0].map(|it| it.parse().expect("it is a point"))
    }

    pub fn position(self) -> Position {
        let empty = Position::new(Rule::Renju, Size::default());
        self.stones().into_iter().fold(empty, |position, stone| position.with_stone(stone))
    }
}

/// Its code, such as `D4`.
impl fmt::Display for NamedOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_direct() { 'D' } else { 'I' }, self.0 % OF_EACH_KIND + 1)
    }
}

impl FromStr for NamedOpening {
    type Err = ();

    fn from_str(code: &str) -> Result<Self, ()> {
        Self::all().find(|it| it.to_string().eq_ignore_ascii_case(code)).ok_or(())
    }
}
