//! Numbers written on a point. On a small board they take as much of it as they need to be read.

use wuzi_core::rules::Point;

use super::{Painted, label, marks::Marks};

/// In a stone's radii: how wide a figure may grow, and how large its font.
const WIDEST: f64 = 1.65;
const LARGEST: f64 = 1.3;

impl Marks<'_> {
    /// The font size of a short figure that usually has this share of a stone's radius.
    pub fn figure_size(&self, share: f64) -> f64 {
        let radius = self.geometry.stone_radius();
        self.geometry.legible_font().min(radius * LARGEST).max(radius * share)
    }

    /// The font must have been selected.
    pub fn figure(&self, point: Point, text: &str, share: f64) -> Painted {
        let (radius, size) = (self.geometry.stone_radius(), self.figure_size(share));
        // Setting a size makes cairo look its font up again.
        if self.cr.font_matrix().yy() != size {
            self.cr.set_font_size(size);
        }
        if size > radius * share {
            let fitting = size * radius * WIDEST / self.cr.text_extents(text)?.x_advance();
            self.cr.set_font_size(fitting.clamp(radius * share, size));
        }
        label(self.cr, self.geometry.centre(point), text)
    }
}

#[cfg(test)]
mod tests {
    use cairo::{Context, Format, ImageSurface};
    use wuzi_core::rules::Size;

    use super::{
        super::{Geometry, theme::WOOD},
        *,
    };

    /// The font's size and the text's width on a 20×20 board of this side, in the window's pixels.
    fn written(text: &str, side: i32, scale: i32) -> (f64, f64) {
        let (size, side, scale) = (Size::try_from(20).unwrap(), side * scale, f64::from(scale));
        let geometry = &Geometry { scale, ..Geometry::new(side, side, size, true) };
        let cr = &Context::new(ImageSurface::create(Format::ARgb32, 1, 1).unwrap()).unwrap();
        Marks { cr, geometry, theme: &WOOD }.figure(size.centre(), text, 0.6).unwrap();
        (cr.font_matrix().yy() / scale, cr.text_extents(text).unwrap().x_advance() / scale)
    }

    #[test]
    fn a_figure_grows_on_a_phone_as_far_as_its_point_allows_and_not_on_a_large_board() {
        for scale in 1..=3 {
            let [(short, _), (long, width)] = ["61", "−15"].map(|text| written(text, 360, scale));
            assert!(short > 8.5 && long > 5.0 && width <= 15.0, "{short}, {long}, {width}");
        }
        assert_eq!(written("61", 1000, 1).0.round(), 13.0);
    }
}
