//! Changes to a game's tree that are not moves in the game itself.

use super::{Game, NodeId};
use crate::rules::{Move, Position};

impl Game {
    pub fn position_at(&self, node: NodeId) -> Position {
        let mut position = self.start.clone();
        for step in self.tree.path_to(node) {
            position.play(self.tree.played(step)).expect("the tree holds only legal moves");
        }
        position
    }

    /// Adds a move after a node, unless it is illegal there, and leaves the main line as it is.
    pub fn add_variation(&mut self, after: NodeId, played: Move) -> Option<NodeId> {
        self.position_at(after).play(played).ok()?;
        Some(self.tree.add(after, played))
    }

    pub fn is_on_main_line(&self, node: NodeId) -> bool {
        node == NodeId::ROOT || self.main_line().any(|on_it| on_it == node)
    }

    /// Makes the line through a node the main line, and moves play to its end.
    pub fn promote(&mut self, node: NodeId) {
        self.tree.path_to(node).into_iter().for_each(|step| self.tree.promote(step));
        self.play_to_the_end();
    }

    /// Removes a move and all that follow it. If it was on the main line, its next sibling takes
    /// its place.
    pub fn delete(&mut self, node: NodeId) {
        let was_on_main_line = self.is_on_main_line(node);
        self.tree.remove(node);
        if was_on_main_line {
            self.play_to_the_end();
        }
    }

    pub fn set_comment(&mut self, node: NodeId, text: String) {
        self.tree.set_comment(node, text);
    }

    /// Any concession goes, since it ended another line.
    fn play_to_the_end(&mut self) {
        self.head = self.tree.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT);
        self.position = self.position_at(self.head);
        self.concession = None;
        self.retrace_course();
        self.turn_time = Default::default();
    }
}
