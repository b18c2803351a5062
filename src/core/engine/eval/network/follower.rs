//! Keeps up with the board. Each view is made from that of an earlier position in the same line, so
//! nothing is taken back, and a position that the search only passes through costs nothing.

use super::{
    changes::{Changes, Sender},
    update::Update,
    view::View,
    weights::Network,
};
use crate::engine::board::PatternBoard;

/// A search seldom goes back further than this at once.
const VIEWS: usize = 16;

pub struct Follower {
    /// Each with its key, by the number of its stones.
    views: Box<[(u64, View); VIEWS]>,
    empty: View,
    changes: Box<Changes>,
    update: Box<Update>,
}

impl Follower {
    /// For any position with this one's rule and size.
    pub fn new(network: Network, board: &PatternBoard) -> Self {
        Self {
            views: Default::default(),
            empty: View::of_empty_board(board.size()),
            changes: Changes::new(),
            update: Update::new(network, board.rule()),
        }
    }

    /// Of the position that it followed last.
    #[inline(always)]
    pub fn view(&self, board: &PatternBoard) -> &View {
        &self.views[board.stones() % VIEWS].1
    }

    #[inline(always)]
    pub fn follow(&mut self, board: &PatternBoard) -> &View {
        let now = board.stones();
        let has_view = |&stones: &usize| self.views[stones % VIEWS].0 == board.key_at(stones);
        let known = (0..now + 1).rev().take(VIEWS).find(has_view);
        if known != Some(now) {
            self.note_stones_after(board, known.unwrap_or(0));
            let (view, earlier) = match known {
                Some(known) => {
                    let both = self.views.get_disjoint_mut([now % VIEWS, known % VIEWS]);
                    let [view, earlier] = both.expect("it is fewer than `VIEWS` stones earlier");
                    (view, &earlier.1)
                }
                None => (&mut self.views[now % VIEWS], &self.empty),
            };
            view.0 = board.key_at(now);
            view.1.advance(earlier, &mut self.update);
        }
        self.view(board)
    }

    #[inline(always)]
    fn note_stones_after(&mut self, board: &PatternBoard, known: usize) {
        let Self { update, changes, .. } = self;
        let stones = known + 1..board.stones() + 1;
        changes.gather(board, stones.clone());
        for &cell in changes.free_cells() {
            update.expect(Sender::free_point(board, cell));
        }
        let mut earlier = board.bitboard().clone();
        for stone in stones.rev() {
            let (cell, side) = board.stone(stone);
            earlier.toggle(cell, side);
            update.add_to_lines(&earlier, cell, side);
            update.replace(cell, changes.before(board, cell), Sender::stone(side));
        }
        for &cell in changes.free_cells() {
            update.replace(cell, changes.before(board, cell), Sender::free_point(board, cell));
        }
    }
}
