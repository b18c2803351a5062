//! Tunes the search by simultaneous perturbation: each pair of games sets all its numbers nudged
//! one way against all nudged the other, and moves them towards the winner.

use rand::Rng;

use crate::{
    record::{Record, results},
    selfplay::Contestant,
};

pub struct Spsa {
    base: Contestant,
    values: Vec<f64>,
    /// Zero for a number that is left as it is.
    steps: Vec<f64>,
}

impl Spsa {
    /// It tunes the numbers that have one of `only` in their names.
    pub fn new(mut base: Contestant, only: &[String]) -> Self {
        let start = |(name, step, value): (&str, i32, &mut i32)| {
            let is_tuned = only.iter().any(|part| name.contains(part));
            (f64::from(*value), f64::from(if is_tuned { step } else { 0 }))
        };
        let (values, steps) = base.build.tuning.knobs().into_iter().map(start).unzip();
        Self { base, values, steps }
    }

    /// Has `play` play one pair of games. Each net win moves every number by `rate` times its step.
    pub fn step<R: Rng, E>(
        &mut self,
        rate: f64,
        rng: &mut R,
        play: impl FnOnce([&Contestant; 2], &mut R) -> Result<[Record; 2], E>,
    ) -> Result<(), E> {
        let nudges: Vec<_> =
            self.steps.iter().map(|&step| if rng.random() { step } else { -step }).collect();
        let [plus, minus] = [1.0, -1.0].map(|way| {
            let mut nudged = self.base.clone();
            for (index, (.., value)) in nudged.build.tuning.knobs().into_iter().enumerate() {
                *value = (self.values[index] + way * nudges[index]).round() as i32;
            }
            nudged
        });
        let lead: f64 =
            results(&play([&plus, &minus], rng)?).map(|it| f64::from(it as i8)).iter().sum();
        for (value, nudge) in self.values.iter_mut().zip(nudges) {
            *value += rate * lead * nudge;
        }
        Ok(())
    }

    /// The numbers so far, as `name=value,…`.
    pub fn settings(&mut self) -> String {
        let knobs = self.base.build.tuning.knobs().into_iter().zip(&self.values);
        knobs.map(|((name, ..), value)| format!("{name}={value:.0}")).collect::<Vec<_>>().join(",")
    }
}
