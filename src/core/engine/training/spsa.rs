//! Tunes the search by simultaneous perturbation: each pair of games sets all its numbers nudged
//! one way against all nudged the other, and moves them towards the winner.

use rand::Rng;

use super::{Contestant, Record, play_pair};
use crate::rules::Rule;

pub struct Spsa {
    base: Contestant,
    values: Vec<f64>,
}

impl Spsa {
    pub fn new(mut base: Contestant) -> Self {
        let values = base.tuning.knobs().into_iter().map(|(.., value)| f64::from(*value)).collect();
        Self { base, values }
    }

    /// Plays one pair of games. Each net win moves every number by `rate` times its step.
    pub fn step(&mut self, rule: Rule, rate: f64, rng: &mut impl Rng) -> [Record; 2] {
        let signs: Vec<_> =
            self.values.iter().map(|_| if rng.random() { 1.0 } else { -1.0 }).collect();
        let [plus, minus] = [1.0, -1.0].map(|way| {
            let mut nudged = self.base.clone();
            for (index, (_, step, value)) in nudged.tuning.knobs().into_iter().enumerate() {
                *value = (self.values[index] + way * signs[index] * f64::from(step)).round() as i32;
            }
            nudged
        });
        let games = play_pair([&plus, &minus], rule, 0.0, rng);
        let lead = f64::from(games[0].1 + games[1].1);
        for (index, (_, step, _)) in self.base.tuning.knobs().into_iter().enumerate() {
            self.values[index] += rate * lead * signs[index] * f64::from(step);
        }
        games.map(|(record, _)| record)
    }

    /// The numbers so far, as `name=value,…`.
    pub fn settings(&mut self) -> String {
        let knobs = self.base.tuning.knobs().into_iter().zip(&self.values);
        knobs.map(|((name, ..), value)| format!("{name}={value:.0}")).collect::<Vec<_>>().join(",")
    }
}
