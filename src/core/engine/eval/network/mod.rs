//! The network, which sees where the patterns lie. It gives the value and its doubts, and corrects the pattern
//! evaluation's policy. `tools/train/model.py` is the same in floating point.

mod cache;
mod follower;
mod sender;
mod update;
mod view;
mod weights;

use bytemuck::cast;
pub use cache::CachedNetwork;
use follower::Follower;
use view::{EXTRA_BITS, View};
pub use weights::Network;
use weights::{Layer, UNIT_BITS, WEIGHT_BITS};

use super::{
    Instructions, Judgement, POLICY_ONE, Role,
    instructions::{Half, Lanes, zip},
};
use crate::{
    engine::{
        board::{Cell, PatternBoard},
        score::LOGIT,
    },
    rules::Side,
};

pub struct NetworkEvaluator {
    network: CachedNetwork,
    follower: Follower,
    /// The last position that was looked at, by its key, and what the last layer made of it.
    latest: Option<(u64, Lanes)>,
}

impl NetworkEvaluator {
    /// For any position with this one's rule and size.
    pub fn new(network: CachedNetwork, board: &PatternBoard) -> Self {
        Self { follower: Follower::new(network.weights, board), network, latest: None }
    }

    #[inline(always)]
    pub fn judge(&mut self, board: &PatternBoard, with: Instructions) -> Judgement {
        let (network, mover) = (&self.network.weights, board.to_move());
        let mut pooled = self.follower.follow(board).pooled();
        for part in &mut pooled {
            *part = swapped_for(mover, part);
        }
        let role = &network.role_biases[Role::of(board.rule(), mover) as usize];
        let biases =
            zip(role, &network.danger_biases[board.danger() as usize], i16::saturating_add);
        let first = layer(network.first, pooled.as_flattened(), &biases, with);
        let first = zip(&first, &[0; _], i16::max);
        let second = layer(network.second, &first, network.second_biases, with);
        let summary = zip(&first, &second, |first, it| first.saturating_add(it.max(0)));
        let mut logits = network.output_biases;
        for (logit, weights) in logits.iter_mut().zip(network.outputs) {
            *logit += with.dot(&summary, weights) >> WEIGHT_BITS;
        }
        let [score, fall, rise] = logits.map(|logit| (logit * LOGIT) >> UNIT_BITS);
        let judgement = Judgement::new(score, fall, rise);
        self.latest = Some((board.key(), summary));
        self.network.put(board.key(), judgement);
        judgement
    }

    #[inline]
    pub fn expect(&self, key: u64) {
        self.network.prefetch(key);
    }

    #[inline]
    pub fn recall(&self, board: &PatternBoard) -> Option<Judgement> {
        self.network.get(board.key())
    }

    pub fn is_looking_at(&self, board: &PatternBoard) -> bool {
        self.latest.is_some_and(|(key, _)| key == board.key())
    }

    /// For the position that it is looking at.
    #[inline(always)]
    pub fn policy(&self, board: &PatternBoard, with: Instructions) -> Correction<'_> {
        let (network, (_, summary)) = (&self.network.weights, self.latest.expect("an evaluation"));
        let biases = &network.policy_biases[board.danger() as usize];
        Correction {
            view: self.follower.view(board),
            wanted: swapped_for(board.to_move(), &layer(network.policy, &summary, biases, with)),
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
        let own = with.dot(&self.view.features(cell), &self.wanted);
        (own >> (2 * UNIT_BITS + EXTRA_BITS - POLICY_ONE.ilog2()))
            + ((pattern_policy * self.share) >> UNIT_BITS)
    }
}

/// A view has Black's half first, and the layers the mover's.
#[inline(always)]
fn swapped_for(mover: Side, lanes: &Lanes) -> Lanes {
    let halves: [Half; 2] = cast(*lanes);
    cast([halves[mover as usize], halves[mover.other() as usize]])
}

#[inline(always)]
fn layer<const PAIRS: usize>(
    weights: &Layer<PAIRS>,
    inputs: &[i16],
    biases: &Lanes,
    with: Instructions,
) -> Lanes {
    let mut units: [Half; 2] = cast(*biases);
    for (half, weights) in units.iter_mut().zip(weights) {
        *half = with.narrow(with.products(inputs, weights), WEIGHT_BITS, half);
    }
    cast(units)
}
