//! Random numbers for runs that can be stopped and taken up again.

use rand::{SeedableRng, rngs::StdRng};

/// Each step of a run has random numbers of its own, so the run can be taken up at any of them.
pub fn rng_for(seed: u64, step: usize) -> StdRng {
    StdRng::from_seed(bytemuck::cast([seed, step as u64, 0, 0].map(u64::to_le)))
}
