//! The session as the board sees it.

use std::cell::Ref;

use wuzi_core::{
    coach::Markup,
    rules::{Move, Point, Position, Side, Symmetry},
    session::{Command, Session, Tool, coaching::Review},
};

use crate::app::{
    board::{Act, BoardModel, BoardOwner, paint::Scene},
    controller::{Controller, Request},
};

impl BoardOwner for Controller {
    fn model(&self) -> Ref<'_, dyn BoardModel> {
        Ref::map(self.session(), |session| session as &dyn BoardModel)
    }

    fn act(&self, act: Act) {
        match act {
            Act::Play(point) => self.send(Command::Place(point)),
            Act::Walk(walk) => self.send(Command::Look(walk)),
            Act::Mistype(reason) => self.send(Request::Refuse(reason)),
        }
    }
}

impl BoardModel for Session {
    fn position(&self) -> &Position {
        self.shown_position()
    }

    fn placing_side(&self) -> Option<Side> {
        self.placing_side()
    }

    fn accepts(&self, point: Point) -> bool {
        self.accepts(point)
    }

    fn markup(&self) -> Markup {
        self.markup()
    }

    fn scene(&self) -> Scene<'_> {
        let position = self.shown_position();
        if self.setting_up().is_some() {
            return Scene::still(position);
        }
        let next_moves = self.next_moves().filter_map(Move::point);
        let marked = if self.marks_fouls() { Scene::with_fouls } else { Scene::still };
        Scene {
            offers: self.offers(),
            next_moves: next_moves.take_while(|_| self.shows_next_moves()).collect(),
            labels: self.labels(),
            barred: self.barred(),
            ..marked(position)
        }
    }

    fn view(&self) -> Symmetry {
        self.view()
    }

    fn arrows_walk(&self) -> bool {
        self.is_studying() && !self.review().is_some_and(Review::is_retrying)
    }

    /// A brush against the wheel must not take a player out of a game.
    fn wheel_walks(&self) -> bool {
        self.is_studying() || self.game().outcome().is_some()
    }

    fn takes_stones(&self) -> bool {
        self.setting_up().is_some() || matches!(self.tool(), Tool::Label(_))
    }
}
