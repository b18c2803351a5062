//! Two passes in a row bring back the position before them. A record may hold any number, but only
//! a boardful of stones, so with such pairs left out a review's searches are bounded by the board.

use crate::rules::{Move, Position};

const TWO_PASSES: [Move; 2] = [Move::Pass; 2];

/// A game without the pairs of passes that only repeat the pair before them.
pub struct Abridged {
    pub moves: Vec<Move>,
    /// For each move of the whole game, the index in `moves` of the one that stands for it.
    stand_ins: Vec<usize>,
    /// How many moves come before the first that is left out.
    pub unabridged: usize,
}

impl Abridged {
    /// The first `opening_stones` moves are judged in another way, so they stand for no later ones.
    pub fn new(game: &[Move], opening_stones: usize) -> Self {
        let (mut moves, mut stand_ins, mut first_cut) = (Vec::new(), Vec::new(), None);
        while let Some(&played) = game.get(stand_ins.len()) {
            let (before, rest) = game.split_at(stand_ins.len());
            let in_free_play = before.get(opening_stones..).unwrap_or_default();
            if in_free_play.ends_with(&TWO_PASSES) && rest.starts_with(&TWO_PASSES) {
                first_cut.get_or_insert(before.len());
                stand_ins.extend_from_within(before.len() - TWO_PASSES.len()..);
            } else {
                stand_ins.push(moves.len());
                moves.push(played);
            }
        }
        Self { moves, stand_ins, unabridged: first_cut.unwrap_or(game.len()) }
    }

    /// From one item for each of `moves` to one for each move of the whole game.
    pub fn expand<T: Clone>(&self, items: &[T]) -> Vec<T> {
        self.stand_ins.iter().map(|&index| items[index].clone()).collect()
    }
}

/// The position before each move that led to `end`, and then the one after the last. Their lists
/// of moves lack every pair of passes, which keeps them cheap to copy.
pub fn positions(end: &Position) -> impl Iterator<Item = Position> {
    positions_along(end, end.moves())
}

/// The same for other `moves` from the start of that game.
pub(super) fn positions_along(game: &Position, moves: &[Move]) -> impl Iterator<Item = Position> {
    let mut start = game.clone();
    while start.undo().is_some() {}
    let mut moves = moves.iter();
    std::iter::successors(Some(start), move |position| {
        let (&played, mut next) = (moves.next()?, position.clone());
        if played == Move::Pass && position.moves().last() == Some(&Move::Pass) {
            next.undo();
        } else {
            next.play(played).expect("the game's own move");
        }
        Some(next)
    })
}
