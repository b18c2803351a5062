//! The numbers that shape the search, for the full build and for the light one.

/// One ply of depth. Reductions and extensions come in fractions of it.
pub const PLY: i32 = 128;

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:literal, light $light:literal, step $step:literal;)*) => {
        /// Depths are in 128ths of a ply, margins in units of score and gaps in units of policy.
        #[derive(Clone, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            pub const FULL: Self = Self { $($name: $value,)* };
            /// These must not change, since the levels' strength rests on them.
            pub const LIGHT: Self = Self { $($name: $light,)* };

            /// Each number's name, a change that is large enough to matter, and the number.
            pub fn knobs(&mut self) -> Vec<(&'static str, i32, &mut i32)> {
                vec![$((stringify!($name), $step, &mut self.$name),)*]
            }
        }
    };
}

tuning! {
    /// Half the width of the first window around the last depth's score.
    aspiration = 27, light 45, step 22;
    /// The solver's nodes at the root, for each 256 of the search's.
    solver_share = 3, light 8, step 4;
    /// 1 if leaves look in the table, or else 0.
    leaf_table = 1, light 0, step 0;

    /// A node this far above beta for each ply of depth is not searched.
    futility_margin = 69, light 92, step 40;
    futility_base = 20, light 28, step 50;
    /// The margin is wider for a mover in danger, and narrower for one who stands better than at
    /// its last turn.
    futility_danger = 192, light 0, step 80;
    improving_margin = 25, light 0, step 40;
    /// Such a node's score is taken to be this many 128ths of the way from beta to its estimate.
    futility_trust = 96, light 128, step 40;
    /// A node this far below alpha for each ply of depth is left to the leaf solver.
    razor_margin = 240, light 150, step 75;
    razor_base = -36, light 20, step 90;
    razor_danger = 40, light 0, step 120;

    /// The moves to try: this many sixteenths, and more for each ply of depth.
    move_count_base = 48, light 48, step 18;
    move_count_slope = 41, light 24, step 14;
    /// Moves whose policy is further than this below the best are skipped.
    gap_base = 825, light 600, step 220;
    gap_slope = 206, light 175, step 100;
    /// That gap is wider for a mover in danger, and narrower for each 256 by which the node is
    /// below alpha.
    gap_danger = 47, light 0, step 220;
    gap_deficit = 184, light 0, step 160;

    /// The reduction for each unit of log₂(depth) × log₂(move number).
    reduction_slope = 43, light 24, step 20;
    reduction_base = -32, light -30, step 60;
    /// The reduction for each 256 by which a move's policy is below the best.
    gap_reduction = 71, light 86, step 40;
    /// The reduction for each 256 by which the node is below alpha.
    deficit_reduction = 28, light 0, step 50;
    cut_node_reduction = 98, light 45, step 60;
    pv_relief = 27, light 20, step 70;
    threat_relief = -18, light 25, step 60;
    /// For a deep node that the table has no move for.
    new_node_reduction = 120, light 0, step 80;

    /// The depth that a four and its block cost together, and the same if the four leads on.
    four_cost = 104, light 92, step 36;
    strong_four_cost = 39, light 92, step 36;
    /// The depth that an open three costs.
    three_cost = 45, light 128, step 30;
    /// The depth that an answer to an open three costs: a four, and any other.
    delay_cost = 64, light 92, step 36;
    defence_cost = 84, light 62, step 35;
    /// The depth that a quiet move costs when the opponent has a fork to make.
    fork_defence_cost = 153, light 128, step 35;
    /// How far beyond the horizon an open three is still answered.
    three_overtime = 125, light 0, step 70;
    /// From this depth on, a move that alone holds the score is searched deeper.
    singular_depth = 1200, light 880, step 300;
    singular_margin = 66, light 75, step 40;
    singular_extension = 85, light 128, step 40;

    /// For the last cut-off at this ply, and for the last good answer to the opponent's move.
    killer_bonus = 158, light 380, step 180;
    counter_bonus = 224, light 260, step 160;
    /// What the best possible history adds.
    history_bonus = 659, light 510, step 400;
    /// A four is cheap to search, since it has one answer.
    four_bonus = 168, light 0, step 140;
}
