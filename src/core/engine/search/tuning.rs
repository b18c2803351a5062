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
    aspiration = 45, light 45, step 25;
    /// The solver's nodes at the root, for each 256 of the search's.
    solver_share = 8, light 8, step 8;

    /// A node this far above beta for each ply of depth is not searched.
    futility_margin = 92, light 92, step 45;
    futility_base = 40, light 28, step 50;
    /// A node this far below alpha for each ply of depth is left to the leaf solver.
    razor_margin = 150, light 150, step 75;
    razor_base = 40, light 20, step 80;

    /// The moves to try: this many sixteenths, and more for each ply of depth.
    move_count_base = 48, light 48, step 20;
    move_count_slope = 24, light 24, step 12;
    /// Moves whose policy is further than this below the best are skipped.
    gap_base = 600, light 600, step 220;
    gap_slope = 175, light 175, step 80;

    /// The reduction for each unit of log₂(depth) × log₂(move number).
    reduction_slope = 24, light 24, step 16;
    reduction_base = -5, light -30, step 60;
    /// The reduction for each 256 by which a move's policy is below the best.
    gap_reduction = 86, light 86, step 35;
    cut_node_reduction = 60, light 45, step 60;
    pv_relief = 40, light 20, step 70;
    threat_relief = 20, light 25, step 60;

    /// The reduction for each 256 by which the node is below alpha.
    deficit_reduction = 50, light 0, step 50;
    /// A side that stands better than at its last turn reduces less, and cuts off sooner.
    improving_relief = 20, light 0, step 40;
    improving_margin = 30, light 0, step 40;
    /// For a deep node that the table has no move for, and for one where a move has raised alpha.
    new_node_reduction = 64, light 0, step 64;
    gain_reduction = 64, light 0, step 64;
    /// A reduced move that beats alpha by this much is searched again deeper than others.
    surprise_margin = 60, light 0, step 30;
    surprise_extension = 60, light 0, step 60;

    /// The depth that a four and its block cost together.
    four_cost = 92, light 92, step 40;
    /// The depth that an answer to an open three costs.
    defence_cost = 56, light 62, step 35;
    /// From this depth on, a move that alone holds the score is searched deeper.
    singular_depth = 880, light 880, step 300;
    singular_margin = 75, light 75, step 40;
    singular_extension = 100, light 128, step 40;

    killer_bonus = 280, light 380, step 200;
    counter_bonus = 200, light 260, step 160;
    /// What the best possible history adds.
    history_bonus = 400, light 510, step 300;
}
