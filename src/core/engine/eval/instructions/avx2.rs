//! A row of lanes is two registers.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Half, Instructions, Kind, Lanes, Sums};

type Registers = [__m256i; 2];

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
        let (pair, weights): (_, Registers) = (_mm256_set1_epi32(cast(pair)), cast(weights));
        for (sum, weights) in sums.iter_mut().zip(weights) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, weights));
        }
    }
    cast(sums)
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn narrow(sums: Sums, shift: u32, biases: &Half) -> Half {
    let ([low, high], shift): (Registers, _) = (cast(sums), _mm_cvtsi32_si128(shift as i32));
    let packed = _mm256_packs_epi32(_mm256_sra_epi32(low, shift), _mm256_sra_epi32(high, shift));
    cast(_mm256_adds_epi16(_mm256_permute4x64_epi64::<UNMIX>(packed), cast(*biases)))
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn dot(features: &Lanes, weights: &Lanes) -> i32 {
    let (features, weights): (Registers, Registers) = (cast(*features), cast(*weights));
    let half = |it: usize| _mm256_madd_epi16(features[it], weights[it]);
    let eight = _mm256_add_epi32(half(0), half(1));
    let four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}
