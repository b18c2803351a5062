//! A position as a still picture, in a widget or in a file, drawn by the board's own code.

use cairo::{Context, ImageSurface, SvgSurface};
use gtk::prelude::*;
use wuzi_core::rules::Position;

use super::{
    paint::{Geometry, Look, Painted, Painter, Scene, Theme, diagram::Diagram},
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

pub fn png(shown: &Diagram, settings: &Settings) -> anyhow::Result<Vec<u8>> {
    let surface = ImageSurface::create(cairo::Format::ARgb32, FILE_SIDE, FILE_SIDE)?;
    paint_for_file(&surface, shown, settings)?;
    let mut bytes = Vec::new();
    surface.write_to_png(&mut bytes)?;
    Ok(bytes)
}

pub fn svg(shown: &Diagram, settings: &Settings) -> anyhow::Result<Vec<u8>> {
    let surface = SvgSurface::for_stream(FILE_SIDE.into(), FILE_SIDE.into(), Vec::<u8>::new())?;
    paint_for_file(&surface, shown, settings)?;
    print::finish(&surface)
}

fn paint_for_file(surface: &cairo::Surface, shown: &Diagram, settings: &Settings) -> Painted {
    let upright = Geometry::new(FILE_SIDE, FILE_SIDE, shown.position.size(), true);
    let geometry = Geometry { view: shown.view, ..upright };
    let look = Look { geometry, theme: settings.theme(), font_family: FONT.to_owned() };
    let scene =
        Scene { move_numbers: true, labels: shown.labels.clone(), ..Scene::still(&shown.position) };
    Painter::uncached(look).paint(&Context::new(surface)?, &scene)
}
