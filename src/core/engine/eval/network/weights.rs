//! The network's numbers, read in place: only the pages that a game touches take memory.
//!
//! The file has a header that names its version, and then [`Network`]'s fields in their order.
//! `tools/train/export.py` writes it.

use crate::engine::{
    board::{Danger, Pattern},
    eval::{
        Role,
        instructions::{Half, LANES, Lanes, UNITS},
    },
};

/// The binary places of a feature or a unit, of a layer's weight, and of the kernel. A pattern's
/// row has those of a feature less the kernel's.
pub const BITS: u32 = 9;
pub const WEIGHT_BITS: u32 = 10;
pub const KERNEL_BITS: u32 = 4;
/// How many ways there are to fill the three points on each side of a point.
pub const LINES: usize = 1 << 12;
/// The row of a side's own stone. It follows those of all patterns.
pub const STONE: usize = 3876;

const HEADER: &[u8] = b"Wuzi network, version 3\0";
const HEADER_BYTES: usize = 64;
const _: () = assert!(cfg!(target_endian = "little"), "the weights are little-endian");

/// For each pattern, what a point keeps, what it sends, and two halves of tallies. Updates wait for
/// memory more than for arithmetic, so a row is one cache line.
pub type PointTable = [[[i8; UNITS]; 4]; Pattern::INDEX_RANGE];
/// For sixteen units, the weights of each pair of inputs.
pub type Layer<const PAIRS: usize> = [Lanes; PAIRS];

#[derive(Clone, Copy)]
pub struct Network {
    /// For the mover and the other side, and then by whether that side can foul.
    pub(super) points: &'static [[PointTable; 2]; 2],
    /// For straight lines, and for diagonals.
    pub(super) lines: &'static [[Half; LINES]; 2],
    pub(super) first: &'static [Layer<LANES>; 2],
    pub(super) second: &'static [Layer<UNITS>; 2],
    pub(super) policy: &'static Layer<UNITS>,
    /// For the score, and then the two doubts.
    pub(super) outputs: &'static [[Half; 2]; 3],
    pub(super) role_biases: &'static [[Half; 2]; Role::COUNT],
    pub(super) danger_biases: &'static [[Half; 2]; Danger::COUNT],
    pub(super) second_biases: &'static [Half; 2],
    pub(super) policy_biases: &'static [Half; Danger::COUNT],
    /// A message's weight at its own point, and then one and two steps away: straight, and diagonal.
    pub(super) kernel: &'static [Half; 5],
    pub(super) output_biases: [i32; 3],
    /// How much of the pattern evaluation's policy is kept.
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
        let (header, mut rest) = bytes.split_at_checked(HEADER_BYTES)?;
        let rest = &mut rest;
        let mut network = Self {
            points: take(rest)?,
            lines: take(rest)?,
            first: take(rest)?,
            second: take(rest)?,
            policy: take(rest)?,
            outputs: take(rest)?,
            role_biases: take(rest)?,
            danger_biases: take(rest)?,
            second_biases: take(rest)?,
            policy_biases: take(rest)?,
            kernel: take(rest)?,
            output_biases: [0; 3],
            policy_share: 0,
        };
        let [score, fall, rise, policy_share, ..] = take::<Half>(rest)?.map(i32::from);
        (network.output_biases, network.policy_share) = ([score, fall, rise], policy_share);
        (header.starts_with(HEADER) && rest.is_empty()).then_some(network)
    }
}

fn take<T: bytemuck::Pod>(rest: &mut &'static [u8]) -> Option<&'static T> {
    bytemuck::try_from_bytes(rest.split_off(..size_of::<T>())?).ok()
}
