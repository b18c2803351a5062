//! A side under a rule. Both evaluations have some weights for each.

use crate::rules::{Rule, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Freestyle,
    RenjuBlack,
    RenjuWhite,
    Standard,
    Caro,
}

impl Role {
    pub const COUNT: usize = 5;

    pub fn of(rule: Rule, side: Side) -> Self {
        match (rule, side) {
            (Rule::Freestyle, _) => Self::Freestyle,
            (Rule::Renju, Side::Black) => Self::RenjuBlack,
            (Rule::Renju, Side::White) => Self::RenjuWhite,
            (Rule::Standard, _) => Self::Standard,
            (Rule::Caro, _) => Self::Caro,
        }
    }
}
