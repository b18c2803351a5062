//! A position as a still picture, in a widget or in a file, drawn by the board's own code.

use cairo::{Context, ImageSurface, SvgSurface};
use gtk::prelude::*;
use wuzi_core::rules::Position;

use super::{
    paint::{Geometry, Look, Painted, Painter, Scene, Theme},
    print, report_failure,
};
use crate::app::settings::Settings;

const FILE_SIDE: i32 = 1200;
const FONT: &str = "sans-serif";

pub fn widget(position: Position, side: i32, settings: &Settings) -> gtk::DrawingArea {
    let settings = settings.clone();
    themed(position, side, move || settings.theme())
}

pub fn themed(
    position: Position,
    side: i32,
    theme: impl Fn() -> &'static Theme + 'static,
) -> gtk::DrawingArea {
    let picture = gtk::DrawingArea::builder()
        .content_width(side)
        .content_height(side)
        .halign(gtk::Align::Center)
        .valign(gtk::Align::Center)
        .accessible_role(gtk::AccessibleRole::Img)
        .build();
    picture.set_draw_func(move |picture, cr, _, _| {
        let scale = picture.scale_factor();
        let geometry = Geometry::new(side * scale, side * scale, position.size(), false);
        let look = Look { geometry, theme: theme(), font_family: FONT.to_owned() };
        let scene = Scene::with_fouls(&position);
        cr.scale(1.0 / f64::from(scale), 1.0 / f64::from(scale));
        report_failure(Painter::new(look).and_then(|painter| painter.paint(cr, &scene)));
    });
    picture
}

pub fn png(position: &Position, settings: &Settings) -> anyhow::Result<Vec<u8>> {
    let surface = ImageSurface::create(cairo::Format::ARgb32, FILE_SIDE, FILE_SIDE)?;
    paint_for_file(&surface, position, settings)?;
    let mut bytes = Vec::new();
    surface.write_to_png(&mut bytes)?;
    Ok(bytes)
}

pub fn svg(position: &Position, settings: &Settings) -> anyhow::Result<Vec<u8>> {
    let surface = SvgSurface::for_stream(FILE_SIDE.into(), FILE_SIDE.into(), Vec::<u8>::new())?;
    paint_for_file(&surface, position, settings)?;
    print::finish(&surface)
}

fn paint_for_file(surface: &cairo::Surface, position: &Position, settings: &Settings) -> Painted {
    let geometry = Geometry::new(FILE_SIDE, FILE_SIDE, position.size(), true);
    let look = Look { geometry, theme: settings.theme(), font_family: FONT.to_owned() };
    Painter::uncached(look)
        .paint(&Context::new(surface)?, &Scene { move_numbers: true, ..Scene::still(position) })
}
