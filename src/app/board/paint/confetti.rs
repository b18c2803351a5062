//! The confetti of a win. It bursts from one spot, and falls off the board.

use std::f64::consts::{PI, TAU};

use cairo::Context;
use rand::{Rng, SeedableRng, rngs::StdRng};

use super::{Geometry, Painted, Xy, theme::Colour};

const PIECES: usize = 110;
const COLOURS: [u32; 6] = [0xe01b24, 0xf6d32d, 0x33d17a, 0x3584e4, 0xc061cb, 0xffffff];
/// The winning line lights up first.
const WAIT: f64 = 0.15;

/// `progress` goes from 0 to 1, where nothing is left to see.
pub fn paint(cr: &Context, geometry: &Geometry, (x, y): Xy, progress: f64) -> Painted {
    let time = (progress - WAIT) / (1.0 - WAIT);
    if time <= 0.0 || time >= 1.0 {
        return Ok(());
    }
    // The same seed in each frame gives each piece the same flight.
    let rng = &mut StdRng::seed_from_u64(0);
    let (side, spread) = (geometry.side, 1.0 - (-6.0 * time).exp());
    cr.save()?;
    cr.rectangle(geometry.left, geometry.top, side, side);
    cr.clip();
    for colour in COLOURS.into_iter().cycle().take(PIECES) {
        let (angle, reach) =
            (rng.random_range(-0.15..1.15) * PI, rng.random_range(0.1..0.55) * side);
        let (fall, spin) = (rng.random_range(0.45..0.9) * side, rng.random_range(-3.0..3.0) * TAU);
        let length = rng.random_range(0.014..0.026) * side;
        cr.save()?;
        cr.translate(
            x + angle.cos() * reach * spread,
            y - angle.sin() * reach * spread + fall * time * time,
        );
        cr.rotate(angle + spin * time);
        cr.rectangle(0.0, 0.0, length, length * 0.6 * (spin * time).cos());
        Colour(colour).set(cr, (4.0 * (1.0 - time)).min(1.0));
        cr.fill()?;
        cr.restore()?;
    }
    cr.restore()
}
