//! Names written on the board, each where it covers the least.

use std::f64::consts::PI;

use pangocairo::pango;
use wuzi_core::rules::Side;

use super::{Painted, Xy, marks::Marks, stone};

/// A box that a tag should keep clear of, by its middle and half its width and height.
#[derive(Clone, Copy)]
struct Area {
    middle: Xy,
    reach: Xy,
}

impl Area {
    fn overlap(self, other: Self) -> f64 {
        let shared = |middle: f64, reach: f64, other_middle: f64, other_reach: f64| {
            let start = (middle - reach).max(other_middle - other_reach);
            ((middle + reach).min(other_middle + other_reach) - start).max(0.0)
        };
        shared(self.middle.0, self.reach.0, other.middle.0, other.reach.0)
            * shared(self.middle.1, self.reach.1, other.middle.1, other.reach.1)
    }
}

pub struct Tags<'a> {
    marks: &'a Marks<'a>,
    layout: pango::Layout,
    /// With how much it matters that each stays in view.
    taken: Vec<(Area, f64)>,
}

impl<'a> Tags<'a> {
    pub fn new(marks: &'a Marks, font_family: &str) -> Self {
        let size = (marks.geometry.stone_radius() * 0.62).max(marks.geometry.legible_font());
        Self { marks, layout: marks.layout(font_family, size), taken: Vec::new() }
    }

    pub fn keep_clear(&mut self, middle: Xy, weight: f64) {
        let radius = self.marks.geometry.stone_radius();
        self.taken.push((Area { middle, reach: (radius, radius) }, weight));
    }

    /// Writes the text in a side's colours, next to one of these stones or points.
    pub fn write(&mut self, text: &str, side: Side, beside: &[Xy]) -> Painted {
        self.layout.set_text(text);
        let (width, height) = self.layout.pixel_size();
        let (width, height) = (f64::from(width), f64::from(height));
        let Some(area) = self.clearest_place(((width + height * 0.8) / 2.0, height / 2.0), beside)
        else {
            return Ok(());
        };
        self.taken.push((area, 8.0));

        let (Marks { cr, .. }, Area { middle: (x, y), reach: (across, round) }) =
            (self.marks, area);
        cr.new_sub_path();
        cr.arc(x + across - round, y, round, -PI / 2.0, PI / 2.0);
        cr.arc(x - across + round, y, round, PI / 2.0, PI * 1.5);
        cr.close_path();
        stone::ink(side.other()).set(cr, 0.88);
        cr.fill()?;
        stone::ink(side).set(cr, 1.0);
        cr.move_to((x - width / 2.0).round(), (y - height / 2.0).round());
        pangocairo::functions::show_layout(cr, &self.layout);
        cr.new_path();
        Ok(())
    }

    fn clearest_place(&self, reach: Xy, beside: &[Xy]) -> Option<Area> {
        let geometry = self.marks.geometry;
        let gap = geometry.stone_radius() * 1.1;
        let on_slab = |middle: f64, reach: f64, start: f64| {
            middle.min(start + geometry.side - reach).max(start + reach)
        };
        let ways = [(0.0, -1.0), (0.0, 1.0), (1.0, 0.0), (-1.0, 0.0)].into_iter().chain([
            (0.7, -0.8),
            (-0.7, -0.8),
            (0.7, 0.8),
            (-0.7, 0.8),
        ]);
        let places = ways.flat_map(|(across, down)| {
            beside.iter().map(move |&(x, y)| {
                let x = on_slab(x + across * (gap + reach.0), reach.0, geometry.left);
                let y = on_slab(y + down * (gap + reach.1), reach.1, geometry.top);
                Area { middle: (x, y), reach }
            })
        });
        places.min_by_key(|place| {
            self.taken.iter().map(|&(area, weight)| weight * place.overlap(area)).sum::<f64>()
                as u64
        })
    }
}
