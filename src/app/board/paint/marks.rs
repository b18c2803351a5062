//! What is drawn on the board besides stones. Each mark has a shape of its own, so that none is
//! told by colour alone.

use cairo::{Context, LineCap, LineJoin, RadialGradient};
use wuzi_core::rules::{Point, Run, Side};

use super::{Geometry, Painted, Theme, circle, stone, theme::Colour};

/// As a share of a stone's radius.
const NUMBER_FONT: f64 = 0.95;

pub struct Marks<'a> {
    pub cr: &'a Context,
    pub geometry: &'a Geometry,
    pub theme: &'a Theme,
}

impl Marks<'_> {
    fn radius(&self) -> f64 {
        self.geometry.stone_radius()
    }

    pub(super) fn stroke(&self, share_of_radius: f64) -> Painted {
        self.cr.set_line_cap(LineCap::Round);
        self.cr.set_line_join(LineJoin::Round);
        self.cr
            .set_line_width((self.radius() * share_of_radius).max(share_of_radius * 15.0).max(1.0));
        self.cr.stroke()
    }

    pub fn forbidden(&self, point: Point) -> Painted {
        self.cross(point, self.theme.warning)
    }

    /// Shades the squares around these points.
    pub fn barred(&self, points: &[Point]) -> Painted {
        let pitch = self.geometry.pitch;
        for (x, y) in points.iter().map(|&point| self.geometry.centre(point)) {
            self.cr.rectangle(x - pitch / 2.0, y - pitch / 2.0, pitch, pitch);
        }
        Colour::BLACK.set(self.cr, 0.25);
        self.cr.fill()
    }

    /// On the black stone that was played on a forbidden point.
    pub fn foul(&self, point: Point) -> Painted {
        self.cross(point, Colour(0xff7b6b))
    }

    fn cross(&self, point: Point, colour: Colour) -> Painted {
        let ((x, y), arm) = (self.geometry.centre(point), self.radius() * 0.4);
        colour.set(self.cr, 1.0);
        for slope in [-arm, arm] {
            self.cr.move_to(x - arm, y - slope);
            self.cr.line_to(x + arm, y + slope);
        }
        self.stroke(0.19)
    }

    /// A dot, or a ring if the stone carries a number.
    pub fn last_move(&self, point: Point, side: Side, numbered: bool) -> Painted {
        stone::ink(side).set(self.cr, 0.9);
        if numbered {
            let around_number = (self.figure_size(NUMBER_FONT) * 0.84).min(self.radius());
            circle(self.cr, self.geometry.centre(point), around_number);
            self.stroke(0.07)
        } else {
            circle(self.cr, self.geometry.centre(point), self.radius() * 0.22);
            self.cr.fill()
        }
    }

    pub fn numbers(&self, stones: impl Iterator<Item = (usize, Point, Side)>) -> Painted {
        for (number, point, side) in stones {
            stone::ink(side).set(self.cr, 1.0);
            self.figure(point, &number.to_string(), if number < 100 { NUMBER_FONT } else { 0.74 })?;
        }
        Ok(())
    }

    /// A target: a dot in a ring.
    pub fn hint(&self, point: Point) -> Painted {
        let centre = self.geometry.centre(point);
        self.theme.accent.set(self.cr, 0.2);
        circle(self.cr, centre, self.radius() * 0.85);
        self.cr.fill_preserve()?;
        self.theme.accent.set(self.cr, 1.0);
        self.stroke(0.14)?;
        circle(self.cr, centre, self.radius() * 0.28);
        self.cr.fill()
    }

    /// Four corners, which stay clear of a stone.
    pub fn cursor(&self, point: Point) -> Painted {
        let ((x, y), reach) = (self.geometry.centre(point), self.geometry.pitch / 2.0);
        self.theme.accent.set(self.cr, 1.0);
        for (across, down) in [(-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach)] {
            self.cr.move_to(x + across * 0.5, y + down);
            self.cr.line_to(x + across, y + down);
            self.cr.line_to(x + across, y + down * 0.5);
        }
        self.stroke(0.14)
    }

    /// The light under a winning run, which spreads from one end as `progress` goes from 0 to 1.
    pub fn glow(&self, run: Run, progress: f64) -> Painted {
        for (point, lit) in self.lit_points(run, progress).filter(|_| !self.theme.flat) {
            let ((x, y), reach) = (self.geometry.centre(point), self.radius() * 1.7);
            let glow = RadialGradient::new(x, y, self.radius() * 0.9, x, y, reach);
            for (offset, alpha) in [(0.0, 0.75), (0.4, 0.25), (1.0, 0.0)] {
                self.theme.victory.add_stop(&glow, offset, alpha * lit);
            }
            self.cr.set_source(glow)?;
            circle(self.cr, (x, y), reach);
            self.cr.fill()?;
        }
        Ok(())
    }

    /// A ring around each stone of a winning run.
    pub fn rings(&self, run: Run, progress: f64) -> Painted {
        for (point, lit) in self.lit_points(run, progress) {
            self.theme.victory.set(self.cr, lit);
            circle(self.cr, self.geometry.centre(point), self.radius() * 0.98);
            self.stroke(if self.theme.flat { 0.28 } else { 0.15 })?;
        }
        Ok(())
    }

    fn lit_points(&self, run: Run, progress: f64) -> impl Iterator<Item = (Point, f64)> {
        let front = progress * f64::from(run.length());
        let lit = (0..).map(move |index| (front - f64::from(index)).clamp(0.0, 1.0));
        run.points(self.geometry.size).zip(lit)
    }
}
