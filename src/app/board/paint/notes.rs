//! What a record adds to a position: its next moves and its labels.

use pangocairo::pango;
use wuzi_core::{
    game::Mark,
    rules::{Point, Side},
};

use super::{Painted, Xy, circle, marks::Marks, stone};

impl Marks<'_> {
    /// A small stone; the main one of several has a ring.
    pub fn next_move(&self, point: Point, side: Side, is_main: bool) -> Painted {
        let (centre, radius) = (self.geometry.centre(point), self.geometry.stone_radius());
        stone::paint_faded(self.cr, centre, radius * 0.45, side, self.theme, 0.9)?;
        if is_main {
            self.theme.accent.set(self.cr, 1.0);
            circle(self.cr, centre, radius * 0.62);
            self.stroke(0.1)?;
        }
        Ok(())
    }

    /// A disc with the number of games, the stronger the nearer that is to the most played move's.
    /// A ring says that the game on the board has the move too.
    pub fn popular(&self, point: Point, games: usize, share: f64, is_own: bool) -> Painted {
        let (centre, radius) = (self.geometry.centre(point), self.geometry.stone_radius());
        let is_strong = share > 0.5;
        self.theme.slab.set(self.cr, 1.0);
        circle(self.cr, centre, radius * 0.85);
        self.cr.fill_preserve()?;
        self.theme.accent.set(self.cr, if is_strong { 1.0 } else { 0.1 + 0.4 * share });
        self.cr.fill_preserve()?;
        if is_own { self.theme.lines } else { self.theme.accent }.set(self.cr, 1.0);
        self.stroke(if is_own { 0.2 } else { 0.06 })?;
        let text = match games {
            ..1000 => games.to_string(),
            1000..9950 => format!("{:.1}k", games as f64 / 1000.0),
            _ => format!("{}k", (games + 500) / 1000),
        };
        if is_strong { self.theme.slab } else { self.theme.lines }.set(self.cr, 1.0);
        self.figure(point, &text, if text.len() < 4 { 0.7 } else { 0.56 })
    }

    /// A stone that is not yet on the board, with its letter.
    pub fn offer(&self, point: Point, letter: &str, is_hinted: bool, font_family: &str) -> Painted {
        let (centre, radius) = (self.geometry.centre(point), self.geometry.stone_radius());
        self.theme.slab.set(self.cr, 1.0);
        circle(self.cr, centre, radius * 0.9);
        self.cr.fill()?;
        stone::paint_faded(self.cr, centre, radius * 0.9, Side::Black, self.theme, 0.7)?;
        if is_hinted {
            self.theme.accent.set(self.cr, 1.0);
            circle(self.cr, centre, radius);
            self.stroke(0.22)?;
        }
        self.text(point, letter, Some(Side::Black), font_family)
    }

    pub fn layout(&self, font_family: &str, pixels: f64) -> pango::Layout {
        let mut font = pango::FontDescription::from_string(&format!("{font_family}, Bold"));
        font.set_absolute_size(pixels * f64::from(pango::SCALE));
        let layout = pangocairo::functions::create_layout(self.cr);
        layout.set_font_description(Some(&font));
        layout
    }

    /// Set by Pango, since a label may be in any script.
    pub fn text(&self, point: Point, text: &str, on: Option<Side>, font_family: &str) -> Painted {
        let ((x, y), radius) = (self.geometry.centre(point), self.geometry.stone_radius());
        if on.is_none() {
            self.theme.slab.set(self.cr, 1.0);
            circle(self.cr, (x, y), radius * 0.8);
            self.cr.fill()?;
        }
        if let Some(mark) = Mark::with_sign(text) {
            on.map_or(self.theme.lines, stone::ink).set(self.cr, 1.0);
            trace_mark(self.cr, mark, (x, y), radius * 0.52);
            return self.stroke(0.12);
        }
        let text: String =
            text.chars().filter(|character| !character.is_control()).take(4).collect();
        let layout = self.layout(font_family, radius * 1.15);
        layout.set_text(&text);

        let (width, height) = layout.pixel_size();
        let shrunk = (radius * 1.8 / f64::from(width.max(1))).min(1.0);
        self.cr.save()?;
        self.cr.translate(x, y);
        self.cr.scale(shrunk, shrunk);
        self.cr.move_to(f64::from(-width) / 2.0, f64::from(-height) / 2.0);
        on.map_or(self.theme.lines, stone::ink).set(self.cr, 1.0);
        pangocairo::functions::show_layout(self.cr, &layout);
        self.cr.new_path();
        self.cr.restore()
    }
}

pub fn trace_mark(cr: &cairo::Context, mark: Mark, (x, y): Xy, reach: f64) {
    let corners: &[Xy] = match mark {
        Mark::Circle => return circle(cr, (x, y), reach),
        Mark::Triangle => &[(0.0, -1.1), (0.98, 0.6), (-0.98, 0.6)],
        Mark::Square => &[(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)],
        Mark::Cross => {
            &[(0.0, 0.0), (-0.8, -0.8), (0.8, 0.8), (0.0, 0.0), (0.8, -0.8), (-0.8, 0.8)]
        }
    };
    cr.new_sub_path();
    corners.iter().for_each(|(across, down)| cr.line_to(x + across * reach, y + down * reach));
    cr.close_path();
}
