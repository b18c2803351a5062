//! The network, which sees where the patterns lie. It gives the value and its doubts, and corrects the pattern
//! evaluation's policy. `tools/train/model.py` is the same in floating point.

mod cache;
mod view;
mod weights;

use cache::JudgementCache;
use view::View;
use weights::{BITS, WEIGHT_BITS};
pub use weights::{Network, STONE};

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
    network: Network,
    /// By the side to move.
    views: [Box<View>; 2],
    judgements: JudgementCache,
    /// The last position that was looked at, by its key, and what the last layer made of it.
    latest: Option<(u64, [Half; 2])>,
}

impl NetworkEvaluator {
    /// For any position with this one's rule and size.
    pub fn new(network: Network, board: &PatternBoard) -> Self {
        let views = Side::BOTH.map(|side| View::new(&network, board.rule(), board.size(), side));
        Self { network, views, judgements: JudgementCache::new(), latest: None }
    }

    #[inline(always)]
    pub fn judge(&mut self, board: &PatternBoard, with: Instructions) -> Judgement {
        let network = &self.network;
        let pooled = self.views[board.to_move() as usize].follow(network, board, with);
        let role = &network.role_biases[Role::of(board.rule(), board.to_move()) as usize];
        let danger = &network.danger_biases[board.danger() as usize];
        let (mut first, mut summary) = ([Half::default(); 2], [Half::default(); 2]);
        let mut logits = network.output_biases;
        for half in 0..2 {
            let biases = zip(&role[half], &danger[half], i16::saturating_add);
            first[half] =
                zip(&layer(&network.first[half], &pooled, &biases, with), &[0; _], i16::max);
        }
        for half in 0..2 {
            let second = layer(&network.second[half], &first, &network.second_biases[half], with);
            summary[half] = zip(&first[half], &second, |first, it| first.saturating_add(it.max(0)));
            for (logit, weights) in logits.iter_mut().zip(network.outputs) {
                *logit += with.rectified_dot(&summary[half], &weights[half]) >> WEIGHT_BITS;
            }
        }
        let [score, fall, rise] = logits.map(|logit| (logit * LOGIT) >> BITS);
        let judgement = Judgement::new(score, fall, rise);
        self.latest = Some((board.key(), summary));
        self.judgements.put(board.key(), judgement);
        judgement
    }

    #[inline]
    pub fn expect(&self, key: u64) {
        self.judgements.prefetch(key);
    }

    #[inline]
    pub fn recall(&self, board: &PatternBoard) -> Option<Judgement> {
        self.judgements.get(board.key())
    }

    pub fn is_looking_at(&self, board: &PatternBoard) -> bool {
        self.latest.is_some_and(|(key, _)| key == board.key())
    }

    /// For the position that it is looking at.
    #[inline(always)]
    pub fn policy(&self, board: &PatternBoard, with: Instructions) -> Correction<'_> {
        let (network, (_, summary)) = (&self.network, self.latest.expect("an evaluation"));
        let biases = &network.policy_biases[board.danger() as usize];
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
    wanted: Half,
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
fn layer(weights: &[Lanes], inputs: &[Half], biases: &Half, with: Instructions) -> Half {
    with.narrow(with.products(inputs.as_flattened(), weights), WEIGHT_BITS, biases)
}
