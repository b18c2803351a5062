//! Every move of a game, taken back or not, in one arena.

use std::{collections::BTreeMap, iter, num::NonZeroU32, time::Duration};

use crate::rules::{Move, Point};

/// Nodes are numbered in the order in which they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The position before the first move.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug)]
struct Node {
    played: Move,
    spent_ms: u32,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

impl Node {
    fn new(played: Move, parent: Option<NodeId>) -> Self {
        Self { played, spent_ms: 0, parent, first_child: None, next_sibling: None }
    }
}

/// The tree knows nothing of rules: [`Game`](super::Game) sees that its moves are legal.
#[derive(Clone, Debug)]
pub struct Tree {
    /// Removed nodes stay here, out of reach, so that ids never change.
    nodes: Vec<Node>,
    move_count: usize,
    comments: BTreeMap<NodeId, String>,
    labels: BTreeMap<NodeId, Labels>,
}

/// Short texts on points of the board.
pub type Labels = BTreeMap<Point, String>;

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: vec![Node::new(Move::Pass, None)],
            move_count: 0,
            comments: BTreeMap::new(),
            labels: BTreeMap::new(),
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

    pub fn comment(&self, node: NodeId) -> Option<&str> {
        self.comments.get(&node).map(String::as_str)
    }

    pub fn has_comments(&self) -> bool {
        !self.comments.is_empty()
    }

    /// Adds the text below any comment that the node has.
    pub fn add_comment(&mut self, node: NodeId, text: &str) {
        if text.is_empty() {
            return;
        }
        self.comments
            .entry(node)
            .and_modify(|comment| comment.extend(["\n", text]))
            .or_insert_with(|| text.to_owned());
    }

    pub fn set_comment(&mut self, node: NodeId, text: String) {
        if text.is_empty() {
            self.comments.remove(&node)
        } else {
            self.comments.insert(node, text)
        };
    }

    pub fn labels(&self, node: NodeId) -> Option<&Labels> {
        self.labels.get(&node)
    }

    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    pub fn set_label(&mut self, node: NodeId, point: Point, text: String) {
        self.labels.entry(node).or_default().insert(point, text);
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
        let added = NodeId(NodeId::ROOT.0.saturating_add(self.nodes.len() as u32));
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
            doomed.extend(self.children(node));
            self.comments.remove(&node);
            self.labels.remove(&node);
            self.move_count -= 1;
        }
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
        &mut self.nodes[id.index()]
    }

    fn contents(&self) -> impl Iterator<Item = (usize, Move, u32, Option<&str>, Option<&Labels>)> {
        iter::once((NodeId::ROOT, 0)).chain(self.walk()).map(|(node, number)| {
            (
                number,
                self.node(node).played,
                self.node(node).spent_ms,
                self.comment(node),
                self.labels(node),
            )
        })
    }
}

/// Trees are equal when they hold the same, in whatever order it was added.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.contents().eq(other.contents())
    }
}
