//! All that acts and has no widgets.

pub mod engines;
pub mod json_store;
pub mod profiles;
pub mod storage;
pub mod thinker;
pub mod worker;
