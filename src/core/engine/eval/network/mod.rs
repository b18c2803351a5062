//! The network, which sees where the patterns lie and corrects the pattern evaluation's value and
//! policy. `tools/train/model.py` is the same in floating point.

mod cache;
mod codes;
mod view;
mod weights;

use cache::ScoreCache;
pub use codes::point_code;
use view::View;
pub use weights::Network;
use weights::{BITS, Layer};

use super::{
    Instructions, POLICY_ONE, Role,
    instructions::{Lanes, zip},
};
use crate::{
    engine::{
        board::{Cell, PatternBoard},
        score::{LOGIT, MAX_ESTIMATE, Score},
    },
    rules::Side,
};

/// The pattern evaluation counts as an input up to this score.
const HINT_LIMIT: Score = 6 * LOGIT;

pub struct NetworkEvaluator {
    network: Network,
    /// By the side to move.
    views: [Box<View>; 2],
    scores: ScoreCache,
    /// The last position that was looked at, by its key, and what the last layer made of it.
    latest: Option<(u64, Lanes)>,
}

impl NetworkEvaluator {
    /// For any position with this one's rule and size.
    pub fn new(network: Network, board: &PatternBoard) -> Self {
        let views = Side::BOTH.map(|side| View::new(&network, board.rule(), board.size(), side));
        Self { network, views, scores: ScoreCache::new(), latest: None }
    }

    /// The worth of the position to the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, board: &PatternBoard, hint: Score, with: Instructions) -> Score {
        let network = &self.network;
        let pooled = self.views[board.to_move() as usize].follow(network, board, with);
        let role = Role::of(board.rule(), board.to_move());
        let limited = (hint.clamp(-HINT_LIMIT, HINT_LIMIT) << BITS) / LOGIT;
        let biases = zip(&network.role_biases[role as usize], network.hint, |bias, weight| {
            bias.saturating_add(((limited * i32::from(weight)) >> BITS) as i16)
        });
        let first = zip(&layer(network.first, &pooled, &biases, with), &[0; _], i16::max);
        let second = layer(network.second, &first, network.second_biases, with);
        let summary = zip(&first, &second, |first, second| first.saturating_add(second.max(0)));
        let logit = (with.rectified_dot(&summary, network.value) >> BITS) + network.value_bias;
        let score = (logit * LOGIT + hint * network.value_share) >> BITS;
        let score = score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        self.latest = Some((board.key(), summary));
        self.scores.put(board.key(), score);
        score
    }

    #[inline]
    pub fn known_score(&self, board: &PatternBoard) -> Option<Score> {
        self.scores.get(board.key())
    }

    pub fn is_looking_at(&self, board: &PatternBoard) -> bool {
        self.latest.is_some_and(|(key, _)| key == board.key())
    }

    /// For the position that it is looking at.
    #[inline(always)]
    pub fn policy(&self, board: &PatternBoard, with: Instructions) -> Correction<'_> {
        let (network, (_, summary)) = (&self.network, self.latest.expect("an evaluation"));
        let biases = &network.danger_biases[board.danger() as usize];
        Correction {
            view: &self.views[board.to_move() as usize],
            wanted: layer(network.policy, &summary, biases, with),
            share: network.policy_share,
        }
    }
}

/// Turns a move's pattern policy into the network's.
pub struct Correction<'a> {
    view: &'a View,
    /// The weight of each feature of a point, in this position.
    wanted: Lanes,
    share: i32,
}

impl Correction<'_> {
    #[inline(always)]
    pub fn apply(&self, cell: Cell, pattern_policy: i32, with: Instructions) -> i32 {
        let own = with.rectified_dot(self.view.features(cell), &self.wanted);
        (own >> (2 * BITS - POLICY_ONE.ilog2())) + ((pattern_policy * self.share) >> BITS)
    }
}

#[inline(always)]
fn layer(weights: &Layer, inputs: &Lanes, biases: &Lanes, with: Instructions) -> Lanes {
    let sums = [with.products(inputs, &weights[0]), with.products(inputs, &weights[1])];
    with.narrow(sums, BITS, biases)
}
