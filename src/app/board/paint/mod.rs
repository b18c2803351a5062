//! The board's picture. This needs cairo alone, so it can be drawn and measured without a display.

pub mod coach;
mod confetti;
pub mod diagram;
mod figures;
mod geometry;
mod marks;
mod notes;
mod slab;
pub mod stone;
mod tags;
pub mod theme;
mod wood;

use std::f64::consts::TAU;

use cairo::{Context, FontSlant, FontWeight, Format, ImageSurface};
pub use geometry::Geometry;
use marks::Marks;
pub use theme::Theme;
use wood::Grain;
use wuzi_core::{
    coach::Markup,
    game::{Labels, offer_letter},
    message::Message,
    rules::{Point, Position, Side, Status},
};

pub type Painted = Result<(), cairo::Error>;
type Xy = (f64, f64);

/// One frame.
pub struct Scene<'a> {
    pub position: &'a Position,
    pub forbidden: Vec<Point>,
    pub move_numbers: bool,
    /// The index of a move to number from, as 1, whatever `move_numbers` says.
    pub numbered_from: Option<usize>,
    pub ghost: Option<(Point, Side)>,
    pub cursor: Option<Point>,
    /// Where an opening rule allows no stone.
    pub barred: Vec<Point>,
    /// The fifth moves on offer, in their order.
    pub offers: Vec<Point>,
    pub markup: Option<&'a Markup>,
    pub translate: fn(&Message) -> String,
    /// The main one first.
    pub next_moves: Vec<Point>,
    pub labels: Labels,
    /// The moves of other games, each with how many, the most played first.
    pub popular: Vec<(Point, usize)>,
    /// How far the last stone has come down, from 0 to 1.
    pub landing: f64,
    /// How far the winning line has lit up, from 0 to 1.
    pub lighting: f64,
    /// How far the confetti has flown, from 0 to 1.
    pub celebration: f64,
}

impl<'a> Scene<'a> {
    /// The position at rest, with nothing pointed at.
    pub fn still(position: &'a Position) -> Self {
        Self {
            position,
            forbidden: Vec::new(),
            move_numbers: false,
            numbered_from: None,
            ghost: None,
            cursor: None,
            barred: Vec::new(),
            offers: Vec::new(),
            markup: None,
            translate: Message::to_string,
            next_moves: Vec::new(),
            labels: Labels::new(),
            popular: Vec::new(),
            landing: 1.0,
            lighting: 1.0,
            celebration: 1.0,
        }
    }

    pub fn with_fouls(position: &'a Position) -> Self {
        let forbidden = position.forbidden().map(|(point, _)| point).collect();
        Self { forbidden, ..Self::still(position) }
    }
}

/// What stays the same from frame to frame.
#[derive(Clone, PartialEq)]
pub struct Look {
    pub geometry: Geometry,
    pub theme: &'static Theme,
    pub font_family: String,
}

pub struct Painter {
    look: Look,
    sprites: Option<Sprites>,
}

struct Sprites {
    slab: Sprite,
    stones: [Sprite; 2],
}

impl Painter {
    /// Draws the empty board and a stone of each colour once, so that a frame is mostly copying.
    pub fn new(look: Look) -> Result<Self, cairo::Error> {
        let geometry = look.geometry;
        let plain = Self::uncached(look);
        let middle = (geometry.left + geometry.side / 2.0, geometry.top + geometry.side / 2.0);
        let slab = Sprite::new(middle, geometry.side * 0.52, |cr| plain.paint_slab(cr))?;
        let (point, reach) =
            (geometry.size.centre(), geometry.stone_radius() * stone::SHADOW_REACH);
        let [black, white] = Side::BOTH.map(|side| {
            Sprite::new(geometry.centre(point), reach, |cr| plain.paint_stone(cr, point, side))
        });
        Ok(Self { sprites: Some(Sprites { slab, stones: [black?, white?] }), ..plain })
    }

    /// Draws every shape afresh, so that a vector surface gets vectors.
    pub fn uncached(look: Look) -> Self {
        Self { look, sprites: None }
    }

    pub fn look(&self) -> &Look {
        &self.look
    }

    pub fn paint(&self, cr: &Context, scene: &Scene) -> Painted {
        let Look { geometry, theme, .. } = &self.look;
        let marks = Marks { cr, geometry, theme };
        let runs = scene.position.winning_runs();

        self.paint_slab(cr)?;
        marks.barred(&scene.barred)?;
        runs.iter().try_for_each(|&run| marks.glow(run, scene.lighting))?;
        self.paint_stones(cr, scene)?;
        runs.iter().try_for_each(|&run| marks.rings(run, scene.lighting))?;
        self.label_stones(&marks, scene)?;
        self.paint_notes(&marks, scene)?;
        for &(point, games) in &scene.popular {
            select_font(cr, &self.look);
            marks.popular(
                point,
                games,
                games as f64 / scene.popular[0].1 as f64,
                scene.next_moves.contains(&point),
            )?;
        }
        scene.forbidden.iter().try_for_each(|&point| marks.forbidden(point))?;
        if let Some(markup) = scene.markup {
            select_font(cr, &self.look);
            marks.markup(markup, scene, &self.look.font_family)?;
        }
        if let Some((point, side)) = scene.ghost {
            stone::paint_faded(
                cr,
                geometry.centre(point),
                geometry.stone_radius(),
                side,
                theme,
                0.55,
            )?;
        }
        // The explorer's numbers need those points, and the sidebar names the offers.
        for (index, &point) in scene.offers.iter().enumerate().filter(|_| scene.popular.is_empty())
        {
            let is_hinted = scene.markup.is_some_and(|markup| markup.targets.contains(&point));
            marks.offer(point, &offer_letter(index), is_hinted, &self.look.font_family)?;
        }
        scene.cursor.map_or(Ok(()), |point| marks.cursor(point))?;
        let source = scene.position.last_point().unwrap_or(geometry.size.centre());
        confetti::paint(cr, geometry, geometry.centre(source), scene.celebration)
    }

    fn paint_slab(&self, cr: &Context) -> Painted {
        thread_local!(static GRAIN: Result<Grain, cairo::Error> = Grain::new());
        if let Some(Sprites { slab, .. }) = &self.sprites {
            return slab.stamp(cr, slab.centre);
        }
        select_font(cr, &self.look);
        let Look { geometry, theme, .. } = &self.look;
        GRAIN
            .with(|grain| slab::paint(cr, geometry, theme, grain.as_ref().map_err(|error| *error)?))
    }

    fn paint_stone(&self, cr: &Context, point: Point, side: Side) -> Painted {
        let Look { geometry, theme, .. } = &self.look;
        let (centre, radius) = (geometry.centre(point), geometry.stone_radius());
        if let Some(sprites) = &self.sprites {
            return sprites.stones[side as usize].stamp(cr, centre);
        }
        stone::paint_shadow(cr, centre, radius, 0.0, theme)?;
        stone::paint(cr, centre, radius, side, theme)
    }

    fn paint_notes(&self, marks: &Marks, scene: &Scene) -> Painted {
        let position = scene.position;
        for (index, &point) in scene.next_moves.iter().enumerate() {
            marks.next_move(
                point,
                position.mover(position.moves().len()),
                index == 0 && scene.next_moves.len() > 1,
            )?;
        }
        scene.labels.iter().try_for_each(|(&point, text)| {
            marks.text(point, text, position.board().stone_at(point), &self.look.font_family)
        })
    }

    fn paint_stones(&self, cr: &Context, scene: &Scene) -> Painted {
        let Look { geometry, theme, .. } = &self.look;
        let in_the_air = last_stone(scene.position).filter(|_| scene.landing < 1.0);
        // From the top down, so that no shadow falls on a stone that is already there.
        let mut stones: Vec<_> = scene.position.board().stones().collect();
        stones.sort_by_key(|&(point, _)| geometry.centre(point).1 as i32);
        for (point, side) in stones.into_iter().filter(|&stone| Some(stone) != in_the_air) {
            self.paint_stone(cr, point, side)?;
        }
        if let Some((point, side)) = in_the_air {
            let (centre, radius, height) =
                (geometry.centre(point), geometry.stone_radius(), 1.0 - scene.landing);
            stone::paint_shadow(cr, centre, radius, height, theme)?;
            stone::paint_faded(
                cr,
                centre,
                radius * (1.0 + 0.3 * height),
                side,
                theme,
                1.0 - 0.5 * height,
            )?;
        }
        Ok(())
    }

    fn label_stones(&self, marks: &Marks, scene: &Scene) -> Painted {
        let position = scene.position;
        let numbered_from = scene.numbered_from.or(scene.move_numbers.then_some(0));
        if let Some(first) = numbered_from {
            select_font(marks.cr, &self.look);
            let placed = position.moves().iter().enumerate().skip(first);
            marks.numbers(placed.filter_map(|(index, played)| {
                Some((index - first + 1, played.point()?, position.mover(index)))
            }))?;
        }
        match (position.status(), last_stone(position)) {
            (Status::BlackFouled { at, .. }, _) => marks.foul(at),
            (_, Some((point, side))) => marks.last_move(point, side, numbered_from.is_some()),
            (_, None) => Ok(()),
        }
    }
}

fn last_stone(position: &Position) -> Option<(Point, Side)> {
    let point = position.last_point()?;
    Some((point, position.board().stone_at(point)?))
}

/// A picture that can be stamped anywhere a whole number of pixels from where it was drawn.
struct Sprite {
    surface: ImageSurface,
    corner: Xy,
    centre: Xy,
}

impl Sprite {
    fn new(
        centre: Xy,
        reach: f64,
        draw: impl FnOnce(&Context) -> Painted,
    ) -> Result<Self, cairo::Error> {
        let corner = ((centre.0 - reach).floor(), (centre.1 - reach).floor());
        let side = (2.0 * reach).ceil() as i32 + 1;
        let surface = ImageSurface::create(Format::ARgb32, side, side)?;
        let cr = Context::new(&surface)?;
        cr.translate(-corner.0, -corner.1);
        draw(&cr)?;
        Ok(Self { surface, corner, centre })
    }

    fn stamp(&self, cr: &Context, (x, y): Xy) -> Painted {
        let (left, top) = (x - self.centre.0 + self.corner.0, y - self.centre.1 + self.corner.1);
        cr.set_source_surface(&self.surface, left, top)?;
        cr.rectangle(left, top, self.surface.width().into(), self.surface.height().into());
        cr.fill()
    }
}

fn select_font(cr: &Context, look: &Look) {
    cr.select_font_face(&look.font_family, FontSlant::Normal, FontWeight::Bold);
}

fn circle(cr: &Context, (x, y): Xy, radius: f64) {
    cr.new_sub_path();
    cr.arc(x, y, radius, 0.0, TAU);
}

/// Centres text on a spot. The baseline ignores the text itself, so that `a` and `g` share one.
fn label(cr: &Context, (x, y): Xy, text: &str) -> Painted {
    let extents = cr.text_extents(text)?;
    let rise = if text.starts_with(|first: char| first.is_ascii_digit()) { 0.35 } else { 0.27 };
    cr.move_to((x - extents.x_advance() / 2.0).round(), (y + cr.font_matrix().yy() * rise).round());
    cr.show_text(text)?;
    cr.new_path();
    Ok(())
}
