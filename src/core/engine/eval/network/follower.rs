//! Keeps up with the board. Each view is made from that of an earlier position in the same line, so
//! nothing is taken back, and a position that the search only passes through costs nothing.

use super::{update::Update, view::View, weights::Network};
use crate::engine::board::PatternBoard;

/// A search that goes back further than this at once has to start from the empty board.
const VIEWS: usize = 32;

pub struct Follower {
    /// Each with its key, by the number of its stones.
    views: Box<[(u64, View); VIEWS]>,
    empty: View,
    update: Box<Update>,
}

impl Follower {
    /// For any position with this one's rule and size.
    pub fn new(network: Network, board: &PatternBoard) -> Self {
        Self {
            views: Default::default(),
            empty: View::of_empty_board(board.size()),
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
            for stone in known.unwrap_or(0) + 1..now + 1 {
                self.update.add_stone(board, stone);
            }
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
}

#[cfg(test)]
mod tests {
    use super::{super::weights::UNIT_BITS, *};
    use crate::{engine::testing::crowded_game, rules::Rule, testing::position};

    /// Late in this game a feature is below -32.
    const LONG_GAME: &str = "\
        f15 g15 i12 j11 h10 i10 h9 h8 g10 h11 f11 e12 g12 g11 j12 h12 e10 d9 k11 f10 i13 h14 g9 \
        h13 h15 i11 e9 k9 j10 i8 i7 f9 l12 m13 f8 e7 g7 h6 g6 g8 k8 j5 j7 h7 i6 l9 m9 l10 h5 g4 \
        k7 j6 l6 m7 i4 j3 l4 l5 l8 k12 j8 i9 k4 j4 j2 k3 e5 i3 h3 c10 d11 e8 c11 d10 b11 e11 f6 \
        m8 f5 k10 n7 d5 n10 o11 n9 n8 f4 f7 d6 g3 c6 e6 c4 c3 m5 n4 l13 f14 g13 b8 c9 e14 g14 i5 \
        l2 f2 h4 h2 m3 k5 g1 m11";

    /// One that is too low wraps round, and looks like one that is nearly too high.
    #[test]
    fn no_feature_comes_near_the_ends_of_its_range_on_a_crowded_board() {
        let mut long_game = position(Rule::Renju, LONG_GAME);
        let earlier = std::iter::from_fn(|| long_game.undo().map(|_| long_game.clone()));
        let crowded = Rule::ALL.into_iter().flat_map(|rule| crowded_game(rule, 15, 0));
        for position in earlier.chain(crowded) {
            let board = PatternBoard::new(&position);
            let [_, peaks, ..] = Follower::new(Network::built_in(), &board).follow(&board).pooled();
            assert!(peaks.iter().all(|peak| peak >> UNIT_BITS < 14), "{peaks:?}");
        }
    }
}
