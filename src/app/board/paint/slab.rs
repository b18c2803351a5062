//! The empty board: its slab, lines, star points and coordinates.

use std::f64::consts::FRAC_PI_2;

use cairo::{Context, LinearGradient};

use super::{Geometry, Painted, Theme, circle, label, theme::Colour, wood::Grain};

pub fn paint(cr: &Context, geometry: &Geometry, theme: &Theme, grain: &Grain) -> Painted {
    cr.save()?;
    cr.translate(geometry.left, geometry.top);
    if !theme.flat {
        paint_shadow(cr, geometry.side)?;
    }
    paint_surface(cr, geometry.side, theme, grain)?;
    paint_lines(cr, geometry, theme)?;
    cr.restore()?;

    theme.lines.set(cr, 1.0);
    for star in geometry.star_points() {
        circle(
            cr,
            geometry.centre(star),
            (geometry.pitch * 0.085).max(2.0).min(geometry.pitch / 6.0),
        );
    }
    cr.fill()?;
    if geometry.coordinates {
        paint_coordinates(cr, geometry, theme)?;
    }
    Ok(())
}

/// The slab's outline, grown outwards by some pixels.
fn outline(cr: &Context, side: f64, grown: f64) {
    let corner = side * 0.016;
    let (near, far) = (corner, side - corner);
    cr.new_sub_path();
    for (quarter, (x, y)) in (0..).zip([(far, far), (near, far), (near, near), (far, near)]) {
        let from = f64::from(quarter) * FRAC_PI_2;
        cr.arc(x, y, (corner + grown).max(0.0), from, from + FRAC_PI_2);
    }
    cr.close_path();
}

fn paint_shadow(cr: &Context, side: f64) -> Painted {
    const LAYERS: u8 = 10;
    cr.save()?;
    cr.translate(0.0, side * 0.005);
    cr.set_fill_rule(cairo::FillRule::EvenOdd);
    for layer in 1..=LAYERS {
        let depth = f64::from(layer) / f64::from(LAYERS);
        Colour::BLACK.set(cr, 0.05 * (1.1 - depth));
        // Only a rim is filled: the slab covers the rest.
        outline(cr, side, side * (0.016 * depth - 0.003));
        outline(cr, side, -side * 0.008);
        cr.fill()?;
    }
    cr.restore()
}

fn paint_surface(cr: &Context, side: f64, theme: &Theme, grain: &Grain) -> Painted {
    cr.save()?;
    outline(cr, side, 0.0);
    cr.clip();
    theme.slab.set(cr, 1.0);
    cr.paint()?;
    if let Some(colour) = theme.grain {
        grain.paint(cr, side, colour)?;
    }
    if theme.flat {
        theme.lines.set(cr, 1.0);
    } else {
        let light = |strength: f64| {
            let gradient = LinearGradient::new(0.0, 0.0, 0.0, side);
            Colour::WHITE.add_stop(&gradient, 0.0, strength);
            Colour::WHITE.add_stop(&gradient, 0.5, 0.0);
            Colour::BLACK.add_stop(&gradient, 0.5, 0.0);
            Colour::BLACK.add_stop(&gradient, 1.0, strength * 0.6);
            cr.set_source(gradient)
        };
        light(0.07)?;
        cr.paint()?;
        // A stronger light along the rim makes the bevel.
        light(0.4)?;
    }
    outline(cr, side, 0.0);
    cr.set_line_width(2.0 * (side / 320.0).round().max(1.0));
    cr.stroke()?;
    cr.restore()
}

fn paint_lines(cr: &Context, geometry: &Geometry, theme: &Theme) -> Painted {
    let (margin, span, width) = (geometry.margin, geometry.span(), geometry.line_width);
    let edge = margin - width / 2.0;
    // In a thumbnail, lines at full strength would drown the stones.
    let strength = (geometry.pitch / 14.0).min(1.0);
    for line in 0..geometry.size.lines() {
        let offset = edge + geometry.pitch * f64::from(line);
        cr.rectangle(offset, edge, width, span + width);
        cr.rectangle(edge, offset, span + width, width);
    }
    theme.lines.set(cr, if theme.flat { 1.0 } else { 0.72 } * strength);
    cr.fill()?;

    theme.lines.set(cr, strength);
    cr.set_line_width(width + 1.0);
    cr.rectangle(margin - 0.5, margin - 0.5, span + 1.0, span + 1.0);
    cr.stroke()
}

fn paint_coordinates(cr: &Context, geometry: &Geometry, theme: &Theme) -> Painted {
    // Midway between the slab's edge and the stones on the first line.
    let room = geometry.margin - geometry.stone_radius();
    let inset = room / 2.0 + geometry.pitch * 0.04;
    let wanted = (geometry.pitch * 0.32).max(geometry.legible_font() * 0.9);
    cr.set_font_size(wanted.min(geometry.pitch * 0.62).min(room * 0.66).min(geometry.side / 32.0));
    theme.lines.set(cr, 1.0);
    for point in geometry.size.points().filter(|point| point.row() == point.column()) {
        let (x, y) = geometry.centre(point);
        let mut names = [point.column_letter().to_string(), (point.row() + 1).to_string()];
        names.rotate_left(geometry.view.transposes().into());
        for offset in [inset, geometry.side - inset] {
            label(cr, (x, geometry.top + offset), &names[0])?;
            label(cr, (geometry.left + offset, y), &names[1])?;
        }
    }
    Ok(())
}
