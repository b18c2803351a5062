//! The processor's vector instructions. Every kind gives the same whole numbers.
//!
//! The compiler vectorises plain arithmetic on lanes. What it does not is written out for each kind.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

pub const LANES: usize = 32;
pub type Lanes = [i16; LANES];
/// How many units' sums one call of [`Instructions::products`] gives.
pub const UNITS: usize = LANES / 2;
pub type Sums = [i32; UNITS];
pub type Half = [i16; UNITS];

/// A kind that this processor has been found to have.
#[derive(Clone, Copy, Debug)]
pub struct Instructions(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Calls the function of this name for the kind.
macro_rules! by_kind {
    ($instructions:expr, $($call:tt)*) => {
        match $instructions.0 {
            Kind::Portable => portable::$($call)*,
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the processor has been found to have these instructions.
            Kind::Avx2 => unsafe { avx2::$($call)* },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the same.
            Kind::Avx512 => unsafe { avx512::$($call)* },
        }
    };
}

impl Instructions {
    /// The fastest comes last.
    pub fn available() -> impl Iterator<Item = Self> {
        let kinds = [
            Some(Kind::Portable),
            #[cfg(target_arch = "x86_64")]
            has_avx2().then_some(Kind::Avx2),
            #[cfg(target_arch = "x86_64")]
            (has_avx2() && is_x86_feature_detected!("avx512bw")).then_some(Kind::Avx512),
        ];
        kinds.into_iter().flatten().map(Self)
    }

    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(Kind::Portable))
    }

    /// Compiles `work` for each kind, as far as it is inlined, and runs this one.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        by_kind!(self, run(work))
    }

    /// Each unit's weighted sum of the inputs. A row of weights is for one pair of inputs and has
    /// each unit's two, so that one instruction multiplies the pair for many units.
    #[inline(always)]
    pub fn products(self, inputs: &[i16], weights: &[Lanes]) -> Sums {
        by_kind!(self, products(inputs.as_chunks().0, weights))
    }

    /// Shifts the sums to the right and adds the biases, saturating after each step.
    #[inline(always)]
    pub fn narrow(self, sums: Sums, shift: u32, biases: &Half) -> Half {
        by_kind!(self, narrow(sums, shift, biases))
    }

    /// The sum of the features, each times its weight.
    #[inline(always)]
    pub fn dot(self, features: &Lanes, weights: &Lanes) -> i32 {
        by_kind!(self, dot(features, weights))
    }
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

#[inline(always)]
pub fn zip<const N: usize>(
    one: &[i16; N],
    other: &[i16; N],
    join: impl Fn(i16, i16) -> i16,
) -> [i16; N] {
    let mut joined = [0; N];
    for lane in 0..N {
        joined[lane] = join(one[lane], other[lane]);
    }
    joined
}
