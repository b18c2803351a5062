//! Changes to a game that are not moves in the game itself, and taking them back.

use std::mem;

use super::{Concession, Game, NodeId, Notes, Patch, Tree, referee};
use crate::rules::{Move, Position};

/// What an edit has overwritten.
pub struct Change {
    /// The game without its bulk.
    rest: Box<Game>,
    patch: Patch,
}

impl Game {
    pub fn position_at(&self, node: NodeId) -> Position {
        let mut position = self.start.clone();
        for played in self.tree.moves_to(node) {
            position.play(played).expect("the tree holds only legal moves");
        }
        position
    }

    /// Makes an edit so that it can be taken back, at a cost that follows the edit's own size.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> (T, Change) {
        let mut rest = Self::new(self.start.clone());
        self.exchange_bulk(&mut rest);
        let light = self.clone();
        self.exchange_bulk(&mut rest);
        self.tree.begin_patch();
        let result = edit(self);
        let patch = self.tree.end_patch();
        self.edited.extend(patch.touched());
        (result, Change { rest: Box::new(light), patch })
    }

    /// Takes the latest edit back, or makes it again if this was done last.
    pub fn revert(&mut self, change: &mut Change) {
        mem::swap(self, &mut change.rest);
        self.exchange_bulk(&mut change.rest);
        self.tree.exchange(&mut change.patch);
        self.edited.extend(change.patch.touched());
    }

    /// Adds as many of the moves as are legal after a node, and returns the last. Only in a study
    /// does that lengthen the main line.
    pub fn add_line(&mut self, after: NodeId, moves: &[Move]) -> NodeId {
        let mut position = self.position_at(after);
        let legal = moves.iter().take_while(|&&played| position.play(played).is_ok());
        let last = legal.fold(after, |node, &played| self.tree.add(node, played));
        if self.is_study() && self.tree.line_from(self.head).skip(1).any(|node| node == last) {
            self.play_to_the_end();
        }
        last
    }

    pub fn is_on_main_line(&self, node: NodeId) -> bool {
        node == NodeId::ROOT || self.main_line().any(|on_it| on_it == node)
    }

    /// Makes the line through a node the main line, and moves play to its end. Any concession goes,
    /// since it ended another line.
    pub fn promote(&mut self, node: NodeId) {
        self.tree.path_to(node).into_iter().for_each(|step| self.tree.promote(step));
        self.play_to_the_end();
        self.state_result(None);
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

    pub fn annotate(&mut self, node: NodeId, change: impl FnOnce(&mut Notes)) {
        self.tree.annotate(node, change);
    }

    /// Changes the tree in any way, and then removes what the referee does not allow.
    pub fn rework(&mut self, change: impl FnOnce(&mut Tree)) {
        let main_line = self.position.moves().to_vec();
        change(&mut self.tree);
        referee(&self.start, &mut self.tree);
        match self.tree.find(&main_line).filter(|_| !self.is_study()) {
            Some(head) => self.move_head(head),
            None => self.play_to_the_end(),
        }
    }

    /// In place of any that the record had, readable or not.
    pub(super) fn state_result(&mut self, result: Option<Concession>) {
        self.concession = result.filter(|_| self.position.to_move().is_some());
        self.drop_property("RE");
    }

    pub(super) fn drop_property(&mut self, name: &str) {
        self.tree.annotate(NodeId::ROOT, |it| it.properties.retain(|(known, _)| known != name));
    }

    /// A study keeps its result while its moves are being entered or put right.
    fn play_to_the_end(&mut self) {
        self.move_head(self.tree.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT));
        if !self.is_study() {
            self.concession = None;
        }
        self.turn_time = Default::default();
    }

    fn move_head(&mut self, head: NodeId) {
        (self.head, self.position) = (head, self.position_at(head));
        self.concession.take_if(|&mut stated| {
            self.position.to_move().is_none()
                || stated == Concession::Dead && !self.position.is_dead()
        });
        self.retrace_course();
    }

    /// What is too large to copy for each edit.
    fn exchange_bulk(&mut self, other: &mut Self) {
        mem::swap(&mut self.tree, &mut other.tree);
        mem::swap(&mut self.edited, &mut other.edited);
        mem::swap(&mut self.review, &mut other.review);
        mem::swap(&mut self.proofs, &mut other.proofs);
        mem::swap(&mut self.unknown_keys, &mut other.unknown_keys);
    }
}
