//! A row of lanes is one register.

use std::arch::x86_64::*;

use bytemuck::cast;

pub use super::avx2::narrow;
use super::{Instructions, Kind, Lanes, Sums};

#[target_feature(enable = "avx512bw,bmi1,popcnt")]
pub fn run<T>(work: impl FnOnce(Instructions) -> T) -> T {
    work(Instructions(Kind::Avx512))
}

#[target_feature(enable = "avx512bw")]
#[inline]
pub fn products(pairs: &[[i16; 2]], weights: &[Lanes]) -> Sums {
    cast(pairs.iter().zip(weights).fold(_mm512_setzero_si512(), |sums, (&pair, &weights)| {
        _mm512_add_epi32(sums, _mm512_madd_epi16(_mm512_set1_epi32(cast(pair)), cast(weights)))
    }))
}

#[target_feature(enable = "avx512bw")]
#[inline]
pub fn dot(features: &Lanes, weights: &Lanes) -> i32 {
    _mm512_reduce_add_epi32(_mm512_madd_epi16(cast(*features), cast(*weights)))
}
