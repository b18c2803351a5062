//! Fits the parameters to games, by Adam with weight decay.

use rand::{Rng, SeedableRng, rngs::StdRng, seq::SliceRandom};
use serde::{Deserialize, Serialize};
use wuzi_core::engine::internals::{layout::*, patterns};

use crate::{
    model::{Grouping, Model, Models, learn_policy, learn_value},
    random::rng_for,
    record::Record,
    sample::{Sample, samples},
};

const BATCH: usize = 2048;
/// One game in this many is kept out of the fit, to test it.
const HELD_OUT: usize = 32;
/// A role's parameters are a part that all roles share plus its own. Its own decays faster, so it
/// holds only what that role's games insist on.
const SHARED_DECAY: f32 = 0.02;
const OWN_DECAY: f32 = 0.5;
/// Keeps the sum of the two parts within what can be stored, and the engine's sums from overflow.
const LIMIT: f32 = 7.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    /// The mean squared error of the winning chance.
    pub value: f32,
    /// The mean cross-entropy of the best move.
    pub policy: f32,
}

/// Numbers being fitted, with the running means of their gradients and of the squares of those.
#[derive(Clone, Serialize, Deserialize)]
struct Adam {
    values: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    fn new(values: Vec<f32>) -> Self {
        Self { values, means: vec![0.0; PARAMETERS], squares: vec![0.0; PARAMETERS] }
    }

    fn step(&mut self, gradients: &[f32], rate: f32, decay: f32) {
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, (mean, square)), gradient) in
            self.values.iter_mut().zip(moments).zip(gradients)
        {
            // The tiny terms keep idle moments out of the subnormal range, where floats are slow.
            *mean += 0.1 * (gradient - *mean) + 1e-20;
            *square += 0.01 * (gradient * gradient - *square) + 1e-20;
            *value -= rate * (*mean / (square.sqrt() + 1e-2) + decay * *value);
            *value = value.clamp(-LIMIT, LIMIT);
        }
    }
}

/// All that a fit has learnt, from which it can go on after a stop.
#[derive(Clone, Serialize, Deserialize)]
pub struct Checkpoint {
    pub epochs: u16,
    shared: Adam,
    own: [Adam; Role::COUNT],
}

pub struct Trainer {
    state: Checkpoint,
    pub models: Models,
    gradients: Models,
    grouping: Grouping,
    training: Vec<Sample>,
    held_out: Vec<Sample>,
    seed: u64,
}

impl Trainer {
    /// Starts from the weights of an earlier fit, or with none from scratch. `None` if they do not
    /// fit the layout.
    pub fn new(records: &[Record], weights: Option<&[u8]>, seed: u64) -> Option<Self> {
        let start = match weights {
            Some(bytes) => decode(bytes)?,
            None => first_guess(&mut StdRng::seed_from_u64(seed)).repeat(Role::COUNT),
        };
        let shared = start[..PARAMETERS].to_vec();
        let own = std::array::from_fn(|role| {
            Adam::new(start[role * PARAMETERS..].iter().zip(&shared).map(|(a, b)| a - b).collect())
        });
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        // Both games of a pair share an opening, so they stay together.
        for (index, record) in records.iter().enumerate() {
            let is_held_out = (index / 2) % HELD_OUT == 0;
            if is_held_out { &mut held_out } else { &mut training }.extend(samples(record));
        }
        let zeros = || std::array::from_fn(|_| Model::zero());
        let state = Checkpoint { epochs: 0, shared: Adam::new(shared), own };
        let (models, gradients, grouping) = (zeros(), zeros(), Grouping::new());
        let mut trainer = Self { state, models, gradients, grouping, training, held_out, seed };
        trainer.spell_out();
        Some(trainer)
    }

    pub fn checkpoint(&self) -> &Checkpoint {
        &self.state
    }

    pub fn resume(&mut self, checkpoint: Checkpoint) {
        self.state = checkpoint;
        self.spell_out();
    }

    pub fn positions(&self) -> usize {
        self.training.len()
    }

    /// One pass over the games, while the learning rate goes from the first to the second. Gives
    /// the loss on them and on the games that are held out.
    pub fn epoch(&mut self, [first_rate, last_rate]: [f32; 2]) -> [Loss; 2] {
        let training = std::mem::take(&mut self.training);
        let mut order: Vec<_> = training.iter().collect();
        order.shuffle(&mut rng_for(self.seed, self.state.epochs.into()));
        let batches = training.len().div_ceil(BATCH) as f32;
        let mut mean = Loss::default();
        for (index, batch) in order.chunks(BATCH).enumerate() {
            let loss = learn(&self.models, &mut self.gradients, batch);
            mean.value += loss.value / batches;
            mean.policy += loss.policy / batches;
            self.step(first_rate + (last_rate - first_rate) * index as f32 / batches);
        }
        self.training = training;
        self.state.epochs += 1;
        let held_out: Vec<_> = self.held_out.iter().collect();
        [mean, learn(&self.models, &mut self.gradients.clone(), &held_out)]
    }

    /// The contents of a weights file.
    pub fn weights(&self) -> Vec<u8> {
        let parameters = self.models.iter().flat_map(|model| &model.parameters);
        parameters.flat_map(|x| ((x * STORED_ONE as f32).round() as i16).to_le_bytes()).collect()
    }

    fn step(&mut self, rate: f32) {
        let mut total = vec![0.0; PARAMETERS];
        for (own, gradient) in self.state.own.iter_mut().zip(&mut self.gradients) {
            gradient.gather(&self.grouping);
            own.step(&gradient.parameters, rate / 2.0, OWN_DECAY);
            let parts = gradient.parameters.iter_mut().map(std::mem::take);
            total.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
        }
        self.state.shared.step(&total, rate, SHARED_DECAY);
        self.spell_out();
    }

    fn spell_out(&mut self) {
        for (model, own) in self.models.iter_mut().zip(&self.state.own) {
            let sums = self.state.shared.values.iter().zip(&own.values).map(|(a, b)| a + b);
            model.parameters.iter_mut().zip(sums).for_each(|(parameter, sum)| *parameter = sum);
            model.spell_out(&self.grouping);
        }
    }
}

fn learn(models: &Models, gradients: &mut Models, samples: &[&Sample]) -> Loss {
    let mut loss = Loss::default();
    let with_moves = samples.iter().filter(|sample| !sample.moves.is_empty()).count();
    for sample in samples {
        loss.value += learn_value(models, gradients, sample) / samples.len() as f32;
        loss.policy += learn_policy(models, gradients, sample) / with_moves.max(1) as f32;
    }
    loss
}

fn decode(bytes: &[u8]) -> Option<Vec<f32>> {
    let stored = bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)));
    (bytes.len() == 2 * Role::COUNT * PARAMETERS)
        .then(|| stored.map(|number| number / STORED_ONE as f32).collect())
}

/// Small random weights, and a policy that prefers stronger shapes, so that the first games are
/// worth playing.
fn first_guess(rng: &mut StdRng) -> Vec<f32> {
    let mut parameters = vec![0.0; PARAMETERS];
    for (range, spread) in [(GROUP_ROWS, 0.02), (HIDDEN_WEIGHTS, 0.2), (OUTPUT_WEIGHTS, 0.3)] {
        parameters[range].fill_with(|| rng.random_range(-spread..spread));
    }
    parameters[FEATURE_BIASES].fill(0.5);
    parameters[HIDDEN_BIASES].fill(0.3);
    for pattern in patterns() {
        // The sixth group is the pair of the two strongest shapes.
        let strongest = groups(pattern).nth(5).expect("a pattern has ten groups").parameters().end;
        let policy = (pattern[2] as u8 + pattern[3] as u8) as f32 / 4.0;
        parameters[strongest - (ROW - FEATURES)..strongest].fill(policy);
    }
    parameters
}
