//! A position's twins: the other nodes that have its stones, by another order or in another view.
//!
//! There is no index to build or to keep true. Only a line whose every stone is in the position can
//! lead to a twin, and even in the largest library those lines are few.

use crate::{
    game::{Game, Labels, NodeId},
    rules::{Move, Point, Position, Size, Symmetry},
};

/// What the twins of a position have and it lacks, turned to fit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Borrowed {
    /// The main one first.
    pub moves: Vec<Move>,
    pub comments: Vec<String>,
    pub labels: Labels,
}

/// `position` is that of the node.
pub fn borrowed(game: &Game, node: NodeId, position: &Position) -> Borrowed {
    let (tree, size, mut all) = (game.tree(), position.size(), Borrowed::default());
    for (twin, view) in twins(game, position).into_iter().filter(|&(twin, _)| twin != node) {
        for played in tree.children(twin).map(|it| view.apply_to_move(size, tree.played(it))) {
            if !all.moves.contains(&played) && tree.child(node, played).is_none() {
                all.moves.push(played);
            }
        }
        for (&point, text) in tree.labels(twin).into_iter().flatten() {
            all.labels.entry(view.apply(size, point)).or_insert_with(|| text.clone());
        }
        let comment = tree.comment(twin).map(|comment| turn_points(comment, size, view));
        let is_new = |it: &String| !all.comments.contains(it) && tree.comment(node) != Some(it);
        all.comments.extend(comment.filter(is_new));
    }
    all
}

/// Every move that the game has for a position, wherever in its tree, turned to fit.
pub fn moves_in(game: &Game, position: &Position) -> Vec<Move> {
    let (tree, mut moves) = (game.tree(), Vec::new());
    for (twin, view) in twins(game, position) {
        for played in
            tree.children(twin).map(|it| view.apply_to_move(position.size(), tree.played(it)))
        {
            moves.extend((!moves.contains(&played)).then_some(played));
        }
    }
    moves
}

/// In the library's order, each with a symmetry that leads from it to the position.
fn twins(game: &Game, position: &Position) -> Vec<(NodeId, Symmetry)> {
    let (tree, size, length) = (game.tree(), position.size(), position.moves().len());
    let passes = position.moves().iter().filter(|&&played| played == Move::Pass).count();
    // Of a set of views, one bit each, those in which the position has this stone.
    let fitting = |views: u8, point, side| {
        let has_it =
            |view: Symmetry| position.board().stone_at(view.apply(size, point)) == Some(side);
        let bits = (0..8).filter(|&bit| views >> bit & 1 == 1 && has_it(Symmetry::ALL[bit]));
        bits.fold(0, |views, bit| views | 1 << bit)
    };
    let set_up = game.start().board().stones();
    let views = set_up.fold(u8::MAX, |views, (point, side)| fitting(views, point, side));
    let (mut found, mut waiting) = (Vec::new(), vec![(NodeId::ROOT, 0, 0, views)]);
    while let Some((node, depth, passed, views)) = waiting.pop() {
        if depth == length {
            found.push((node, Symmetry::ALL[views.trailing_zeros() as usize]));
            continue;
        }
        let (side, before) = (position.mover(depth), waiting.len());
        waiting.extend(tree.children(node).filter_map(|child| {
            let (passed, views) = match tree.played(child) {
                Move::Place(point) => (passed, fitting(views, point, side)),
                Move::Pass => (passed + 1, views),
            };
            (views != 0 && passed <= passes).then_some((child, depth + 1, passed, views))
        }));
        waiting[before..].reverse();
    }
    found
}

/// Turns the points that a text names. `D4` and `I7` are taken for the names of renju openings.
fn turn_points(text: &str, size: Size, view: Symmetry) -> String {
    let turn = |word: &str| {
        let point = word.parse::<Point>().ok().filter(|&point| size.contains(point))?;
        let name = view.apply(size, point).to_string();
        match word.chars().next()? {
            'D' | 'I' if point.row() < 13 => None,
            'A'..='Z' => Some(name.to_uppercase()),
            _ => Some(name),
        }
    };
    let ends_word = |character: char| !character.is_ascii_alphanumeric();
    let pieces = text.split_inclusive(ends_word).map(|piece| {
        let word = piece.trim_end_matches(ends_word);
        turn(word).map_or(piece.to_owned(), |turned| turned + &piece[word.len()..])
    });
    pieces.collect()
}
