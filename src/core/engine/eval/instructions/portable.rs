//! What the other kinds must equal.

use std::array;

use super::{Half, Instructions, Kind, LANES, Lanes, Sums, UNITS};

pub fn run<T>(work: impl FnOnce(Instructions) -> T) -> T {
    work(Instructions(Kind::Portable))
}

#[inline]
pub fn products(pairs: &[[i16; 2]], weights: &[Lanes]) -> Sums {
    let mut sums = [0_i32; UNITS];
    for (&[a, b], weights) in pairs.iter().zip(weights) {
        for (sum, &[x, y]) in sums.iter_mut().zip(weights.as_chunks().0) {
            *sum = sum.wrapping_add(product(a, x)).wrapping_add(product(b, y));
        }
    }
    sums
}

#[inline]
pub fn narrow(sums: Sums, shift: u32, biases: &Half) -> Half {
    array::from_fn(|lane| {
        let sum = sums[lane] >> shift;
        (sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16).saturating_add(biases[lane])
    })
}

#[inline]
pub fn dot(features: &Lanes, weights: &Lanes) -> i32 {
    (0..LANES).map(|lane| product(features[lane], weights[lane])).fold(0, i32::wrapping_add)
}

#[inline]
fn product(one: i16, other: i16) -> i32 {
    i32::from(one) * i32::from(other)
}
