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
}

impl Spsa {
    pub fn new(mut base: Contestant) -> Self {
        let values =
            base.build.tuning.knobs().into_iter().map(|(.., value)| f64::from(*value)).collect();
        Self { base, values }
    }

    /// Has `play` play one pair of games. Each net win moves every number by `rate` times its step.
    pub fn step<R: Rng, E>(
        &mut self,
        rate: f64,
        rng: &mut R,
        play: impl FnOnce([&Contestant; 2], &mut R) -> Result<[Record; 2], E>,
    ) -> Result<(), E> {
        let signs: Vec<_> =
            self.values.iter().map(|_| if rng.random() { 1.0 } else { -1.0 }).collect();
        let [plus, minus] = [1.0, -1.0].map(|way| {
            let mut nudged = self.base.clone();
            for (index, (_, step, value)) in nudged.build.tuning.knobs().into_iter().enumerate() {
                *value = (self.values[index] + way * signs[index] * f64::from(step)).round() as i32;
            }
            nudged
        });
        let lead: f64 =
            results(&play([&plus, &minus], rng)?).map(|it| f64::from(it as i8)).iter().sum();
        for (index, (_, step, _)) in self.base.build.tuning.knobs().into_iter().enumerate() {
            self.values[index] += rate * lead * signs[index] * f64::from(step);
        }
        Ok(())
    }

    /// The numbers so far, as `name=value,…`.
    pub fn settings(&mut self) -> String {
        let knobs = self.base.build.tuning.knobs().into_iter().zip(&self.values);
        knobs.map(|((name, ..), value)| format!("{name}={value:.0}")).collect::<Vec<_>>().join(",")
    }
}
