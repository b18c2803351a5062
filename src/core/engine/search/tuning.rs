//! The numbers that shape the search.

/// One ply of depth. Reductions and extensions come in fractions of it.
pub const PLY: i32 = 128;

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:literal, step $step:literal;)*) => {
        /// Depths are in 128ths of a ply, margins in units of score and gaps in units of policy.
        #[derive(Clone, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        impl Tuning {
            /// Each number's name, a change that is large enough to matter, and the number.
            pub fn knobs(&mut self) -> Vec<(&'static str, i32, &mut i32)> {
                vec![$((stringify!($name), $step, &mut self.$name),)*]
            }
        }
    };
}

tuning! {
    /// Half the width of the first window around the last depth's score.
    aspiration = 45, step 20;
    /// The solver's nodes at the root, for each 256 of the search's.
    solver_share = 8, step 6;

    /// A node this far above beta for each ply of depth is not searched.
    futility_margin = 92, step 30;
    futility_base = 28, step 30;
    /// A node this far below alpha for each ply of depth is left to the leaf solver.
    razor_margin = 150, step 50;
    razor_base = 20, step 50;

    /// The moves to try: this many sixteenths, and more for each ply of depth.
    move_count_base = 48, step 16;
    move_count_slope = 24, step 8;
    /// Moves whose policy is further than this below the best are skipped.
    gap_base = 600, step 150;
    gap_slope = 175, step 40;

    /// The reduction for each unit of log₂(depth) × log₂(move number).
    reduction_slope = 24, step 10;
    reduction_base = -30, step 40;
    /// The reduction for each 256 by which a move's policy is below the best.
    gap_reduction = 86, step 20;
    cut_node_reduction = 45, step 50;
    pv_relief = 20, step 50;
    threat_relief = 25, step 40;

    /// The depth that a four and its block cost together.
    four_cost = 92, step 35;
    /// The depth that an answer to an open three costs.
    defence_cost = 62, step 30;
    /// From this depth on, a move that alone holds the score is searched deeper.
    singular_depth = 880, step 150;
    singular_margin = 75, step 25;
    singular_extension = 128, step 40;

    killer_bonus = 380, step 100;
    counter_bonus = 260, step 100;
    /// What the best possible history adds.
    history_bonus = 510, step 150;
}
