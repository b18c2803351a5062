//! Open threes and fours, found by asking the referee what one more stone would make.

use crate::{
    message,
    message::Message,
    rules::{Board, Direction, Point, Position, Rule, Side},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ThreatKind {
    /// One more stone, which is no foul, makes it an open four.
    OpenThree,
    Four,
    /// A four that no one stone stops.
    OpenFour,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threat {
    pub side: Side,
    pub kind: ThreatKind,
    /// In order along their line.
    pub stones: Vec<Point>,
    /// Where a four becomes five, or a three an open four.
    pub completions: Vec<Point>,
}

/// What one stone makes, from the mildest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tactic {
    OpenThree,
    Four,
    DoubleThree,
    FourThree,
    DoubleFour,
    OpenFour,
    Five,
}

impl Threat {
    /// The first stone and the last.
    pub fn ends(&self) -> [Point; 2] {
        [self.stones[0], self.stones[self.stones.len() - 1]]
    }

    /// Such as `f7–h9`.
    pub fn span(&self) -> String {
        let [first, last] = self.ends();
        format!("{first}–{last}")
    }

    /// Whether a point lies on its line, however far away.
    pub fn lines_up(&self, point: Point) -> bool {
        let [first, last] = self.ends();
        let offset = |to: Point| {
            let across = i32::from(to.column()) - i32::from(first.column());
            (across, i32::from(to.row()) - i32::from(first.row()))
        };
        let (along, aside) = (offset(last), offset(point));
        along.0 * aside.1 == along.1 * aside.0
    }

    pub fn tactic(&self) -> Tactic {
        match self.kind {
            ThreatKind::OpenThree => Tactic::OpenThree,
            ThreatKind::Four => Tactic::Four,
            ThreatKind::OpenFour => Tactic::OpenFour,
        }
    }
}

impl Tactic {
    pub fn name(self) -> Message {
        match self {
            Self::OpenThree => message!("Open three"),
            Self::Four => message!("Four"),
            Self::DoubleThree => message!("Double three"),
            Self::FourThree => message!("Four-three"),
            Self::DoubleFour => message!("Double four"),
            Self::OpenFour => message!("Open four"),
            Self::Five => message!("Five"),
        }
    }

    /// Whether it is two threats at once.
    pub fn is_fork(self) -> bool {
        matches!(self, Self::DoubleThree | Self::FourThree | Self::DoubleFour)
    }
}

/// The threats that a side has on the board, whoever is to move; the strongest first.
pub fn on_board(position: &Position, side: Side) -> Vec<Threat> {
    let mut scan = Scan::new(position, side);
    let mut threats = Vec::new();
    for (stone, _) in position.board().stones().filter(|&(_, colour)| colour == side) {
        for threat in Direction::ALL.into_iter().flat_map(|line| scan.through(stone, line)) {
            if !threats.contains(&threat) {
                threats.push(threat);
            }
        }
    }
    threats.sort_by_key(|threat| std::cmp::Reverse(threat.kind));
    threats
}

/// The threats that a stone at this free point would be part of; the strongest first.
pub fn made_by(position: &Position, point: Point, side: Side) -> Vec<Threat> {
    Scan::new(position, side).made_by(point)
}

/// What a stone at this free point would make. A foul makes nothing.
pub fn tactic(position: &Position, point: Point, side: Side) -> Option<Tactic> {
    Scan::new(position, side).tactic(point)
}

/// The points at which a side would make five, or two threats at once; the strongest first.
pub fn winning_points(position: &Position, side: Side) -> Vec<(Point, Tactic)> {
    let mut scan = Scan::new(position, side);
    let made =
        position.board().free_points().filter_map(|point| Some((point, scan.tactic(point)?)));
    let mut points: Vec<_> =
        made.filter(|&(_, tactic)| tactic == Tactic::Five || tactic.is_fork()).collect();
    points.sort_by_key(|&(_, tactic)| std::cmp::Reverse(tactic));
    points
}

/// A board on which one side's stones are tried and taken back.
struct Scan {
    rule: Rule,
    board: Board,
    side: Side,
}

impl Scan {
    fn new(position: &Position, side: Side) -> Self {
        Self { rule: position.rule(), board: position.board().clone(), side }
    }

    fn tactic(&mut self, point: Point) -> Option<Tactic> {
        if self.wins_at(point) {
            return Some(Tactic::Five);
        }
        let made = self.made_by(point);
        let tactic = match made.as_slice() {
            [] => return None,
            [only] | [only @ Threat { kind: ThreatKind::OpenFour, .. }, ..] => only.tactic(),
            [_, Threat { kind: ThreatKind::Four, .. }, ..] => Tactic::DoubleFour,
            [Threat { kind: ThreatKind::Four, .. }, ..] => Tactic::FourThree,
            _ => Tactic::DoubleThree,
        };
        (!self.is_foul(point)).then_some(tactic)
    }

    fn made_by(&mut self, point: Point) -> Vec<Threat> {
        let mut made: Vec<_> = self.with_stone(point, self.side, |scan| {
            Direction::ALL.into_iter().flat_map(|line| scan.through(point, line)).collect()
        });
        made.sort_by_key(|threat| std::cmp::Reverse(threat.kind));
        made
    }

    /// The fours through a stone on one line, or else its three.
    fn through(&mut self, stone: Point, line: Direction) -> Vec<Threat> {
        let fours = self.fours(stone, line);
        if fours.is_empty() { self.three(stone, line).into_iter().collect() } else { fours }
    }

    fn fours(&mut self, stone: Point, line: Direction) -> Vec<Threat> {
        let ends = self.free_ends(stone, line);
        let fives: Vec<_> = ends.filter(|&end| self.wins_along(end, line)).collect();
        match fives[..] {
            // Both ends of an unbroken four complete the same stones.
            [one, other] if self.board.run(stone, self.side, line).length() == 4 => {
                // In caro a stone at one end can also close the five at the other.
                let is_open = [(one, other), (other, one)].into_iter().all(|(block, rest)| {
                    self.with_stone(block, self.side.other(), |scan| scan.wins_along(rest, line))
                });
                let kind = if is_open { ThreatKind::OpenFour } else { ThreatKind::Four };
                vec![self.threat(kind, stone, line, fives)]
            }
            _ => fives
                .iter()
                .map(|&five| self.threat(ThreatKind::Four, five, line, vec![five]))
                .collect(),
        }
    }

    fn three(&mut self, stone: Point, line: Direction) -> Option<Threat> {
        let completions: Vec<_> =
            self.free_ends(stone, line).filter(|&end| self.makes_open_four(end, line)).collect();
        Some(self.threat(ThreatKind::OpenThree, *completions.first()?, line, completions))
    }

    fn makes_open_four(&mut self, point: Point, line: Direction) -> bool {
        let is_open = |scan: &mut Self| {
            scan.fours(point, line).iter().any(|four| four.kind == ThreatKind::OpenFour)
        };
        self.board.run(point, self.side, line).length() == 4
            && self.with_stone(point, self.side, is_open)
            // As in renju's fouls, where a stone that makes five elsewhere does not count.
            && !(self.rule.binds(self.side) && self.wins_at(point))
            && !self.is_foul(point)
    }

    /// The threat of the stones that touch `at`, or that a stone there would join.
    fn threat(
        &self,
        kind: ThreatKind,
        at: Point,
        line: Direction,
        completions: Vec<Point>,
    ) -> Threat {
        let run = self.board.run(at, self.side, line).points(self.board.size());
        let stones = run.filter(|&point| !self.board.is_free(point)).collect();
        Threat { side: self.side, kind, stones, completions }
    }

    fn free_ends(&self, stone: Point, line: Direction) -> impl Iterator<Item = Point> + use<> {
        let ends = self.board.run(stone, self.side, line).ends(self.board.size());
        ends.filter(|&end| self.board.is_free(end)).collect::<Vec<_>>().into_iter()
    }

    fn wins_at(&self, point: Point) -> bool {
        self.rule.winning_runs(&self.board, point, self.side).next().is_some()
    }

    fn wins_along(&self, point: Point, line: Direction) -> bool {
        self.rule.winning_runs(&self.board, point, self.side).any(|run| run.direction == line)
    }

    fn is_foul(&mut self, point: Point) -> bool {
        self.rule.foul(&mut self.board, point, self.side).is_some()
    }

    fn with_stone<T>(&mut self, at: Point, side: Side, look: impl FnOnce(&mut Self) -> T) -> T {
        self.board.put(at, side).expect("only free points are tried");
        let seen = look(self);
        self.board.remove(at);
        seen
    }
}
