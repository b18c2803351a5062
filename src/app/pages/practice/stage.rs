//! A puzzle or a lesson, as the board sees it.

use wuzi_core::{
    coach::Markup,
    practice::{Drill, Phase},
    rules::{Point, Position, Side},
};

use crate::app::board::{BoardModel, paint::Scene};

pub struct Staged<T>(pub T);

impl<T: Drill> BoardModel for Staged<T> {
    fn position(&self) -> &Position {
        self.0.attempt().position()
    }

    fn placing_side(&self) -> Option<Side> {
        let attempt = self.0.attempt();
        (attempt.phase() == Phase::Asking).then(|| attempt.player())
    }

    fn accepts(&self, point: Point) -> bool {
        self.placing_side().is_some() && self.0.attempt().objection(point).is_none()
    }

    fn markup(&self) -> Markup {
        self.0.markup()
    }

    fn scene(&self) -> Scene<'_> {
        Scene {
            forbidden: self.0.forbidden(),
            numbered_from: self.0.attempt().numbered_from(),
            ..Scene::still(self.position())
        }
    }

    fn arrows_walk(&self) -> bool {
        self.0.attempt().can_walk()
    }

    fn wheel_walks(&self) -> bool {
        self.arrows_walk()
    }
}
