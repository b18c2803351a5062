//! The trainer's losses, by the engine's own whole numbers.

use std::fmt;

use wuzi_core::engine::internals::{
    Evaluator, Network, POLICY_ONE,
    score::{self, LOGIT},
};

use crate::{
    record::Record,
    sample::{Sample, empty_board, for_each_sample, is_held_out},
};

/// As in `tools/train/fit.py`.
const MAX_LOGIT: f64 = 5.0;

/// One of each for each held-out sample that has it.
#[derive(Default)]
pub struct Losses {
    value: Vec<f64>,
    policy: Vec<f64>,
    doubts: Vec<f64>,
}

impl Losses {
    pub fn of(network: Option<Network>, records: &[Record]) -> Self {
        let mut losses = Self::default();
        for (_, record) in records.iter().enumerate().filter(|&(index, _)| is_held_out(index)) {
            let mut evaluator = Evaluator::new(network.map(Into::into), &empty_board(record));
            for_each_sample(record, |sample| losses.add(&sample, &mut evaluator));
        }
        losses
    }

    fn add(&mut self, sample: &Sample, evaluator: &mut Evaluator) {
        let judgement = evaluator.judge(sample.board);
        let said = score::logistic(judgement.score(), LOGIT);
        let part = |due: f64, said: f64| if due > 0.0 { due * (due / said).ln() } else { 0.0 };
        self.value.push(part(sample.win_chance, said) + part(1.0 - sample.win_chance, 1.0 - said));

        let logit = |chance: f64| (chance / (1.0 - chance)).ln().clamp(-MAX_LOGIT, MAX_LOGIT);
        let excess = logit(said) - logit(sample.win_chance);
        for (doubt, error) in [(judgement.fall(), excess), (judgement.rise(), -excess)] {
            self.doubts.push((f64::from(doubt) / f64::from(LOGIT) - error.max(0.0)).powi(2));
        }

        let (mut all, mut best) = (0.0, None);
        evaluator.rate(sample.board, sample.candidates, |cell, policy| {
            let odds = (f64::from(policy) / f64::from(POLICY_ONE)).exp();
            all += odds;
            best = best.or((Some(cell) == sample.best).then_some(odds));
        });
        self.policy.extend(best.map(|best| (all / best).ln()));
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mean = |losses: &[f64]| losses.iter().sum::<f64>() / losses.len() as f64;
        let [value, policy, doubts] = [&self.value, &self.policy, &self.doubts].map(|it| mean(it));
        write!(f, "value {value:.4}, policy {policy:.4}, doubts {doubts:.4}")
    }
}
