//! The tuned numbers, in the form that the search reads fastest.

use std::sync::OnceLock;

use super::{head::HiddenWeights, layout::*};
use crate::engine::{
    board::{Danger, Pattern, patterns},
    eval::{POLICY_ONE, Role},
};

/// Features are held with this many binary places, hidden weights with [`WEIGHT_BITS`].
pub const FEATURE_BITS: u32 = 9;
pub const WEIGHT_BITS: u32 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Features(pub [i16; FEATURES]);

pub struct RoleWeights {
    pub rows: Box<[Features; Pattern::INDEX_RANGE]>,
    pub feature_biases: Features,
    pub hidden_weights: HiddenWeights,
    pub hidden_biases: [i32; HIDDEN],
    pub output_weights: [i32; HIDDEN],
    pub output_bias: i32,
    /// By [`policy_lane`] less [`FEATURES`], then by pattern.
    policy: Vec<[i16; Pattern::INDEX_RANGE]>,
    pub distance_policy: [DistancePolicy; Danger::COUNT],
}

/// A stored number on the scale where `one` stands for 1.
fn rescale(stored: i32, one: i32) -> i32 {
    let scaled = i64::from(stored) * i64::from(one) + i64::from(STORED_ONE / 2);
    scaled.div_euclid(STORED_ONE.into()) as i32
}

impl RoleWeights {
    /// They are built when a game first needs them.
    pub fn of(role: Role) -> &'static Self {
        /// 16-bit little-endian numbers, one role after another.
        static STORED: &[u8; 2 * Role::COUNT * PARAMETERS] = include_bytes!("weights.bin");
        static ROLES: [OnceLock<RoleWeights>; Role::COUNT] = [const { OnceLock::new() }; _];
        ROLES[role as usize].get_or_init(|| {
            let stored = &STORED.as_chunks().0[role as usize * PARAMETERS..][..PARAMETERS];
            Self::new(&Vec::from_iter(stored.iter().map(|&pair| i16::from_le_bytes(pair).into())))
        })
    }

    fn new(stored: &[i32]) -> Self {
        let features = |stored: &[i32], one| {
            Features(std::array::from_fn(|lane| rescale(stored[lane], one) as i16))
        };
        let mut rows = vec![Features::default(); Pattern::INDEX_RANGE];
        let mut policy = vec![[0; Pattern::INDEX_RANGE]; ROW - FEATURES];
        for (index, pattern) in patterns().enumerate() {
            let mut row = [0; ROW];
            for group in groups(pattern) {
                let lanes = row[group.lanes()].iter_mut();
                lanes.zip(&stored[group.parameters()]).for_each(|(sum, part)| *sum += part);
            }
            rows[index] = features(&row, (1 << FEATURE_BITS) / GROUP_DIVISOR);
            for (lane, &sum) in policy.iter_mut().zip(&row[FEATURES..]) {
                lane[index] = rescale(sum, POLICY_ONE / GROUP_DIVISOR) as i16;
            }
        }
        let mut distance_policy = [DistancePolicy::default(); Danger::COUNT];
        let distances = distance_policy.iter_mut().flatten().flatten().flatten();
        for (weight, &stored) in distances.zip(&stored[DISTANCE_POLICY]) {
            *weight = rescale(stored, POLICY_ONE) as i16;
        }
        let product_one = 1 << (FEATURE_BITS + WEIGHT_BITS);
        let each = |first: usize, one| std::array::from_fn(|i| rescale(stored[first + i], one));
        Self {
            rows: rows.try_into().expect("one row for each pattern"),
            feature_biases: features(&stored[FEATURE_BIASES], 1 << FEATURE_BITS),
            hidden_weights: HiddenWeights::new(|unit, input| {
                rescale(stored[HIDDEN_WEIGHTS][unit * 2 * FEATURES + input], 1 << WEIGHT_BITS)
                    as i16
            }),
            hidden_biases: each(HIDDEN_BIASES.start, product_one),
            output_weights: each(OUTPUT_WEIGHTS.start, 1 << WEIGHT_BITS),
            output_bias: rescale(stored[OUTPUT_BIAS], product_one),
            policy,
            distance_policy,
        }
    }

    pub fn policy(&self, danger: Danger, is_mover: bool) -> &[i16; Pattern::INDEX_RANGE] {
        &self.policy[policy_lane(danger, is_mover) - FEATURES]
    }
}
