//! Adding one library to another.

use crate::{
    formats::check_move_count,
    game::{Game, NodeId, Notes, Tree},
    message,
    message::Message,
    rules::Position,
};

/// New moves come after the known ones, and new comments below the known. Returns why any of the
/// others was left out.
pub fn merge(game: &mut Game, others: impl IntoIterator<Item = Game>) -> Vec<Message> {
    let (start, mut proofs, mut refusals) = (game.start().clone(), Vec::new(), Vec::new());
    game.rework(|tree| {
        for other in others {
            match check_merge(&start, tree, &other) {
                Ok(()) => add_tree(tree, other.tree()),
                Err(cause) => refusals.push(cause),
            }
            proofs.extend(other.proofs.0);
        }
    });
    proofs.into_iter().for_each(|(key, proved)| _ = game.proofs.0.entry(key).or_insert(proved));
    refusals
}

pub fn check_merge(start: &Position, tree: &Tree, other: &Game) -> Result<(), Message> {
    if !start.has_stones_of(other.start()) {
        return Err(message!("The other file has another board size, or starts from other stones"));
    }
    check_move_count(tree.move_count() + other.tree().move_count())
}

fn add_tree(tree: &mut Tree, from: &Tree) {
    let mut waiting = vec![(NodeId::ROOT, NodeId::ROOT)];
    while let Some((node, target)) = waiting.pop() {
        if let Some(more) = from.notes(node) {
            tree.annotate(target, |notes| add_notes(notes, more));
        }
        waiting.extend(from.children(node).map(|it| (it, tree.add(target, from.played(it)))));
    }
}

fn add_notes(notes: &mut Notes, more: &Notes) {
    if !notes.comment.contains(&more.comment) {
        notes.add_comment(&more.comment);
    }
    for (&point, text) in &more.labels {
        notes.labels.entry(point).or_insert_with(|| text.clone());
    }
    // What describes the other record as a whole is not true of this one.
    let is_new = |(name, _): &&(String, String)| {
        notes.property(name).is_none() && !["RU", "RE"].contains(&&**name)
    };
    let new: Vec<_> = more.properties.iter().filter(is_new).cloned().collect();
    notes.properties.extend(new);
}
