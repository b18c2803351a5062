//! The straight grain of quarter-sawn wood, made from noise.

use cairo::{Context, Extend, Filter, Format, ImageSurface, Matrix, SurfacePattern};

use super::{Painted, theme::Colour};

/// The grain runs up the board and hardly changes along it, so few rows are needed.
const WIDTH: usize = 1024;
const HEIGHT: usize = 96;

/// How dark the wood is at each spot, as a mask.
pub struct Grain(ImageSurface);

impl Grain {
    pub fn new() -> Result<Self, cairo::Error> {
        let shade = |index: usize| {
            darkness((index % WIDTH) as f32 / WIDTH as f32, (index / WIDTH) as f32 / HEIGHT as f32)
        };
        let mask: Vec<u8> = (0..WIDTH * HEIGHT).map(|index| (shade(index) * 255.0) as u8).collect();
        ImageSurface::create_for_data(mask, Format::A8, WIDTH as i32, HEIGHT as i32, WIDTH as i32)
            .map(Self)
    }

    /// Stains a square that has its corner at the origin.
    pub fn paint(&self, cr: &Context, side: f64, colour: Colour) -> Painted {
        let pattern = SurfacePattern::create(&self.0);
        pattern.set_matrix(Matrix::new(
            WIDTH as f64 / side,
            0.0,
            0.0,
            HEIGHT as f64 / side,
            0.0,
            0.0,
        ));
        pattern.set_extend(Extend::Pad);
        pattern.set_filter(Filter::Bilinear);
        colour.set(cr, 1.0);
        cr.mask(&pattern)
    }
}

fn darkness(x: f32, y: f32) -> f32 {
    let across = x + 0.022 * noise(x * 3.0, y * 1.7) + 0.003 * noise(x * 9.0 + 40.0, y * 6.0);
    // A year's ring darkens slowly through the summer and ends abruptly.
    let year = (across * 46.0 + 3.5 * noise(across * 9.0, 70.0)).fract();
    let ring = year.powi(3) * ((1.0 - year) * 7.0).min(1.0);
    let ring_depth = 0.12 + 0.36 * noise(across * 17.0 + 90.0, y * 2.0);
    let bands = noise(across * 6.0 + 20.0, y * 0.8);
    let fibres = noise(across * 430.0, y * 22.0);
    ring * ring_depth + 0.20 * bands + 0.11 * fibres
}

/// Smooth value noise between 0 and 1.
fn noise(x: f32, y: f32) -> f32 {
    let corner = |right: u32, down: u32| {
        let mixed = (x as u32 + right).wrapping_mul(0x9e37_79b1)
            ^ (y as u32 + down).wrapping_mul(0x85eb_ca77);
        ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as f32 / 65_535.0
    };
    let blend = |from: f32, to: f32, at: f32| from + (to - from) * at * at * (3.0 - 2.0 * at);
    let row = |down| blend(corner(0, down), corner(1, down), x.fract());
    blend(row(0), row(1), y.fract())
}
