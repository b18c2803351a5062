//! A stone, lit from the upper left.

use cairo::{Context, RadialGradient};
use wuzi_core::rules::Side;

use super::{Painted, Theme, Xy, circle, theme::Colour};

/// How far a resting stone's shadow reaches from its centre, in radii.
pub const SHADOW_REACH: f64 = 1.36;

/// `height` is 0 for a stone at rest and 1 for one that is about to be put down.
pub fn paint_shadow(cr: &Context, (x, y): Xy, radius: f64, height: f64, theme: &Theme) -> Painted {
    if theme.flat {
        return Ok(());
    }
    let centre = (x + radius * (0.09 + 0.2 * height), y + radius * (0.16 + 0.4 * height));
    let reach = radius * (1.2 + 0.3 * height);
    let shadow = RadialGradient::new(centre.0, centre.1, 0.0, centre.0, centre.1, reach);
    for (offset, alpha) in [(0.6, 0.5), (0.76, 0.28), (0.88, 0.09), (1.0, 0.0)] {
        Colour(0x140a00).add_stop(&shadow, offset, alpha * (1.0 - height));
    }
    cr.set_source(shadow)?;
    circle(cr, centre, reach);
    cr.fill()
}

pub fn paint(cr: &Context, centre: Xy, radius: f64, side: Side, theme: &Theme) -> Painted {
    cr.save()?;
    cr.translate(centre.0, centre.1);
    cr.scale(radius, radius);
    if theme.flat {
        paint_flat(cr, side, 1.5 / radius)
    } else {
        paint_shaded(cr, side, 1.0 / radius)
    }?;
    cr.restore()
}

pub fn paint_faded(
    cr: &Context,
    centre: Xy,
    radius: f64,
    side: Side,
    theme: &Theme,
    alpha: f64,
) -> Painted {
    cr.save()?;
    // Without the clip, the group would be as large as the board.
    let reach = radius + 2.0;
    cr.rectangle(
        (centre.0 - reach).floor(),
        (centre.1 - reach).floor(),
        (2.0 * reach).ceil(),
        (2.0 * reach).ceil(),
    );
    cr.clip();
    cr.push_group();
    paint(cr, centre, radius, side, theme)?;
    cr.pop_group_to_source()?;
    cr.paint_with_alpha(alpha)?;
    cr.restore()
}

/// The colour that shows best on a stone.
pub fn ink(side: Side) -> Colour {
    match side {
        Side::Black => Colour::WHITE,
        Side::White => Colour::BLACK,
    }
}

fn paint_flat(cr: &Context, side: Side, thinnest: f64) -> Painted {
    Colour::BLACK.set(cr, 1.0);
    circle(cr, (0.0, 0.0), 1.0);
    cr.fill()?;
    ink(side.other()).set(cr, 1.0);
    circle(cr, (0.0, 0.0), 1.0 - thinnest.max(0.11));
    cr.fill()
}

fn paint_shaded(cr: &Context, side: Side, pixel: f64) -> Painted {
    let (shades, gloss, rim) = match side {
        Side::Black => ([0x4c5058, 0x26282d, 0x101114, 0x050506], 0.30, 0.0),
        Side::White => ([0xffffff, 0xf7f6f1, 0xe2e0d8, 0xb9b7b0], 0.75, 0.24),
    };
    let body = RadialGradient::new(-0.34, -0.42, 0.0, -0.1, -0.12, 1.2);
    for (offset, shade) in [0.0, 0.4, 0.76, 1.0].into_iter().zip(shades) {
        Colour(shade).add_stop(&body, offset, 1.0);
    }
    circle(cr, (0.0, 0.0), 1.0);
    cr.set_source(body)?;
    cr.fill_preserve()?;

    let highlight = RadialGradient::new(-0.38, -0.48, 0.0, -0.34, -0.42, 0.48);
    for (offset, share) in [(0.0, 1.0), (0.45, 0.36), (1.0, 0.0)] {
        Colour::WHITE.add_stop(&highlight, offset, gloss * share);
    }
    cr.set_source(highlight)?;
    cr.fill_preserve()?;

    // Light that the board throws back onto the far edge.
    let reflection = RadialGradient::new(-0.16, -0.22, 1.02, -0.16, -0.22, 1.3);
    Colour::WHITE.add_stop(&reflection, 0.0, 0.0);
    Colour::WHITE.add_stop(&reflection, 1.0, 0.13);
    cr.set_source(reflection)?;
    cr.fill()?;

    Colour::BLACK.set(cr, rim);
    cr.set_line_width(pixel);
    circle(cr, (0.0, 0.0), 1.0 - pixel / 2.0);
    cr.stroke()
}
