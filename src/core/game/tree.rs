//! Every move of a game, taken back or not, in one arena.

use std::{collections::BTreeMap, iter, mem, num::NonZeroU32, ops::Range, time::Duration};

use super::{Labels, Notes};
use crate::rules::{Move, Point};

/// Nodes are numbered in the order in which they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The position before the first move.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    fn at(index: usize) -> Self {
        Self(Self::ROOT.0.saturating_add(index as u32))
    }

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug)]
struct Node {
    played: Move,
    /// Spares nearly every node of a large library a look into the notes.
    may_have_notes: bool,
    spent_ms: u32,
    /// The moves of its branch, if that has no notes and has not changed since it was sized.
    plain_size: Option<NonZeroU32>,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

impl Node {
    fn new(played: Move, parent: Option<NodeId>) -> Self {
        Self {
            played,
            may_have_notes: false,
            spent_ms: 0,
            plain_size: None,
            parent,
            first_child: None,
            next_sibling: None,
        }
    }
}

/// The tree knows nothing of rules: [`Game`](super::Game) sees that its moves are legal.
#[derive(Clone, Debug)]
pub struct Tree {
    /// Removed nodes stay here, out of reach, so that ids never change.
    nodes: Vec<Node>,
    move_count: usize,
    notes: BTreeMap<NodeId, Notes>,
    recording: Option<Box<Patch>>,
}

/// What a change has overwritten in a tree, however large that is.
#[derive(Clone, Debug)]
pub struct Patch {
    /// The indices of the nodes that it added.
    added: Range<usize>,
    nodes: BTreeMap<NodeId, Node>,
    notes: BTreeMap<NodeId, Option<Notes>>,
    move_count: usize,
}

impl Patch {
    pub(super) fn touched(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.keys().copied().chain(self.added.clone().map(NodeId::at))
    }
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: vec![Node::new(Move::Pass, None)],
            move_count: 0,
            notes: BTreeMap::new(),
            recording: None,
        }
    }
}

impl Tree {
    pub fn move_count(&self) -> usize {
        self.move_count
    }

    /// The move that leads to a node other than the root.
    pub fn played(&self, node: NodeId) -> Move {
        self.node(node).played
    }

    /// The clock time that the move took.
    pub fn time_spent(&self, node: NodeId) -> Duration {
        Duration::from_millis(self.node(node).spent_ms.into())
    }

    pub fn set_time_spent(&mut self, node: NodeId, spent: Duration) {
        self.node_mut(node).spent_ms = spent.as_millis().try_into().unwrap_or(u32::MAX);
    }

    pub fn notes(&self, node: NodeId) -> Option<&Notes> {
        self.node(node).may_have_notes.then(|| self.notes.get(&node))?
    }

    /// In the order in which their moves were added.
    pub fn all_notes(&self) -> impl Iterator<Item = (NodeId, &Notes)> {
        self.notes.iter().map(|(&node, notes)| (node, notes))
    }

    pub fn annotate(&mut self, node: NodeId, change: impl FnOnce(&mut Notes)) {
        self.node_mut(node).may_have_notes = true;
        let mut notes = self.take_notes(node).unwrap_or_default();
        change(&mut notes);
        if !notes.is_empty() {
            self.notes.insert(node, notes);
        }
    }

    pub fn comment(&self, node: NodeId) -> Option<&str> {
        Some(&*self.notes(node)?.comment).filter(|comment| !comment.is_empty())
    }

    /// Adds the text below any comment that the node has.
    pub fn add_comment(&mut self, node: NodeId, text: &str) {
        self.annotate(node, |notes| notes.add_comment(text));
    }

    pub fn labels(&self, node: NodeId) -> Option<&Labels> {
        Some(&self.notes(node)?.labels).filter(|labels| !labels.is_empty())
    }

    pub fn set_label(&mut self, node: NodeId, point: Point, text: String) {
        self.annotate(node, |notes| _ = notes.labels.insert(point, text));
    }

    /// The move that follows a node, if the tree has it.
    pub fn child(&self, node: NodeId, played: Move) -> Option<NodeId> {
        self.children(node).find(|&child| self.played(child) == played)
    }

    /// The node that these moves lead to from the start.
    pub fn find(&self, moves: &[Move]) -> Option<NodeId> {
        moves.iter().try_fold(NodeId::ROOT, |node, &played| self.child(node, played))
    }

    /// The last node on the way that these moves take from the start.
    pub fn furthest_along(&self, moves: &[Move]) -> NodeId {
        let step = |node, &played| self.child(node, played).ok_or(node);
        moves.iter().try_fold(NodeId::ROOT, step).unwrap_or_else(|last| last)
    }

    /// An id that was kept may be of a move that has been removed since, or of another tree.
    pub fn contains(&self, node: NodeId) -> bool {
        node.index() < self.nodes.len() && self.find(&self.moves_to(node)) == Some(node)
    }

    pub fn moves_to(&self, node: NodeId) -> Vec<Move> {
        self.path_to(node).into_iter().map(|step| self.played(step)).collect()
    }

    /// The nodes of the moves that lead to this one, itself included.
    pub fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = iter::successors(Some(node), |&node| self.parent(node)).collect();
        path.pop();
        path.reverse();
        path
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).parent
    }

    /// The moves that follow a node, the main one first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(self.node(node).first_child, |&child| self.node(child).next_sibling)
    }

    /// The node and the main moves that follow it.
    pub fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(node), |&node| self.node(node).first_child)
    }

    /// The moves that lead to a node, and the main ones that follow it.
    pub fn line_through(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.path_to(node).into_iter().chain(self.line_from(node).skip(1))
    }

    /// Every move with its number, each before those that follow it.
    pub fn walk(&self) -> impl Iterator<Item = (NodeId, usize)> {
        let first = self.node(NodeId::ROOT).first_child.map(|node| (node, 1));
        iter::successors(first, |&(mut node, mut number)| {
            if let Some(child) = self.node(node).first_child {
                return Some((child, number + 1));
            }
            while self.node(node).next_sibling.is_none() {
                node = self.node(node).parent?;
                number -= 1;
            }
            Some((self.node(node).next_sibling?, number))
        })
    }

    /// The child of `parent` with this move, added as the last one if it is new.
    pub fn add(&mut self, parent: NodeId, played: Move) -> NodeId {
        let mut last = None;
        for child in self.children(parent) {
            if self.played(child) == played {
                return child;
            }
            last = Some(child);
        }
        let added = NodeId::at(self.nodes.len());
        self.nodes.push(Node::new(played, Some(parent)));
        self.move_count += 1;
        *self.link_after(parent, last) = Some(added);
        added
    }

    /// Makes a node the main one among its siblings.
    pub fn promote(&mut self, node: NodeId) {
        if let Some(parent) = self.unlink(node) {
            self.node_mut(node).next_sibling = self.node_mut(parent).first_child.replace(node);
        }
    }

    /// Removes a move and all that follow it.
    pub fn remove(&mut self, node: NodeId) {
        let mut doomed: Vec<_> = self.unlink(node).map(|_| node).into_iter().collect();
        while let Some(node) = doomed.pop() {
            if let Some(size) = self.node(node).plain_size {
                self.move_count -= size.get() as usize;
                continue;
            }
            doomed.extend(self.children(node));
            if self.node(node).may_have_notes {
                self.take_notes(node);
            }
            self.move_count -= 1;
        }
    }

    /// Lets [`Self::remove`] skip the branches of this node and all later ones. No patch may hold
    /// one of them, since it would bring back another branch under the same sizes.
    pub(super) fn size_branches(&mut self, first: NodeId) {
        for index in (first.index()..self.nodes.len()).rev() {
            let size = self.children(NodeId::at(index)).try_fold(NonZeroU32::MIN, |sum, child| {
                sum.checked_add(self.node(child).plain_size?.get())
            });
            self.nodes[index].plain_size = size.filter(|_| !self.nodes[index].may_have_notes);
        }
    }

    /// From now on, what is overwritten is kept.
    pub(super) fn begin_patch(&mut self) {
        let (added, move_count) = (self.nodes.len()..self.nodes.len(), self.move_count);
        let patch = Patch { added, move_count, nodes: BTreeMap::new(), notes: BTreeMap::new() };
        self.recording = Some(Box::new(patch));
    }

    pub(super) fn end_patch(&mut self) -> Patch {
        let patch = *self.recording.take().expect("a patch was begun");
        self.size_branches(NodeId::at(patch.added.start));
        Patch { added: patch.added.start..self.nodes.len(), ..patch }
    }

    /// Takes the latest change back, or makes it again if this was done last.
    pub(super) fn exchange(&mut self, patch: &mut Patch) {
        mem::swap(&mut self.move_count, &mut patch.move_count);
        for (id, node) in &mut patch.nodes {
            mem::swap(&mut self.nodes[id.index()], node);
        }
        for (&id, kept) in &mut patch.notes {
            *kept = match kept.take() {
                Some(notes) => self.notes.insert(id, notes),
                None => self.notes.remove(&id),
            };
        }
    }

    fn take_notes(&mut self, node: NodeId) -> Option<Notes> {
        let notes = self.notes.remove(&node);
        if let Some(patch) = &mut self.recording {
            patch.notes.entry(node).or_insert_with(|| notes.clone());
        }
        notes
    }

    /// Takes a node out of its parent's children, and returns the parent.
    fn unlink(&mut self, node: NodeId) -> Option<NodeId> {
        let parent = self.parent(node)?;
        let before = self.children(parent).take_while(|&child| child != node).last();
        *self.link_after(parent, before) = self.node(node).next_sibling;
        Some(parent)
    }

    fn link_after(&mut self, parent: NodeId, child: Option<NodeId>) -> &mut Option<NodeId> {
        match child {
            Some(child) => &mut self.node_mut(child).next_sibling,
            None => &mut self.node_mut(parent).first_child,
        }
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        // Above a branch without a size there is none with one.
        let mut changed = Some(id);
        while let Some(node) = changed.map(|id| &mut self.nodes[id.index()]) {
            changed = node.plain_size.take().and(node.parent);
        }
        if let Some(patch) = self.recording.as_mut().filter(|it| id.index() < it.added.start) {
            patch.nodes.entry(id).or_insert_with(|| self.nodes[id.index()].clone());
        }
        &mut self.nodes[id.index()]
    }

    fn contents(&self) -> impl Iterator<Item = (usize, Move, u32, Option<&Notes>)> {
        iter::once((NodeId::ROOT, 0)).chain(self.walk()).map(|(node, number)| {
            (number, self.node(node).played, self.node(node).spent_ms, self.notes(node))
        })
    }
}

/// Trees are equal when they hold the same, in whatever order it was added.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.contents().eq(other.contents())
    }
}
