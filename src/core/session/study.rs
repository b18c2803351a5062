//! Looking at other positions of the game, and editing its tree. None of it stops a clock or the
//! computer: the game goes on at its head.

use super::{Effect, Help, Play, history::History};
use crate::{
    game::{Details, Game, NodeId},
    library::{self, Borrowed},
    message,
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
    /// Another move in place of the last, this many further down the list.
    Sibling(isize),
    /// A node of the tree as it is now.
    To(NodeId),
}

#[derive(Default)]
pub struct Study {
    /// The shown position, unless that is the head.
    view: Option<(NodeId, Position)>,
    /// Whether the study panel is open.
    pub(super) is_pinned: bool,
    pub(super) history: History,
    /// For this node, at this revision of the game.
    borrowed: (Option<(NodeId, u64)>, Borrowed),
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
            Self::To(node) => Some(node).filter(|&node| tree.contains(node)),
            Self::ToMove(0) => Some(NodeId::ROOT),
            Self::ToMove(count) => tree.line_through(from).nth(count - 1),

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

    pub(super) fn borrowed(&self) -> &Borrowed {
        &self.borrowed.1
    }

    /// Whether nothing is left of it, so that playing can take over.
    pub(super) fn is_over(&self, game: &Game) -> bool {
        !game.is_study() && !self.is_pinned && self.view.is_none() && !self.history.can_restore()
    }

    /// The game may have changed, or caught up with the position that is looked at.
    pub(super) fn keep_in_step(&mut self, play: &mut Play) {
        self.view.take_if(|(node, _)| *node == play.game().head());
        self.history.keep_in_step(play);
        let (game, node) = (play.game(), self.node(play.game()));
        let now = Some((node, play.revision()));
        if self.borrowed.0 != now && !self.is_over(game) {
            self.borrowed = (now, library::borrowed(game, node, self.position(game)));
        }
        play.move_bookmark(node);
    }

    pub(super) fn show(&mut self, game: &Game, node: NodeId) {
        self.view = (node != game.head()).then(|| (node, game.position_at(node)));
    }

    pub(super) fn walk(&mut self, play: &mut Play, walk: Walk) {
        if let Some(node) = walk.destination(play.game(), self.node(play.game())) {
            self.show(play.game(), node);
            play.effects.push(Effect::Looked);
        } else if let Some(played) = self.borrowed_step(walk) {
            self.explore(play, &[played]);
        }
    }

    /// Where a line ends, it goes on as the same position does elsewhere.
    pub(super) fn borrowed_step(&self, walk: Walk) -> Option<Move> {
        self.borrowed().moves.first().copied().filter(|_| walk == Walk::Forward)
    }

    /// Adds a line, unless it is there, and shows its first move.
    pub(super) fn explore(&mut self, play: &mut Play, line: &[Move]) {
        let (from, tree) = (self.node(play.game()), play.game().tree());
        let first = |game: &Game| game.tree().child(from, *line.first()?);
        if line.iter().try_fold(from, |node, &played| tree.child(node, played)).is_none() {
            play.note_help(Help::Variation);
            self.edit(play, |game| {
                game.add_line(from, line);
                first(game).unwrap_or(from)
            });
        }
        if let Some(node) = first(play.game()) {
            self.show(play.game(), node);
            play.effects.extend([Effect::Explored, Effect::Looked]);
        }
    }

    pub(super) fn comment(&mut self, play: &mut Play, node: NodeId, text: String) {
        let shown = self.node(play.game());
        if play.game().tree().contains(node) {
            self.edit(play, |game| {
                game.annotate(node, |notes| notes.comment = text);
                shown
            });
            self.history.join_typing(node);
        }
    }

    /// Writes on a point, or wipes off what is there. With no text it is the first unused letter.
    pub(super) fn label(&mut self, play: &mut Play, point: Point, text: Option<String>) {
        let shown = self.node(play.game());
        self.edit(play, |game| {
            game.annotate(shown, |notes| {
                let old = notes.labels.remove(&point);
                let mut letters = ('A'..='Z').chain('a'..='z').map(String::from);
                let unused = letters.find(|letter| notes.labels.values().all(|it| it != letter));
                let new = text.or(unused.filter(|_| old.is_none()));
                notes
                    .labels
                    .extend(new.filter(|it| old.as_ref() != Some(it)).map(|it| (point, it)));
            });
            shown
        });
        play.effects.push(Effect::Looked);
    }

    pub(super) fn promote(&mut self, play: &mut Play) {
        let shown = self.node(play.game());
        self.edit(play, |game| {
            game.promote(shown);
            shown
        });
        self.history.offer_to_restore();
    }

    pub(super) fn delete(&mut self, play: &mut Play) {
        let shown = self.node(play.game());
        let parent = play.game().tree().parent(shown).unwrap_or(NodeId::ROOT);
        self.edit(play, |game| {
            game.delete(shown);
            parent
        });
        self.history.offer_to_restore();
    }

    pub(super) fn describe(&mut self, play: &mut Play, details: Details) {
        if details == play.game().details() {
            return play.confirm_rule();
        }
        let (line, count) =
            (self.position(play.game()).moves().to_vec(), play.game().tree().move_count());
        let mut refusal = None;
        self.edit(play, |game| {
            refusal = game.set_details(details).err();
            game.tree().furthest_along(&line)
        });
        play.effects.extend(refusal.map(Effect::Refused));
        if let cut @ 1.. = count - play.game().tree().move_count() {
            let news = message!(
                "Moves removed, since the game ends before them under this rule: {count}",
                count = cut
            );
            play.effects.push(Effect::Told(news));
            self.history.offer_to_restore();
        }
    }

    pub(super) fn merge(&mut self, play: &mut Play, other: Game) {
        let shown = self.node(play.game());
        if let Err(cause) = library::check_merge(play.game().start(), play.game().tree(), &other) {
            return play.effects.push(Effect::Refused(cause));
        }
        let before = play.game().tree().move_count();
        self.edit(play, |game| {
            library::merge(game, [other]);
            shown
        });
        let count = play.game().tree().move_count() - before;
        play.effects.push(Effect::Told(message!("Moves added: {count}", count = count)));
    }

    pub(super) fn undo(&mut self, play: &mut Play) {
        self.history.undo(play).inspect(|&node| self.show(play.game(), node));
        play.effects.push(Effect::TookBack);
    }

    pub(super) fn redo(&mut self, play: &mut Play) {
        self.history.redo(play).inspect(|&node| self.show(play.game(), node));
    }

    /// `change` returns the node to show.
    fn edit(&mut self, play: &mut Play, change: impl FnOnce(&mut Game) -> NodeId) {
        let shown = self.history.edit(play, self.node(play.game()), change);
        self.show(play.game(), shown);
    }
}
