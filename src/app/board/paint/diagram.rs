//! A position in black and white, as books and newsletters print it.

use std::ops::RangeInclusive;

use cairo::Context;
use pangocairo::pango;
use wuzi_core::{
    game::{Labels, Mark},
    rules::{Point, Position, Side, Symmetry},
};

use super::{Geometry, Painted, Xy, circle, notes::trace_mark};

/// The unit of all other lengths here is the distance between two lines.
const COORDINATES: f64 = 1.25;
const MARGIN: f64 = 0.75;
const CAPTION_SIZE: f64 = 0.56;
const CAPTION_LINES: i32 = 4;
const FONT: &str = "sans-serif";

#[derive(Clone)]
pub struct Diagram {
    pub position: Position,
    pub view: Symmetry,
    /// Two opposite corners of the part that is shown.
    pub crop: Option<[Point; 2]>,
    /// The index of the first move that is numbered, and the number that it gets.
    pub numbers: Option<(usize, usize)>,
    pub labels: Labels,
    pub caption: String,
}

impl Diagram {
    pub fn of(position: Position) -> Self {
        let (view, labels, caption) = Default::default();
        Self { position, view, crop: None, numbers: None, labels, caption }
    }

    /// The corners that leave two lines around the stones and labels.
    pub fn snug_crop(&self) -> [Point; 2] {
        let size = self.position.size();
        let stones = self.position.board().stones().map(|(point, _)| point);
        let used: Vec<_> = stones.chain(self.labels.keys().copied()).collect();
        let last = i32::from(size.lines()) - 1;
        let span = |of: fn(Point) -> u8| {
            let places = || used.iter().map(|&point| i32::from(of(point)));
            [
                places().min().map_or(0, |least| least - 2),
                places().max().map_or(last, |most| most + 2),
            ]
            .map(|at| at.clamp(0, last))
        };
        let (columns, rows) = (span(Point::column), span(Point::row));
        [0, 1].map(|end| size.point(columns[end], rows[end]).expect("it is clamped to the board"))
    }

    /// Its width and height, if the lines are this far apart.
    pub fn extent(&self, pitch: f64) -> Xy {
        let (width, height) = self.grid_extent();
        let caption = self
            .caption_layout(pitch)
            .map_or(0.0, |it| f64::from(it.pixel_size().1) + MARGIN * pitch / 2.0);
        ((width * pitch).ceil(), (height * pitch + caption).ceil())
    }

    /// From the origin, on white.
    pub fn paint(&self, cr: &Context, pitch: f64) -> Painted {
        let (width, height) = self.extent(pitch);
        cr.rectangle(0.0, 0.0, width, height);
        ink(cr, Side::White);
        cr.fill()?;
        self.paint_grid(cr, pitch)?;
        for point in self.position.size().points().filter(|&point| self.shows(point)) {
            self.paint_point(cr, point, pitch)?;
        }
        if let Some(caption) = self.caption_layout(pitch) {
            ink(cr, Side::Black);
            cr.move_to(0.0, self.grid_extent().1 * pitch);
            pangocairo::functions::show_layout(cr, &caption);
            cr.new_path();
        }
        Ok(())
    }

    /// The columns and the rows that are shown, as they are seen.
    fn bounds(&self) -> [RangeInclusive<u8>; 2] {
        let size = self.position.size();
        let Some(corners) = self.crop else { return [0..=size.lines() - 1, 0..=size.lines() - 1] };
        let [one, other] = corners.map(|corner| self.view.apply(size, corner));
        [Point::column, Point::row].map(|of| of(one).min(of(other))..=of(one).max(of(other)))
    }

    fn shows(&self, point: Point) -> bool {
        let ([columns, rows], place) =
            (self.bounds(), self.view.apply(self.position.size(), point));
        columns.contains(&place.column()) && rows.contains(&place.row())
    }

    fn grid_extent(&self) -> Xy {
        let [across, down] = self.bounds().map(|lines| f64::from(lines.end() - lines.start()));
        (COORDINATES + across + MARGIN, MARGIN + down + COORDINATES + 0.1)
    }

    fn centre(&self, point: Point, pitch: f64) -> Xy {
        let ([columns, rows], place) =
            (self.bounds(), self.view.apply(self.position.size(), point));
        let x = COORDINATES + f64::from(place.column()) - f64::from(*columns.start());
        (x * pitch, (MARGIN + f64::from(*rows.end()) - f64::from(place.row())) * pitch)
    }

    /// Where the board is cut, its lines run on a little and there is no heavy edge.
    fn paint_grid(&self, cr: &Context, pitch: f64) -> Painted {
        let (size, (width, height)) = (self.position.size(), self.grid_extent());
        let diagonal: Vec<_> =
            size.points().filter(|point| point.row() == point.column()).collect();
        let [one, other] =
            [diagonal[0], diagonal[diagonal.len() - 1]].map(|corner| self.centre(corner, pitch));
        cr.save()?;
        cr.rectangle(
            (COORDINATES - 0.5) * pitch,
            (MARGIN - 0.5) * pitch,
            (width - COORDINATES - MARGIN + 1.0) * pitch,
            (height - COORDINATES - MARGIN + 0.9) * pitch,
        );
        cr.clip();
        ink(cr, Side::Black);
        for (x, y) in diagonal.iter().map(|&point| self.centre(point, pitch)) {
            cr.move_to(x, one.1);
            cr.line_to(x, other.1);
            cr.move_to(one.0, y);
            cr.line_to(other.0, y);
        }
        cr.set_line_width(pitch * 0.025);
        cr.stroke()?;
        cr.rectangle(one.0, one.1, other.0 - one.0, other.1 - one.1);
        cr.set_line_width(pitch * 0.07);
        cr.stroke()?;
        for star in Geometry::new(1, 1, size, false).star_points() {
            circle(cr, self.centre(star, pitch), pitch * 0.1);
        }
        cr.fill()?;
        cr.restore()?;

        let [columns, rows] = self.bounds();
        for point in diagonal {
            let ((x, y), place) = (self.centre(point, pitch), self.view.apply(size, point));
            let mut names = [point.column_letter().to_string(), (point.row() + 1).to_string()];
            names.rotate_left(self.view.transposes().into());
            ink(cr, Side::Black);
            if columns.contains(&place.column()) {
                write(cr, (x, (height - 0.5) * pitch), &names[0], pitch * 0.4)?;
            }
            if rows.contains(&place.row()) {
                write(cr, (pitch * 0.38, y), &names[1], pitch * 0.4)?;
            }
        }
        Ok(())
    }

    fn paint_point(&self, cr: &Context, point: Point, pitch: f64) -> Painted {
        let (centre, stone) = (self.centre(point, pitch), self.position.board().stone_at(point));
        let label = self
            .labels
            .get(&point)
            .map(|text| text.chars().filter(|it| !it.is_control()).take(4).collect());
        let text: Option<String> = label.or_else(|| self.number_at(point).map(|it| it.to_string()));
        if stone.is_none() && text.is_none() {
            return Ok(());
        }
        circle(cr, centre, pitch * if stone.is_some() { 0.47 } else { 0.36 });
        ink(cr, stone.unwrap_or(Side::White));
        cr.fill_preserve()?;
        ink(cr, stone.map_or(Side::White, |_| Side::Black));
        cr.set_line_width(pitch * 0.04);
        cr.stroke()?;
        ink(cr, stone.map_or(Side::Black, Side::other));
        let Some(text) = text else { return Ok(()) };
        let Some(mark) = Mark::with_sign(&text) else {
            return write(cr, centre, &text, pitch * 0.52);
        };
        trace_mark(cr, mark, centre, pitch * 0.25);
        cr.set_line_width(pitch * 0.06);
        cr.set_line_join(cairo::LineJoin::Round);
        cr.stroke()
    }

    fn number_at(&self, point: Point) -> Option<usize> {
        let (first, number) = self.numbers?;
        let index =
            self.position.moves().iter().position(|played| played.point() == Some(point))?;
        Some(index.checked_sub(first)? + number)
    }

    fn caption_layout(&self, pitch: f64) -> Option<pango::Layout> {
        let caption = Some(self.caption.trim()).filter(|caption| !caption.is_empty())?;
        let layout = layout(caption, pitch * CAPTION_SIZE);
        layout.set_width((self.grid_extent().0 * pitch) as i32 * pango::SCALE);
        layout.set_height(-CAPTION_LINES);
        layout.set_wrap(pango::WrapMode::WordChar);
        layout.set_ellipsize(pango::EllipsizeMode::End);
        layout.set_alignment(pango::Alignment::Center);
        Some(layout)
    }
}

/// Unhinted, so that it measures the same on every surface and at every scale.
pub fn layout(text: &str, size: f64) -> pango::Layout {
    use pango::prelude::FontMapExt;
    let context = pangocairo::FontMap::default().create_context();
    if let Ok(mut options) = cairo::FontOptions::new() {
        options.set_hint_metrics(cairo::HintMetrics::Off);
        options.set_antialias(cairo::Antialias::Gray);
        pangocairo::functions::context_set_font_options(&context, Some(&options));
    }
    context.set_round_glyph_positions(false);
    let (layout, mut font) =
        (pango::Layout::new(&context), pango::FontDescription::from_string(FONT));
    font.set_absolute_size(size * f64::from(pango::SCALE));
    layout.set_font_description(Some(&font));
    layout.set_text(&text.replace('\0', ""));
    layout
}

fn ink(cr: &Context, side: Side) {
    let shade = f64::from(side == Side::White);
    cr.set_source_rgb(shade, shade, shade);
}

/// Centred, and narrowed if it would not fit on a stone.
fn write(cr: &Context, (x, y): Xy, text: &str, size: f64) -> Painted {
    let layout = layout(text, size);
    let (width, height) = layout.size();
    let [width, height] = [width, height].map(|units| f64::from(units) / f64::from(pango::SCALE));
    cr.save()?;
    cr.translate(x, y);
    cr.scale((size * 1.5 / width).min(1.0), 1.0);
    cr.move_to(-width / 2.0, -height / 2.0);
    pangocairo::functions::show_layout(cr, &layout);
    cr.new_path();
    cr.restore()
}
