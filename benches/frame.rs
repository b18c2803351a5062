//! How long the board takes to draw at 1000 px.

#[allow(dead_code, reason = "the benchmark uses only a part of the painter")]
#[path = "../src/app/board/paint/mod.rs"]
mod paint;

use cairo::{Context, Format, ImageSurface};
use divan::Bencher;
use paint::{Geometry, Look, Painter, Scene, theme};
use wuzi_core::rules::{Move, Position, Rule, Size};

const SIDE: i32 = 1000;

fn main() {
    divan::main();
}

fn look() -> Look {
    let geometry = Geometry::new(SIDE, SIDE, Size::default(), true);
    Look { geometry, theme: &theme::WOOD, font_family: "sans-serif".to_owned() }
}

/// All 225 points taken, in a pattern with no five.
fn full_board() -> Position {
    let mut position = Position::new(Rule::Freestyle, Size::default());
    let (black, white): (Vec<_>, Vec<_>) =
        Size::default().points().partition(|point| (point.column() / 2 + point.row()) % 2 == 0);
    for index in 0..Size::default().area() {
        position.play(Move::Place([&black, &white][index % 2][index / 2])).unwrap();
    }
    position
}

#[divan::bench(args = [false, true])]
fn frame_with_move_numbers(bencher: Bencher, move_numbers: bool) {
    let (position, painter) = (full_board(), Painter::new(look()).unwrap());
    let scene = Scene { move_numbers, landing: 0.5, ..Scene::still(&position) };
    let cr = Context::new(ImageSurface::create(Format::ARgb32, SIDE, SIDE).unwrap()).unwrap();
    bencher.bench_local(|| painter.paint(&cr, &scene).unwrap());
}

/// Paid once after each change of size or theme.
#[divan::bench]
fn new_look() -> Painter {
    Painter::new(look()).unwrap()
}
