//! A puzzle or a lesson, as the board sees it.

use std::cell::Ref;

use wuzi_core::{
    coach::Markup,
    practice::{Drill, DrillCommand, DrillEffect, Phase},
    rules::{Point, Position, Side},
    session::Walk,
};

use crate::app::{
    board::{Act, BoardModel, BoardOwner, paint::Scene},
    controller::drill::{DrillController, DrillRequest, DrillRunner},
};

impl<T: Drill + 'static> BoardOwner for DrillController<T> {
    fn model(&self) -> Ref<'_, dyn BoardModel> {
        Ref::map(self.state(), |runner| runner as &dyn BoardModel)
    }

    fn act(&self, act: Act) {
        match act {
            Act::Play(point) => self.send(DrillCommand::Play(point)),
            Act::Walk(Walk::Back) => self.send(DrillCommand::Back),
            Act::Walk(Walk::Forward) => self.send(DrillCommand::Forward),
            Act::Walk(_) => {}
            Act::Mistype(reason) => {
                self.send(DrillRequest::new(|_| vec![DrillEffect::Refused(reason)]))
            }
        }
    }
}

impl<T: Drill + 'static> BoardModel for DrillRunner<T> {
    fn position(&self) -> &Position {
        self.drill().attempt().position()
    }

    fn placing_side(&self) -> Option<Side> {
        let attempt = self.drill().attempt();
        (attempt.phase() == Phase::Asking && !self.drill().is_over()).then(|| attempt.player())
    }

    fn accepts(&self, point: Point) -> bool {
        self.placing_side().is_some() && self.drill().attempt().objection(point).is_none()
    }

    fn markup(&self) -> Markup {
        self.drill().markup()
    }

    fn scene(&self) -> Scene<'_> {
        Scene {
            forbidden: self.drill().forbidden(),
            numbered_from: self.drill().attempt().numbered_from().filter(|_| self.arrows_walk()),
            ..Scene::still(self.position())
        }
    }

    fn arrows_walk(&self) -> bool {
        [DrillCommand::Back, DrillCommand::Forward].iter().any(|walk| self.drill().allows(walk))
    }

    fn wheel_walks(&self) -> bool {
        self.arrows_walk()
    }
}
