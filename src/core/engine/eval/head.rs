//! Turns both colours' features into a score, through one small hidden layer.

use std::array;

use super::{
    layout::{CEILING, FEATURES, HIDDEN},
    weights::{FEATURE_BITS, Features, RoleWeights, WEIGHT_BITS},
};
use crate::engine::score::{LOGIT, MAX_ESTIMATE, Score};

const TOP: i32 = CEILING << FEATURE_BITS;

pub type Inputs = [i16; 2 * FEATURES];

/// For each pair of inputs, each unit's two weights: the order in which one instruction multiplies
/// a pair for eight units at once.
#[repr(align(64))]
pub struct HiddenWeights([[[i16; 2]; HIDDEN]; FEATURES]);

impl HiddenWeights {
    pub fn new(weight: impl Fn(usize, usize) -> i16) -> Self {
        let pair = |pair| array::from_fn(|unit| [0, 1].map(|half| weight(unit, 2 * pair + half)));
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

/// Each hidden unit's weighted sum of the inputs.
pub fn products(inputs: &Inputs, weights: &HiddenWeights) -> [i32; HIDDEN] {
    let mut sums = [0; HIDDEN];
    for (&[a, b], weights) in inputs.as_chunks().0.iter().zip(&weights.0) {
        for (sum, &[x, y]) in sums.iter_mut().zip(weights) {
            *sum += i32::from(a) * i32::from(x) + i32::from(b) * i32::from(y);
        }
    }
    sums
}

/// [`products`] by hand, since the compiler does not find the multiply-and-add instruction.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
pub fn products_avx2(inputs: &Inputs, weights: &HiddenWeights) -> [i32; HIDDEN] {
    use std::arch::x86_64::{__m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32};

    use bytemuck::{Zeroable, cast};

    let mut sums = [__m256i::zeroed(); HIDDEN / 8];
    let pairs: [i32; FEATURES] = cast(*inputs);
    for (pair, &weights) in pairs.into_iter().zip(&weights.0) {
        let weights: [__m256i; HIDDEN / 8] = cast(weights);
        for (sum, weights) in sums.iter_mut().zip(weights) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights));
        }
    }
    cast(sums)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
#[inline]
pub fn products_avx512(inputs: &Inputs, weights: &HiddenWeights) -> [i32; HIDDEN] {
    use std::arch::x86_64::{__m512i, _mm512_add_epi32, _mm512_madd_epi16, _mm512_set1_epi32};

    use bytemuck::{Zeroable, cast};

    let pairs: [i32; FEATURES] = cast(*inputs);
    cast(pairs.into_iter().zip(&weights.0).fold(__m512i::zeroed(), |sums, (pair, &weights)| {
        _mm512_add_epi32(sums, _mm512_madd_epi16(_mm512_set1_epi32(pair), cast(weights)))
    }))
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
