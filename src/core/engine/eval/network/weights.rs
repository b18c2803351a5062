//! The network's numbers, read in place: only the pages that a game touches take memory.
//!
//! The file is rows of [`LANES`] 16-bit numbers, in the order of [`Network`]'s fields, after a row
//! that names its version. `tools/train/export.py` writes it.

use super::codes::CODES;
use crate::engine::{
    board::Danger,
    eval::{
        Role,
        instructions::{LANES, Lanes},
    },
};

/// A stored number has this many binary places.
pub const BITS: u32 = 10;
/// How many ways there are to fill the three points on each side of a point.
pub const LINES: usize = 1 << 12;

const HEADER: &[u8] = b"Wuzi network, version 1\0";
const _: () = assert!(cfg!(target_endian = "little"), "the weights are little-endian");

/// For each code, what a point adds to itself and what it tells its neighbours.
pub type PointTable = [[Lanes; 2]; CODES];
/// For each sixteen units, the weights of each pair of inputs.
pub type Layer = [[Lanes; LANES / 2]; 2];

#[derive(Clone, Copy)]
pub struct Network {
    /// For the mover and the other side, and then by whether that side can foul.
    pub(super) points: &'static [[PointTable; 2]; 2],
    /// For straight lines, and for diagonals.
    pub(super) lines: &'static [[Lanes; LINES]; 2],
    /// A message's weight at its own point, beside it, and at a corner.
    pub(super) kernel: &'static [Lanes; 3],
    pub(super) first: &'static Layer,
    pub(super) role_biases: &'static [Lanes; Role::COUNT],
    /// The first layer's weights of the pattern evaluation.
    pub(super) hint: &'static Lanes,
    pub(super) second: &'static Layer,
    pub(super) second_biases: &'static Lanes,
    pub(super) value: &'static Lanes,
    pub(super) policy: &'static Layer,
    pub(super) danger_biases: &'static [Lanes; Danger::COUNT],
    pub(super) value_bias: i32,
    /// How much of the pattern evaluation's value and policy is kept.
    pub(super) value_share: i32,
    pub(super) policy_share: i32,
}

impl Network {
    pub fn built_in() -> Self {
        /// A row that straddled two cache lines would be slower.
        #[repr(C, align(64))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static BYTES: &Aligned<[u8]> = &Aligned(*include_bytes!("weights.bin"));
        Self::from_bytes(&BYTES.0).expect("the built-in weights are of this version")
    }

    pub fn from_bytes(bytes: &'static [u8]) -> Option<Self> {
        let (header, mut rest) = bytes.split_at_checked(size_of::<Lanes>())?;
        let rest = &mut rest;
        let mut network = Self {
            points: take(rest)?,
            lines: take(rest)?,
            kernel: take(rest)?,
            first: take(rest)?,
            role_biases: take(rest)?,
            hint: take(rest)?,
            second: take(rest)?,
            second_biases: take(rest)?,
            value: take(rest)?,
            policy: take(rest)?,
            danger_biases: take(rest)?,
            value_bias: 0,
            value_share: 0,
            policy_share: 0,
        };
        [network.value_bias, network.value_share, network.policy_share, ..] =
            take::<Lanes>(rest)?.map(i32::from);
        (header.starts_with(HEADER) && rest.is_empty()).then_some(network)
    }
}

fn take<T: bytemuck::Pod>(rest: &mut &'static [u8]) -> Option<&'static T> {
    bytemuck::try_from_bytes(rest.split_off(..size_of::<T>())?).ok()
}
