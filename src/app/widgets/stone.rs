//! A single stone, as the sign of a side.

use gtk::prelude::*;
use wuzi_core::rules::Side;

use crate::app::board::{
    paint::{stone, theme},
    report_failure,
};

pub fn show(area: &gtk::DrawingArea, side: Side) {
    area.set_draw_func(move |area, cr, _, _| {
        let middle = f64::from(area.content_width()) / 2.0;
        report_failure(stone::paint(cr, (middle, middle), middle - 1.0, side, &theme::WOOD));
    });
}
