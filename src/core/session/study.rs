//! Looking at other positions of the game, and editing its tree. None of it stops a clock or the
//! computer: the game goes on at its head.

use super::{Effect, Session};
use crate::{
    game::{Game, NodeId},
    rules::{Move, Point, Position, Side},
};

/// Where to look, from the position that is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    Back,
    Forward,
    End,
    /// Where play stands.
    Head,
    /// The position after this many moves of the shown line.
    ToMove(usize),
    /// One of the next moves, by its index.
    Branch(usize),
    /// Another move in place of the last, this many further down the list.
    Sibling(isize),
}

/// A position other than the head.
pub(super) struct View {
    node: NodeId,
    position: Position,
}

impl Session {
    pub fn shown_node(&self) -> NodeId {
        self.view.as_ref().map_or(self.game.head(), |view| view.node)
    }

    pub fn shown_position(&self) -> &Position {
        self.view.as_ref().map_or(self.game.position(), |view| &view.position)
    }

    /// The moves that lead to the shown position, and the main ones that follow it.
    pub fn shown_line(&self) -> Vec<NodeId> {
        let tree = self.game.tree();
        let mut line = tree.path_to(self.shown_node());
        line.extend(tree.line_from(self.shown_node()).skip(1));
        line
    }

    pub fn is_looking_away(&self) -> bool {
        self.view.is_some()
    }

    pub fn is_studying(&self) -> bool {
        self.studying || self.view.is_some() || self.review().is_some()
    }

    /// The colour of the stones that are being set up.
    pub fn setting_up(&self) -> Option<Side> {
        self.setting_up
    }

    pub fn can_walk(&self, walk: Walk) -> bool {
        self.destination(walk).is_some_and(|node| node != self.shown_node())
    }

    pub fn can_promote(&self) -> bool {
        !self.is_board_hidden() && !self.game.is_on_main_line(self.shown_node())
    }

    pub fn can_delete(&self) -> bool {
        !self.is_board_hidden() && self.shown_node() != NodeId::ROOT
    }

    pub fn can_play_from_here(&self) -> bool {
        !self.is_board_hidden() && self.shown_position().to_move().is_some()
    }

    /// Whether Undo would take back a promotion or a deletion, rather than a move.
    pub fn can_undo_edit(&self) -> bool {
        self.before_edit.is_some()
    }

    /// Whether a stone would go into a variation, rather than into the game.
    pub(super) fn is_exploring(&self) -> bool {
        !self.is_board_hidden()
            && (self.view.is_some() || self.is_studying() && self.game.outcome().is_some())
    }

    fn destination(&self, walk: Walk) -> Option<NodeId> {
        let (tree, shown, head) = (self.game.tree(), self.shown_node(), self.game.head());
        match walk {
            _ if self.is_board_hidden() => None,
            Walk::Back => tree.parent(shown),
            Walk::Forward => tree.children(shown).next(),
            Walk::End => {
                tree.line_from(shown).find(|&node| node == head).or(tree.line_from(shown).last())
            }
            Walk::Head => Some(head),
            Walk::ToMove(0) => Some(NodeId::ROOT),
            Walk::ToMove(count) => self.shown_line().get(count - 1).copied(),
            Walk::Branch(index) => tree.children(shown).nth(index),
            Walk::Sibling(offset) => {
                let siblings: Vec<_> = tree.children(tree.parent(shown)?).collect();
                let index = siblings.iter().position(|&node| node == shown)?;
                siblings.get(index.checked_add_signed(offset)?).copied()
            }
        }
    }

    pub(super) fn walk(&mut self, walk: Walk) {
        if let Some(node) = self.destination(walk) {
            self.show(node);
            self.effects.push(Effect::Looked);
        }
    }

    pub(super) fn show(&mut self, node: NodeId) {
        self.view = (node != self.game.head())
            .then(|| View { node, position: self.game.position_at(node) });
    }

    pub(super) fn explore(&mut self, point: Point) {
        let known_moves = self.game.tree().move_count();
        if let Some(node) = self.game.add_variation(self.shown_node(), Move::Place(point)) {
            self.show(node);
            self.effects.extend([Effect::Moved { in_view: true }, Effect::Looked]);
            if self.game.tree().move_count() > known_moves {
                // Trying moves out is help, while the game goes on.
                self.game.is_rated &= self.game.outcome().is_some();
                self.edited();
            }
        }
    }

    pub(super) fn comment(&mut self, text: String) {
        self.game.set_comment(self.shown_node(), text);
        self.edited();
    }

    pub(super) fn promote(&mut self) {
        let shown = self.shown_node();
        self.edit(|game| game.promote(shown), shown);
    }

    pub(super) fn delete(&mut self) {
        let shown = self.shown_node();
        self.edit(
            |game| game.delete(shown),
            self.game.tree().parent(shown).unwrap_or(NodeId::ROOT),
        );
    }

    pub(super) fn undo_edit(&mut self) {
        if let Some((before, shown)) = self.before_edit.take() {
            self.edit(|game| *game = before, shown);
            self.before_edit = None;
        }
    }

    fn edit(&mut self, change: impl FnOnce(&mut Game), then_show: NodeId) {
        let before = (self.game.clone(), self.shown_node());
        change(&mut self.game);
        if self.game.head() == before.0.head() {
            // The turn is the same one, and keeps the time that it has used.
            self.game.turn_time = before.0.turn_time;
        } else {
            self.game.is_rated = false;
            self.stop_thinking();
        }
        self.show(then_show);
        self.edited();
        self.before_edit = Some(before);
    }
}
