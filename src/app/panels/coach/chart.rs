//! Winning chances as pictures: Black's share is always the black part.

use std::{
    cell::{Cell, RefCell},
    f64::consts::TAU,
    rc::Rc,
};

use gettextrs::gettext;
use gtk::{accessible::Property, prelude::*};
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

fn canvas(height: i32, name: &str) -> gtk::DrawingArea {
    let canvas = gtk::DrawingArea::builder()
        .content_height(height)
        .overflow(gtk::Overflow::Hidden)
        .css_classes(["chart"])
        .accessible_role(gtk::AccessibleRole::Img)
        .build();
    canvas.update_property(&[Property::Label(name)]);
    canvas
}

pub struct Bar {
    pub widget: gtk::DrawingArea,
    black_chance: Rc<Cell<f64>>,
}

impl Bar {
    pub fn new() -> Self {
        let (widget, black_chance) =
            (canvas(14, &gettext("Winning chances")), Rc::new(Cell::new(0.5)));
        let chance = black_chance.clone();
        widget.set_draw_func(move |_, cr, width, height| {
            report_failure(paint_bar(cr, chance.get(), width.into(), height.into()));
        });
        Self { widget, black_chance }
    }

    pub fn show(&self, black_chance: f64) {
        self.black_chance.set(black_chance);
        self.widget.queue_draw();
    }
}

fn paint_bar(cr: &cairo::Context, black_chance: f64, width: f64, height: f64) -> Painted {
    let parts = [(WHITE, 0.0, width), (BLACK, 0.0, width * black_chance), (GREY, width / 2.0, 1.0)];
    parts.into_iter().try_for_each(|(colour, left, across)| {
        colour.set(cr, 1.0);
        cr.rectangle(left.round(), 0.0, across.round(), height);
        cr.fill()
    })
}

#[derive(Default)]
pub struct Curve {
    /// Black's chance after each move that has been judged so far.
    pub points: Vec<(f64, Verdict)>,
    pub moves: usize,
    /// How many moves lead to the shown position.
    pub shown: usize,
}

pub struct Graph {
    pub widget: gtk::DrawingArea,
    curve: Rc<RefCell<Curve>>,
}

impl Graph {
    /// `on_choice` is told the number of the move that is clicked or dragged to.
    pub fn new(on_choice: impl Fn(usize) + 'static) -> Self {
        let name = gettext("Winning chances through the game. Black’s is the black part.");
        let (widget, curve) = (canvas(64, &name), Rc::<RefCell<Curve>>::default());
        widget.set_tooltip_text(Some(&name));
        widget.set_cursor_from_name(Some("pointer"));
        let drawn = curve.clone();
        widget.set_draw_func(move |_, cr, width, height| {
            report_failure(drawn.borrow().paint(cr, width.into(), height.into()));
        });

        let (drag, chosen) = (gtk::GestureDrag::new(), curve.clone());
        let choose = Rc::new(move |drag: &gtk::GestureDrag, x: f64| {
            let width = drag.widget().map_or(0, |widget| widget.width());
            let number = chosen.borrow().number_at(x, width.into());
            on_choice(number);
        });
        let choose_at_first = choose.clone();
        drag.connect_drag_begin(move |drag, x, _| choose_at_first(drag, x));
        drag.connect_drag_update(move |drag, moved, _| {
            drag.start_point().inspect(|(x, _)| choose(drag, x + moved));
        });
        widget.add_controller(drag);
        Self { widget, curve }
    }

    pub fn show(&self, curve: Curve) {
        self.curve.replace(curve);
        self.widget.queue_draw();
    }
}

impl Curve {
    fn spacing(&self, width: f64) -> f64 {
        (width - 2.0 * INSET) / self.moves.max(1) as f64
    }

    fn number_at(&self, x: f64, width: f64) -> usize {
        (((x - INSET) / self.spacing(width)).round() as usize).min(self.moves)
    }

    fn paint(&self, cr: &cairo::Context, width: f64, height: f64) -> Painted {
        let x = |number: usize| INSET + number as f64 * self.spacing(width);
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
