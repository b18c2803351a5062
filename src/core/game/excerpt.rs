//! The edited part of a library, as a small game of its own. Keeping that in place of the whole
//! makes an edit cost the same in a library of any size.

use std::{collections::BTreeSet, iter};

use super::{Game, NodeId, Tree, UnknownKeys, referee};
use crate::rules::Move;

/// The main line and every line that leads to an edit, each position with all of its next moves.
pub struct Excerpt {
    pub game: Game,
    /// The lines that end where the excerpt has them end. Any other goes on as in the library.
    pub ends: Vec<Vec<Move>>,
}

impl Game {
    /// From here on, an excerpt is of the game as it is now.
    pub fn forget_edits(&mut self) {
        self.edited.clear();
    }

    /// `None` if it would have more than so many moves.
    pub fn excerpt(&self, most_moves: usize) -> Option<Excerpt> {
        let marked = self.bookmark.and_then(|node| self.tree.parent(node));
        let mut open = BTreeSet::new();
        for &node in self.edited.iter().chain(&marked).chain([&self.head]) {
            let line = iter::successors(Some(node), |&node| self.tree.parent(node));
            line.take_while(|&node| open.insert(node)).for_each(drop);
        }
        let (mut tree, mut ends) = (Tree::default(), Vec::new());
        let mut waiting = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((node, copy)) = waiting.pop() {
            copy_notes(&self.tree, node, &mut tree, copy);
            for child in self.tree.children(node) {
                let added = tree.add(copy, self.tree.played(child));
                tree.set_time_spent(added, self.tree.time_spent(child));
                waiting.extend(open.contains(&child).then_some((child, added)));
            }
            ends.extend(tree.children(copy).next().is_none().then(|| tree.moves_to(copy)));
            (tree.move_count() <= most_moves).then_some(())?;
        }
        Some(Excerpt { game: self.around(tree, UnknownKeys::default()), ends })
    }

    /// With another tree, which has the main line and the bookmark.
    fn around(&self, tree: Tree, unknown_keys: UnknownKeys) -> Self {
        let same = |node| tree.find(&self.tree.moves_to(node)).unwrap_or(NodeId::ROOT);
        Self {
            head: same(self.head),
            bookmark: self.bookmark.map(same),
            tree,
            unknown_keys,
            edited: BTreeSet::new(),
            seats: self.seats.clone(),
            date: self.date.clone(),
            event: self.event.clone(),
            round: self.round.clone(),
            proofs: self.proofs.clone(),
            course: self.course.clone(),
            start: self.start.clone(),
            position: self.position.clone(),
            review: self.review.clone(),
            forfeit_reason: self.forfeit_reason.clone(),
            ..*self
        }
    }
}

impl Excerpt {
    /// The library with the edits made again, unless it starts otherwise. One that has changed
    /// since loses no move, for those that the excerpt lacks may be new.
    pub fn laid_over(&self, library: Game, is_unchanged: bool) -> Option<Game> {
        let (own, start) = (&self.game.tree, &self.game.start);
        library.start.has_stones_of(start).then_some(())?;
        let ends: BTreeSet<_> = self.ends.iter().filter_map(|moves| own.find(moves)).collect();
        let (mut tree, mut edited) = (library.tree, BTreeSet::new());
        let mut waiting = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((node, target)) = waiting.pop() {
            let children: Vec<_> = own.children(node).collect();
            let is_open = !children.is_empty() || ends.contains(&node);
            let is_complete = is_open && is_unchanged;
            if is_complete || own.notes(node).is_some() {
                copy_notes(own, node, &mut tree, target);
            }
            edited.extend((is_open || own.notes(node).is_some()).then_some(target));
            let is_gone = |&old: &_| is_complete && own.child(node, tree.played(old)).is_none();
            let gone: Vec<_> = tree.children(target).filter(is_gone).collect();
            gone.into_iter().for_each(|old| tree.remove(old));
            for child in children.into_iter().rev() {
                let added = tree.add(target, own.played(child));
                tree.promote(added);
                waiting.push((child, added));
            }
        }
        if library.start.rule() != start.rule() {
            referee(start, &mut tree);
        }
        let whole = self.game.around(tree, library.unknown_keys);
        Some(Game { edited, code_page: library.code_page, ..whole })
    }
}

fn copy_notes(from: &Tree, node: NodeId, to: &mut Tree, target: NodeId) {
    to.annotate(target, |notes| *notes = from.notes(node).cloned().unwrap_or_default());
}
