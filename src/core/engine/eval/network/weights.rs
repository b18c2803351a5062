//! The network's numbers, read in place: only the pages that a game touches take memory.
//!
//! The file has a header that names its version, and then [`Network`]'s fields in their order.
//! `tools/train/export.py` writes it.

use crate::engine::{
    board::{Danger, Pattern, Shape},
    eval::{
        Role,
        instructions::{LANES, Lanes, UNITS},
    },
};

/// The binary places of a unit, of a layer's weight, of a pattern's row and of a gate. A feature
/// has those of a row and a gate together.
pub const UNIT_BITS: u32 = 9;
pub const WEIGHT_BITS: u32 = 10;
pub const ROW_BITS: u32 = 5;
pub const GATE_BITS: u32 = 5;
/// How many steps a message goes along each line.
pub const RANGE: usize = 4;
/// How many ways there are to fill the three points on each side of a point.
pub const LINES: usize = 1 << 12;
/// The row of a side's own stone. It follows those of all patterns.
pub const STONE: usize = 3876;
/// One for each pair of shapes, and for each side's stones.
const GATES: usize = Shape::COUNT * Shape::COUNT + 2;

const HEADER: &[u8] = b"Wuzi network, version 4\0";
/// A pattern's row is two cache lines, which a processor fetches together if they are aligned so.
const HEADER_BYTES: usize = 128;
const _: () = assert!(cfg!(target_endian = "little"), "the weights are little-endian");

/// For each pattern, what a point keeps, what it sends, and two parts of tallies.
pub type PointTable = [[[i8; LANES]; 4]; Pattern::INDEX_RANGE];
/// For each half of the units, the weights of each pair of inputs.
pub type Layer<const PAIRS: usize> = [[Lanes; PAIRS]; 2];

#[derive(Clone, Copy)]
pub struct Network {
    /// By whether the side can foul.
    pub(super) points: &'static [PointTable; 2],
    /// For straight lines, and for diagonals.
    pub(super) lines: &'static [[Lanes; LINES]; 2],
    /// A message's weights at each distance along a line, and at its own point.
    pub(super) gates: &'static [[Lanes; RANGE]; GATES],
    pub(super) echo: &'static Lanes,
    pub(super) first: &'static Layer<{ 4 * UNITS }>,
    pub(super) second: &'static Layer<UNITS>,
    pub(super) policy: &'static Layer<UNITS>,
    /// For the score, and then the two doubts.
    pub(super) outputs: &'static [Lanes; 3],
    pub(super) role_biases: &'static [Lanes; Role::COUNT],
    pub(super) danger_biases: &'static [Lanes; Danger::COUNT],
    pub(super) second_biases: &'static Lanes,
    pub(super) policy_biases: &'static [Lanes; Danger::COUNT],
    pub(super) output_biases: [i32; 3],
    /// How much of the pattern evaluation's policy is kept.
    pub(super) policy_share: i32,
}

impl Network {
    pub fn built_in() -> Self {
        #[repr(C, align(128))]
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
            gates: take(rest)?,
            echo: take(rest)?,
            first: take(rest)?,
            second: take(rest)?,
            policy: take(rest)?,
            outputs: take(rest)?,
            role_biases: take(rest)?,
            danger_biases: take(rest)?,
            second_biases: take(rest)?,
            policy_biases: take(rest)?,
            output_biases: [0; 3],
            policy_share: 0,
        };
        let [score, fall, rise, policy_share, ..] = take::<Lanes>(rest)?.map(i32::from);
        (network.output_biases, network.policy_share) = ([score, fall, rise], policy_share);
        (header.starts_with(HEADER) && rest.is_empty()).then_some(network)
    }
}

fn take<T: bytemuck::Pod>(rest: &mut &'static [u8]) -> Option<&'static T> {
    bytemuck::try_from_bytes(rest.split_off(..size_of::<T>())?).ok()
}
