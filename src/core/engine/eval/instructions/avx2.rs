//! A row of lanes is two registers.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Instructions, Kind, Lanes, Sums};

type Halves = [__m256i; 2];

/// Packing interleaves the quarters of its two registers, and this order puts them back.
const UNMIX: i32 = 0b11_01_10_00;

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn run<T>(work: impl FnOnce(Instructions) -> T) -> T {
    work(Instructions(Kind::Avx2))
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn products(pairs: &[[i16; 2]], weights: &[Lanes]) -> Sums {
    let mut sums = [_mm256_setzero_si256(); 2];
    for (&pair, &weights) in pairs.iter().zip(weights) {
        let (pair, weights): (_, Halves) = (_mm256_set1_epi32(cast(pair)), cast(weights));
        for (sum, weights) in sums.iter_mut().zip(weights) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, weights));
        }
    }
    cast(sums)
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn narrow(sums: [Sums; 2], shift: u32, biases: &Lanes) -> Lanes {
    let (sums, biases): ([Halves; 2], Halves) = (cast(sums), cast(*biases));
    let shift = _mm_cvtsi32_si128(shift as i32);
    let half = |[low, high]: Halves, biases| {
        let packed =
            _mm256_packs_epi32(_mm256_sra_epi32(low, shift), _mm256_sra_epi32(high, shift));
        _mm256_adds_epi16(_mm256_permute4x64_epi64::<UNMIX>(packed), biases)
    };
    cast([half(sums[0], biases[0]), half(sums[1], biases[1])])
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn rectified_dot(features: &Lanes, weights: &Lanes) -> i32 {
    let (features, weights): (Halves, Halves) = (cast(*features), cast(*weights));
    let half =
        |it, weights| _mm256_madd_epi16(_mm256_max_epi16(it, _mm256_setzero_si256()), weights);
    let eight = _mm256_add_epi32(half(features[0], weights[0]), half(features[1], weights[1]));
    let four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn differences(one: &Lanes, other: &Lanes) -> u32 {
    let (one, other): (Halves, Halves) = (cast(*one), cast(*other));
    let (low, high) = (_mm256_cmpeq_epi16(one[0], other[0]), _mm256_cmpeq_epi16(one[1], other[1]));
    !_mm256_movemask_epi8(_mm256_permute4x64_epi64::<UNMIX>(_mm256_packs_epi16(low, high))) as u32
}
