//! What a board can show: a game, a puzzle or a lesson.

use std::cell::Ref;

use wuzi_core::{
    coach::Markup,
    message::Message,
    rules::{Point, Position, Side, Symmetry},
    session::Walk,
};

use super::paint::Scene;

/// What a player does at the board.
pub enum Act {
    Play(Point),
    Walk(Walk),
    /// With why the typed text names no point.
    Mistype(Message),
}

/// Whoever has the model, and hears what is done at the board.
pub trait BoardOwner {
    fn model(&self) -> Ref<'_, dyn BoardModel>;

    fn act(&self, act: Act);
}

pub trait BoardModel {
    fn position(&self) -> &Position;

    /// The colour of the stone that a click would place.
    fn placing_side(&self) -> Option<Side>;

    /// Whether playing at this point would place a stone.
    fn accepts(&self, point: Point) -> bool;

    /// Asked once for each change, not for each frame.
    fn markup(&self) -> Markup;

    /// The picture, before the board adds the markup and what is being pointed at.
    fn scene(&self) -> Scene<'_> {
        Scene::with_fouls(self.position())
    }

    /// Leads from a point to the place where it is seen.
    fn view(&self) -> Symmetry {
        Symmetry::default()
    }

    /// Whether the arrow keys walk through moves, rather than move the cursor.
    fn arrows_walk(&self) -> bool {
        false
    }

    fn wheel_walks(&self) -> bool {
        false
    }

    /// Whether a click on a stone means something.
    fn takes_stones(&self) -> bool {
        false
    }
}
