//! Tunes the engine from its own games: the evaluation by gradient descent, and the search by
//! matches. `docs/engine.md` gives the steps.

mod chances;
mod fit;
mod model;
mod record;
mod sample;
mod selfplay;
mod spsa;

pub use chances::Chances;
pub use fit::{Loss, Trainer};
pub use record::Record;
pub use selfplay::{Contestant, play_pair};
pub use spsa::Spsa;

#[cfg(test)]
mod tests;
