//! Stones on a grid, and the unbroken runs that they form.

use super::{Direction, Illegal, Point, Side, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    cells: Vec<Option<Side>>,
    stone_count: usize,
}

/// Stones of one colour that touch along a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub first: Point,
    pub last: Point,
    pub direction: Direction,
}

impl Run {
    pub fn length(self) -> u8 {
        self.first.distance(self.last) + 1
    }

    pub fn points(self, size: Size) -> impl Iterator<Item = Point> {
        (0..self.length())
            .filter_map(move |steps| size.step(self.first, self.direction, steps.into()))
    }

    /// The points just past the run: two, less any that would lie off the board.
    pub fn ends(self, size: Size) -> impl Iterator<Item = Point> {
        [size.step(self.first, self.direction, -1), size.step(self.last, self.direction, 1)]
            .into_iter()
            .flatten()
    }
}

impl Board {
    pub fn new(size: Size) -> Self {
        Self { size, cells: vec![None; size.area()], stone_count: 0 }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn stone_at(&self, point: Point) -> Option<Side> {
        self.size.contains(point).then(|| self.cells[self.index(point)]).flatten()
    }

    pub fn is_free(&self, point: Point) -> bool {
        self.check_free(point).is_ok()
    }

    pub fn is_empty(&self) -> bool {
        self.stone_count == 0
    }

    pub fn is_full(&self) -> bool {
        self.stone_count == self.size.area()
    }

    pub fn stones(&self) -> impl Iterator<Item = (Point, Side)> {
        self.size.points().filter_map(|point| Some((point, self.stone_at(point)?)))
    }

    pub fn free_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.is_free(point))
    }

    pub fn check_free(&self, point: Point) -> Result<(), Illegal> {
        if !self.size.contains(point) {
            Err(Illegal::OffBoard(point, self.size))
        } else if self.cells[self.index(point)].is_some() {
            Err(Illegal::Occupied(point))
        } else {
            Ok(())
        }
    }

    pub fn put(&mut self, point: Point, side: Side) -> Result<(), Illegal> {
        self.check_free(point)?;
        let index = self.index(point);
        self.cells[index] = Some(side);
        self.stone_count += 1;
        Ok(())
    }

    /// The point must be on the board.
    pub fn remove(&mut self, point: Point) {
        let index = self.index(point);
        self.stone_count -= usize::from(self.cells[index].take().is_some());
    }

    /// The run that a stone of `side` at `point` is part of, or would be if it were there.
    pub fn run(&self, point: Point, side: Side, direction: Direction) -> Run {
        let furthest = |way: i32| {
            (1..)
                .map_while(|steps| self.size.step(point, direction, way * steps))
                .take_while(|&next| self.stone_at(next) == Some(side))
                .last()
                .unwrap_or(point)
        };
        Run { first: furthest(-1), last: furthest(1), direction }
    }

    pub fn runs(&self, point: Point, side: Side) -> impl Iterator<Item = Run> {
        Direction::ALL.into_iter().map(move |direction| self.run(point, side, direction))
    }

    fn index(&self, point: Point) -> usize {
        usize::from(point.row()) * usize::from(self.size.lines()) + usize::from(point.column())
    }
}
