//! Where the board's lines fall. Everything is in device pixels, so that lines can sit on whole ones.

use wuzi_core::rules::{Point, Size, Symmetry};

/// A click counts within this share of a stone's radius from a point.
const REACH: f64 = 0.8;
/// In the window's pixels. Smaller text is hard to read.
const LEGIBLE_FONT: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    pub size: Size,
    pub coordinates: bool,
    /// Leads from a point to the place where it is drawn.
    pub view: Symmetry,
    /// The device pixels in one of the window's.
    pub scale: f64,
    /// The corner and the side of the square slab.
    pub left: f64,
    pub top: f64,
    pub side: f64,
    /// From one line to the next.
    pub pitch: f64,
    pub line_width: f64,
    /// From the slab's edge to the middle of the first line.
    pub margin: f64,
}

impl Geometry {
    /// The largest board that fits in the middle of an area, with room for its shadow.
    pub fn new(width: i32, height: i32, size: Size, coordinates: bool) -> Self {
        let shortest = f64::from(width.min(height));
        let side = (shortest - 2.0 * (shortest * 0.018).ceil()).max(1.0);
        let gaps = f64::from(size.lines() - 1);
        let margins = if coordinates { 2.3 } else { 1.5 };
        let pitch = (side / (gaps + margins)).floor().max(1.0);
        let line_width = (pitch / 42.0).round().clamp(1.0, 3.0);
        Self {
            size,
            coordinates,
            view: Symmetry::default(),
            scale: 1.0,
            left: ((f64::from(width) - side) / 2.0).floor(),
            top: ((f64::from(height) - side) / 2.0).floor(),
            side,
            pitch,
            line_width,
            margin: ((side - gaps * pitch - line_width) / 2.0).round() + line_width / 2.0,
        }
    }

    pub fn stone_radius(&self) -> f64 {
        self.pitch * 0.475
    }

    pub fn legible_font(&self) -> f64 {
        LEGIBLE_FONT * self.scale
    }

    /// From the first line to the last.
    pub fn span(&self) -> f64 {
        self.pitch * f64::from(self.size.lines() - 1)
    }

    pub fn centre(&self, point: Point) -> (f64, f64) {
        let point = self.view.apply(self.size, point);
        (
            self.left + self.margin + self.pitch * f64::from(point.column()),
            self.top + self.margin + self.span() - self.pitch * f64::from(point.row()),
        )
    }

    pub fn nearest_point(&self, x: f64, y: f64) -> Option<Point> {
        let column = (x - self.left - self.margin) / self.pitch;
        let row = (self.top + self.margin + self.span() - y) / self.pitch;
        let place = self.size.point(column.round() as i32, row.round() as i32)?;
        Some(self.view.inverse().apply(self.size, place))
    }

    /// The point on which a click here would count.
    pub fn point_at(&self, x: f64, y: f64) -> Option<Point> {
        self.nearest_point(x, y).filter(|&point| {
            let (centre_x, centre_y) = self.centre(point);
            (x - centre_x).hypot(y - centre_y) <= REACH * self.stone_radius()
        })
    }

    pub fn star_points(&self) -> impl Iterator<Item = Point> {
        let lines = self.size.lines();
        let inset = if lines >= 13 { 3 } else { 2 };
        let is_corner = move |at: u8| lines >= 8 && (at == inset || at == lines - 1 - inset);
        let is_middle = move |at: u8| 2 * at + 1 == lines;
        self.size.points().filter(move |point| {
            let at = [point.column(), point.row()];
            let on_side = lines >= 17 && at.iter().all(|&at| is_corner(at) || is_middle(at));
            on_side || at.map(is_corner) == [true; 2] || at.map(is_middle) == [true; 2]
        })
    }
}
