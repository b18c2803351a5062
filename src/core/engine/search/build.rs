//! The two builds of the engine.

use super::tuning::Tuning;
use crate::engine::eval::Network;

/// What an engine judges positions by, and the numbers of its search.
#[derive(Clone)]
pub struct Build {
    pub network: Option<Network>,
    pub tuning: Tuning,
}

impl Build {
    /// The pattern evaluation alone. It searches more nodes a second in less memory, and its moves
    /// never change, so the levels that use it keep their strength.
    pub const LIGHT: Self = Self { network: None, tuning: Tuning::LIGHT };

    /// The strongest there is.
    pub fn full() -> Self {
        Self { network: Some(Network::built_in()), tuning: Tuning::FULL }
    }

    /// Only the full build takes up new ways to search.
    pub(super) fn is_full(&self) -> bool {
        self.network.is_some()
    }
}
