//! Tunes the engine from its own games: the evaluation by gradient descent, and the search by
//! matches. `docs/engine.md` gives the steps.

mod chances;
mod fit;
mod log;
mod model;
mod record;
mod sample;
mod selfplay;
mod spsa;

pub use chances::Chances;
pub use fit::{Checkpoint, Loss, Trainer};
pub use log::GameLog;
use rand::{SeedableRng, rngs::StdRng};
pub use record::{Record, results};
pub use selfplay::{Contestant, play_pair};
pub use spsa::Spsa;

/// Each step of a run has random numbers of its own, so the run can be taken up at any of them.
pub fn rng_for(seed: u64, step: usize) -> StdRng {
    StdRng::from_seed(bytemuck::cast([seed, step as u64, 0, 0].map(u64::to_le)))
}

#[cfg(test)]
mod tests;
