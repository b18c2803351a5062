//! Looking at other positions of the game, and editing its tree. None of it stops a clock or the
//! computer: the game goes on at its head.

use super::{Effect, Help, Play};
use crate::{
    game::{Game, NodeId},
    rules::{Move, Point, Position},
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

#[derive(Default)]
pub struct Study {
    /// The shown position, unless that is the head.
    view: Option<(NodeId, Position)>,
    /// Whether the study panel is open.
    pub(super) is_pinned: bool,
    last_edit: Option<Box<Edit>>,
}

/// A promotion or a deletion, which can be undone until the next change.
struct Edit {
    game_before: Game,
    shown_before: NodeId,
    revision_after: u64,
}

impl Walk {
    pub(super) fn destination(self, game: &Game, from: NodeId) -> Option<NodeId> {
        let (tree, head) = (game.tree(), game.head());
        match self {
            Self::Back => tree.parent(from),
            Self::Forward => tree.children(from).next(),
            Self::End => {
                tree.line_from(from).find(|&node| node == head).or(tree.line_from(from).last())
            }
            Self::Head => Some(head),
            Self::ToMove(0) => Some(NodeId::ROOT),
            Self::ToMove(count) => tree.line_through(from).nth(count - 1),
            Self::Branch(index) => tree.children(from).nth(index),
            Self::Sibling(offset) => {
                let siblings: Vec<_> = tree.children(tree.parent(from)?).collect();
                let index = siblings.iter().position(|&node| node == from)?;
                siblings.get(index.checked_add_signed(offset)?).copied()
            }
        }
    }
}

impl Study {
    pub(super) fn node(&self, game: &Game) -> NodeId {
        self.view.as_ref().map_or(game.head(), |&(node, _)| node)
    }

    pub(super) fn position<'a>(&'a self, game: &'a Game) -> &'a Position {
        self.view.as_ref().map_or(game.position(), |(_, position)| position)
    }

    pub(super) fn is_looking_away(&self) -> bool {
        self.view.is_some()
    }

    pub(super) fn can_undo_edit(&self) -> bool {
        self.last_edit.is_some()
    }

    /// Whether nothing is left of it, so that playing can take over.
    pub(super) fn is_over(&self) -> bool {
        !self.is_pinned && self.view.is_none() && self.last_edit.is_none()
    }

    /// The game may have changed, or caught up with the position that is looked at.
    pub(super) fn keep_in_step(&mut self, play: &Play) {
        self.view.take_if(|(node, _)| *node == play.game().head());
        self.last_edit.take_if(|edit| edit.revision_after != play.revision());
    }

    pub(super) fn show(&mut self, game: &Game, node: NodeId) {
        self.view = (node != game.head()).then(|| (node, game.position_at(node)));
    }

    pub(super) fn walk(&mut self, play: &mut Play, walk: Walk) {
        if let Some(node) = walk.destination(play.game(), self.node(play.game())) {
            self.show(play.game(), node);
            play.effects.push(Effect::Looked);
        }
    }

    /// Plays a stone in a variation.
    pub(super) fn explore(&mut self, play: &mut Play, point: Point) {
        let (from, played, tree) = (self.node(play.game()), Move::Place(point), play.game().tree());
        let known = tree.children(from).find(|&child| tree.played(child) == played);
        let node = known.or_else(|| {
            play.note_help(Help::Variation);
            play.edit(|game| game.add_variation(from, played))
        });
        if let Some(node) = node {
            self.show(play.game(), node);
            play.effects.extend([Effect::Explored, Effect::Looked]);
        }
    }

    pub(super) fn promote(&mut self, play: &mut Play) {
        let shown = self.node(play.game());
        self.edit(play, |game| game.promote(shown), shown);
    }

    pub(super) fn delete(&mut self, play: &mut Play) {
        let shown = self.node(play.game());
        let parent = play.game().tree().parent(shown).unwrap_or(NodeId::ROOT);
        self.edit(play, |game| game.delete(shown), parent);
    }

    pub(super) fn undo_edit(&mut self, play: &mut Play) {
        if let Some(Edit { game_before, shown_before, .. }) = self.last_edit.take().map(|it| *it) {
            play.edit(|game| *game = game_before);
            self.show(play.game(), shown_before);
        }
    }

    fn edit(&mut self, play: &mut Play, change: impl FnOnce(&mut Game), then_show: NodeId) {
        let (game_before, shown_before) = (play.game().clone(), self.node(play.game()));
        play.edit(change);
        self.show(play.game(), then_show);
        let revision_after = play.revision();
        self.last_edit = Some(Box::new(Edit { game_before, shown_before, revision_after }));
    }
}
