//! The session as the board sees it.

use wuzi_core::{
    coach::Markup,
    rules::{Point, Position, Side},
    session::Session,
};

use crate::app::board::{BoardModel, paint::Scene};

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
        let (position, tree, node) = (self.shown_position(), self.game().tree(), self.shown_node());
        if self.setting_up().is_some() {
            return Scene::still(position);
        }
        let next_moves = tree.children(node).filter_map(|next| tree.played(next).point());
        Scene {
            next_moves: next_moves.take_while(|_| self.shows_next_moves()).collect(),
            labels: tree.labels(node),
            barred: self.barred().collect(),
            ..Scene::with_fouls(position)
        }
    }

    fn arrows_walk(&self) -> bool {
        self.is_studying() && !self.is_retrying()
    }

    /// A brush against the wheel must not take a player out of a game.
    fn wheel_walks(&self) -> bool {
        self.is_studying() || self.game().outcome().is_some()
    }

    fn takes_stones(&self) -> bool {
        self.setting_up().is_some()
    }
}
