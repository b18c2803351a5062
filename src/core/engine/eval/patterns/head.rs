//! Turns both colours' features into a score, through one small hidden layer.

use std::array;

use super::{
    layout::{CEILING, FEATURES, HIDDEN},
    weights::{FEATURE_BITS, Features, RoleWeights, WEIGHT_BITS},
};
use crate::engine::{
    eval::instructions::Lanes,
    score::{LOGIT, MAX_ESTIMATE, Score},
};

const TOP: i32 = CEILING << FEATURE_BITS;

type Inputs = [i16; 2 * FEATURES];

#[repr(align(64))]
pub struct HiddenWeights(pub [Lanes; FEATURES]);

impl HiddenWeights {
    pub fn new(weight: impl Fn(usize, usize) -> i16) -> Self {
        let pair = |pair| array::from_fn(|lane| weight(lane / 2, 2 * pair + lane % 2));
        Self(array::from_fn(pair))
    }
}

#[inline(always)]
pub fn inputs(mover: &Features, other: &Features) -> Inputs {
    let mut inputs = [0; 2 * FEATURES];
    for lane in 0..FEATURES {
        inputs[lane] = mover.0[lane].clamp(0, TOP as i16);
        inputs[FEATURES + lane] = other.0[lane].clamp(0, TOP as i16);
    }
    inputs
}

#[inline(always)]
pub fn output(products: [i32; HIDDEN], weights: &RoleWeights) -> Score {
    let mut output = weights.output_bias;
    for (unit, product) in products.into_iter().enumerate() {
        let hidden = ((product + weights.hidden_biases[unit]) >> WEIGHT_BITS).clamp(0, TOP);
        output += hidden * weights.output_weights[unit];
    }
    (((output >> WEIGHT_BITS) * LOGIT) >> FEATURE_BITS).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}
