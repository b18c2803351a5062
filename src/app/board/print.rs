//! Diagrams as files: one on its own, or a sheet of problems with the answers at the end.

use anyhow::Result;
use cairo::{Context, ImageSurface, PdfSurface, Surface, SvgSurface};
use pangocairo::pango;

use super::paint::diagram::{Diagram, layout};

const PIXEL_PITCH: f64 = 80.0;
/// In points, as are the lengths below.
const PRINT_PITCH: f64 = 18.0;
const MARGIN: f64 = 48.0;
const HEADING_HEIGHT: f64 = 40.0;
const GAP: f64 = 14.0;
const COLUMNS: usize = 2;
const ROWS: usize = 3;

pub fn png(diagram: &Diagram) -> Result<Vec<u8>> {
    let (width, height) = diagram.extent(PIXEL_PITCH);
    let surface = ImageSurface::create(cairo::Format::Rgb24, width as i32, height as i32)?;
    diagram.paint(&Context::new(&surface)?, PIXEL_PITCH)?;
    let mut bytes = Vec::new();
    surface.write_to_png(&mut bytes)?;
    Ok(bytes)
}

pub fn svg(diagram: &Diagram) -> Result<Vec<u8>> {
    let (width, height) = diagram.extent(PRINT_PITCH);
    let surface = SvgSurface::for_stream(width, height, Vec::<u8>::new())?;
    diagram.paint(&Context::new(&surface)?, PRINT_PITCH)?;
    finish(&surface)
}

pub fn pdf(diagram: &Diagram) -> Result<Vec<u8>> {
    let (width, height) = diagram.extent(PRINT_PITCH);
    let surface = PdfSurface::for_stream(width, height, Vec::<u8>::new())?;
    diagram.paint(&Context::new(&surface)?, PRINT_PITCH)?;
    finish(&surface)
}

/// The bytes of a surface that was made to write into a vector.
pub fn finish(surface: &Surface) -> Result<Vec<u8>> {
    let stream = surface.finish_output_stream().map_err(|failure| failure.error)?;
    Ok(*stream.downcast().expect("the stream is a vector"))
}

pub struct Sheet {
    pub title: String,
    pub problems: Vec<Diagram>,
    pub answers_title: String,
    pub answers: Vec<String>,
    /// Its width and height.
    pub paper: (f64, f64),
}

impl Sheet {
    pub fn pdf(&self) -> Result<Vec<u8>> {
        let surface = PdfSurface::for_stream(self.paper.0, self.paper.1, Vec::<u8>::new())?;
        let cr = Context::new(&surface)?;
        for page in self.problems.chunks(COLUMNS * ROWS) {
            self.write_heading(&cr, &self.title);
            page.iter()
                .enumerate()
                .try_for_each(|(place, it)| self.paint_problem(&cr, it, place))?;
            cr.show_page()?;
        }
        let mut top = self.write_heading(&cr, &self.answers_title);
        for answer in &self.answers {
            let text = self.paragraph(answer, 11.0);
            let height = f64::from(text.pixel_size().1);
            if top + height > self.paper.1 - MARGIN {
                cr.show_page()?;
                top = self.write_heading(&cr, &self.answers_title);
            }
            cr.move_to(MARGIN, top);
            pangocairo::functions::show_layout(&cr, &text);
            top += height + GAP / 2.0;
        }
        drop(cr);
        finish(&surface)
    }

    fn paint_problem(&self, cr: &Context, problem: &Diagram, place: usize) -> Result<()> {
        let cell_width = (self.paper.0 - 2.0 * MARGIN) / COLUMNS as f64;
        let cell_height = (self.paper.1 - 2.0 * MARGIN - HEADING_HEIGHT) / ROWS as f64;
        let (width, height) = problem.extent(PRINT_PITCH);
        let scale = ((cell_width - GAP) / width).min((cell_height - GAP) / height);
        cr.save()?;
        cr.translate(
            MARGIN + cell_width * ((place % COLUMNS) as f64 + 0.5) - width * scale / 2.0,
            MARGIN + HEADING_HEIGHT + cell_height * (place / COLUMNS) as f64,
        );
        cr.scale(scale, scale);
        problem.paint(cr, PRINT_PITCH)?;
        Ok(cr.restore()?)
    }

    /// Returns where the rest of the page begins.
    fn write_heading(&self, cr: &Context, text: &str) -> f64 {
        let heading = self.paragraph(text, 18.0);
        heading.set_ellipsize(pango::EllipsizeMode::End);
        cr.set_source_rgb(0.0, 0.0, 0.0);
        cr.move_to(MARGIN, MARGIN);
        pangocairo::functions::show_layout(cr, &heading);
        cr.new_path();
        MARGIN + HEADING_HEIGHT
    }

    fn paragraph(&self, text: &str, size: f64) -> pango::Layout {
        let paragraph = layout(text, size);
        paragraph.set_width((self.paper.0 - 2.0 * MARGIN) as i32 * pango::SCALE);
        paragraph
    }
}
