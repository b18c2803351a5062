//! Winning chances as pictures: Black's share is always the black part.

use std::f64::consts::TAU;

use gtk::prelude::*;
use wuzi_core::game::Verdict;

use crate::app::board::{
    paint::{Painted, coach::verdict_colour, theme::Colour},
    report_failure,
};

const BLACK: Colour = Colour(0x202124);
const WHITE: Colour = Colour(0xf6f5f1);
const GREY: Colour = Colour(0x8b8b8f);
const CURSOR: Colour = Colour(0x3584e4);
/// Keeps a dot at either end or edge of the graph whole.
const INSET: f64 = 6.0;

pub fn show_bar(area: &gtk::DrawingArea, black_chance: f64) {
    area.set_draw_func(move |_, cr, width, height| {
        report_failure(paint_bar(cr, black_chance, width.into(), height.into()));
    });
}

pub fn show_curve(area: &gtk::DrawingArea, curve: Curve) {
    area.set_draw_func(move |_, cr, width, height| {
        report_failure(curve.paint(cr, width.into(), height.into()));
    });
}

/// The number of the move that lies at `x` in the curve of a game of this many moves.
pub fn move_at(x: f64, width: f64, moves: usize) -> usize {
    (((x - INSET) / spacing(width, moves)).round() as usize).min(moves)
}

fn spacing(width: f64, moves: usize) -> f64 {
    (width - 2.0 * INSET) / moves.max(1) as f64
}

fn paint_bar(cr: &cairo::Context, black_chance: f64, width: f64, height: f64) -> Painted {
    let parts = [(WHITE, 0.0, width), (BLACK, 0.0, width * black_chance), (GREY, width / 2.0, 1.0)];
    parts.into_iter().try_for_each(|(colour, left, across)| {
        colour.set(cr, 1.0);
        cr.rectangle(left.round(), 0.0, across.round(), height);
        cr.fill()
    })
}

pub struct Curve {
    /// Black's chance after each move that has been judged so far.
    pub points: Vec<(f64, Verdict)>,
    pub moves: usize,
    /// How many moves lead to the shown position.
    pub shown: usize,
}

impl Curve {
    fn paint(&self, cr: &cairo::Context, width: f64, height: f64) -> Painted {
        let x = |number: usize| INSET + number as f64 * spacing(width, self.moves);
        let y = |chance: f64| height * (1.0 - chance);
        let is_whole = self.points.len() == self.moves;
        let right = if is_whole { width } else { x(self.points.len()) };

        GREY.set(cr, 0.25);
        cr.paint()?;
        if let (Some(&(first, _)), Some(&(last, _))) = (self.points.first(), self.points.last()) {
            WHITE.set(cr, 1.0);
            cr.rectangle(0.0, 0.0, right, height);
            cr.fill()?;
            cr.move_to(0.0, height);
            cr.line_to(0.0, y(first));
            (1..)
                .zip(&self.points)
                .for_each(|(number, &(chance, _))| cr.line_to(x(number), y(chance)));
            cr.line_to(right, y(last));
            cr.line_to(right, height);
            BLACK.set(cr, 1.0);
            cr.fill()?;
        }
        GREY.set(cr, 0.8);
        cr.rectangle(0.0, (height / 2.0).round(), width, 1.0);
        cr.fill()?;
        CURSOR.set(cr, 1.0);
        cr.rectangle(x(self.shown).round() - 1.0, 0.0, 2.0, height);
        cr.fill()?;

        for (number, &(chance, verdict)) in (1..).zip(&self.points) {
            let radius = match verdict {
                Verdict::Best | Verdict::Good => continue,
                Verdict::Inaccuracy => 3.0,
                Verdict::Mistake => 4.0,
                Verdict::Blunder => 5.0,
            };
            cr.arc(x(number), y(chance).min(height - INSET).max(INSET), radius, 0.0, TAU);
            verdict_colour(verdict).set(cr, 1.0);
            cr.fill_preserve()?;
            Colour::WHITE.set(cr, 1.0);
            cr.set_line_width(1.0);
            cr.stroke()?;
        }
        Ok(())
    }
}
