//! A rating through a player's games, among the levels that it has passed or is near.

use std::f64::consts::TAU;

use gtk::prelude::*;
use wuzi_core::engine::Level;

use crate::app::{
    board::{
        paint::{Painted, theme::Colour},
        report_failure,
    },
    platform::language::translate,
};

const LINE: Colour = Colour(0x3584e4);
/// In rating points, above the highest rating and below the lowest.
const HEADROOM: f64 = 160.0;
const INSET: f64 = 12.0;

pub fn show(area: &gtk::DrawingArea, ratings: Vec<i32>) {
    area.set_draw_func(move |area, cr, _, _| report_failure(paint(area, cr, &ratings)));
}

fn paint(area: &gtk::DrawingArea, cr: &cairo::Context, ratings: &[i32]) -> Painted {
    let (Some(&lowest), Some(&highest)) = (ratings.iter().min(), ratings.iter().max()) else {
        return Ok(());
    };
    let (width, height) = (f64::from(area.width()), f64::from(area.height()));
    let (bottom, top) = (f64::from(lowest) - HEADROOM, f64::from(highest) + HEADROOM);
    let y = |rating: f64| height * (top - rating) / (top - bottom);
    let ink = area.style_context().color();
    let (mut left, mut free_below) = (INSET, height);
    for level in Level::ALL {
        let name = area.create_pango_layout(Some(&translate(&level.name())));
        let (across, down) = (f64::from(name.pixel_size().0), f64::from(name.pixel_size().1));
        let at = y(level.rating().into()).round();
        if (down..=free_below).contains(&at) {
            cr.set_source_rgba(ink.red().into(), ink.green().into(), ink.blue().into(), 0.6);
            cr.move_to(INSET, at - down);
            pangocairo::functions::show_layout(cr, &name);
            cr.set_source_rgba(ink.red().into(), ink.green().into(), ink.blue().into(), 0.15);
            cr.rectangle(0.0, at, width, 1.0);
            cr.fill()?;
            (left, free_below) = (left.max(across + 2.0 * INSET), at - down);
        }
    }
    let step = (width - INSET - left) / (ratings.len() - 1).max(1) as f64;
    for (index, &rating) in (0..).zip(ratings) {
        cr.line_to(left + step * f64::from(index), y(rating.into()));
    }
    let (x, y) = cr.current_point()?;
    LINE.set(cr, 1.0);
    cr.set_line_width(2.5);
    cr.set_line_join(cairo::LineJoin::Round);
    cr.set_line_cap(cairo::LineCap::Round);
    cr.stroke()?;
    cr.arc(x, y, 4.5, 0.0, TAU);
    cr.fill()
}
