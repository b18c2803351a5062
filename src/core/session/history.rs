//! The edits that Undo and Redo go through.

use super::Play;
use crate::game::{Change, Game, NodeId};

/// It holds until the game changes by other means, such as a move.
#[derive(Default)]
pub struct History {
    done: Vec<Edit>,
    undone: Vec<Edit>,
    revision: u64,
}

struct Edit {
    change: Change,
    shown_before: NodeId,
    shown_after: NodeId,
    /// The node whose comment it typed.
    typed_on: Option<NodeId>,
    /// Whether it dropped something, and so can be undone even back in the game.
    is_restorable: bool,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn can_restore(&self) -> bool {
        self.done.last().is_some_and(|edit| edit.is_restorable)
    }

    pub fn keep_in_step(&mut self, play: &Play) {
        if self.revision != play.revision() {
            *self = Self::default();
        }
    }

    /// For a game that has come back just as it was left.
    pub fn resume(&mut self, play: &Play) {
        self.revision = play.revision();
    }

    /// `change` returns the node to show, and so does this.
    pub fn edit(
        &mut self,
        play: &mut Play,
        shown_before: NodeId,
        change: impl FnOnce(&mut Game) -> NodeId,
    ) -> NodeId {
        self.keep_in_step(play);
        let (shown_after, change) = play.edit(|game| game.edit(change));
        self.done.push(Edit {
            change,
            shown_before,
            shown_after,
            typed_on: None,
            is_restorable: false,
        });
        self.undone.clear();
        self.revision = play.revision();
        shown_after
    }

    /// Says of the latest edit that it typed a comment. A run of those is one step.
    pub fn join_typing(&mut self, node: NodeId) {
        match &mut self.done[..] {
            [.., earlier, _] if earlier.typed_on == Some(node) => _ = self.done.pop(),
            [.., latest] => latest.typed_on = Some(node),
            [] => {}
        }
    }

    pub fn offer_to_restore(&mut self) {
        self.done.last_mut().into_iter().for_each(|edit| edit.is_restorable = true);
    }

    /// Returns the node to show.
    pub fn undo(&mut self, play: &mut Play) -> Option<NodeId> {
        self.keep_in_step(play);
        let mut edit = self.done.pop()?;
        self.revert(play, &mut edit);
        self.undone.push(edit);
        self.undone.last().map(|edit| edit.shown_before)
    }

    pub fn redo(&mut self, play: &mut Play) -> Option<NodeId> {
        self.keep_in_step(play);
        let mut edit = self.undone.pop()?;
        self.revert(play, &mut edit);
        self.done.push(edit);
        self.done.last().map(|edit| edit.shown_after)
    }

    fn revert(&mut self, play: &mut Play, edit: &mut Edit) {
        play.edit(|game| game.revert(&mut edit.change));
        self.revision = play.revision();
    }
}
