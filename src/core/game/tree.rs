//! Every move of a game, taken back or not, in one arena.

use std::{collections::BTreeMap, iter, num::NonZeroU32, time::Duration};

use crate::rules::Move;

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
    nodes: Vec<Node>,
    comments: BTreeMap<NodeId, String>,
}

impl Default for Tree {
    fn default() -> Self {
        Self { nodes: vec![Node::new(Move::Pass, None)], comments: BTreeMap::new() }
    }
}

impl Tree {
    pub fn move_count(&self) -> usize {
        self.nodes.len() - 1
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
        self.comments
            .entry(node)
            .and_modify(|comment| comment.extend(["\n", text]))
            .or_insert_with(|| text.to_owned());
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
        if let Some(known) = self.children(parent).find(|&child| self.node(child).played == played)
        {
            return known;
        }
        let added = NodeId(NodeId::ROOT.0.saturating_add(self.nodes.len() as u32));
        self.nodes.push(Node::new(played, Some(parent)));
        match self.children(parent).last() {
            Some(last) => self.node_mut(last).next_sibling = Some(added),
            None => self.node_mut(parent).first_child = Some(added),
        }
        added
    }

    /// Makes a node the main one among its siblings.
    pub fn promote(&mut self, node: NodeId) {
        let Some(parent) = self.node(node).parent else { return };
        let before =
            self.children(parent).find(|&child| self.node(child).next_sibling == Some(node));
        if let Some(before) = before {
            self.node_mut(before).next_sibling = self.node(node).next_sibling;
            self.node_mut(node).next_sibling = self.node_mut(parent).first_child.replace(node);
        }
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }

    fn contents(&self) -> impl Iterator<Item = (usize, Move, u32, Option<&str>)> {
        iter::once((NodeId::ROOT, 0)).chain(self.walk()).map(|(node, number)| {
            (number, self.node(node).played, self.node(node).spent_ms, self.comment(node))
        })
    }
}

/// Trees are equal when they hold the same, in whatever order it was added.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.contents().eq(other.contents())
    }
}
