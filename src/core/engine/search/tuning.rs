//! The numbers that shape the search, for the full build and for the light one.

/// One ply of depth. Reductions and extensions come in fractions of it.
pub const PLY: i32 = 128;

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:literal, light $light:literal, step $step:literal;)*) => {
        /// Depths are in 128ths of a ply, margins in units of score and gaps in units of policy.
        /// A name with `fall`, `rise` or `doubt` is the weight of one of the doubts, or of both.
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
    aspiration = 46, light 45, step 22;
    /// After a score below the window, its top comes down by this many 128ths of its width.
    aspiration_drop = 64, light 0, step 30;
    /// The solver's nodes at the root, for each 256 of the search's.
    solver_share = 3, light 8, step 4;
    /// The table answers a node that asks for this much more depth than its entry had.
    depth_slack = 66, light 0, step 30;

    /// What the move is worth to the mover, beyond what the evaluation says.
    tempo = 26, light 0, step 25;
    tempo_fall = 55, light 0, step 40;
    /// A leaf's estimate has this many 128ths of its parent's.
    parent_share = 20, light 0, step 20;
    parent_doubt = -16, light 0, step 20;
    /// The 128ths of an error that are learned from a node, and more for each ply of its depth.
    learning_base = 72, light 0, step 30;
    learning_slope = 32, light 0, step 30;
    /// The 1024ths that count of what was learned under each trait of a position: the last move,
    /// the mover's last, both, the mover's last two, the enemy's stones and the points for fours.
    last_move_share = 39, light 0, step 20;
    own_move_share = 42, light 0, step 20;
    exchange_share = 34, light 0, step 30;
    own_moves_share = 25, light 0, step 30;
    enemy_stones_share = 18, light 0, step 30;
    fours_share = 32, light 0, step 35;
    /// A correction counts for more in a doubtful position.
    correction_doubt = 48, light 0, step 50;

    /// A node this far above beta for each ply of depth is not searched.
    futility_margin = 74, light 92, step 40;
    futility_base = 14, light 28, step 50;
    /// The margin is wider for a mover in danger.
    futility_danger = 174, light 0, step 80;
    futility_fall = 415, light 0, step 150;
    /// A node this far below alpha for each ply of depth is left to the leaf solver.
    razor_margin = 228, light 150, step 75;
    razor_base = 25, light 20, step 90;
    razor_margin_rise = 185, light 0, step 100;
    razor_base_rise = 420, light 0, step 200;

    /// The moves to try: this many sixteenths, and more for each ply of depth.
    move_count_base = 71, light 48, step 18;
    move_count_slope = 26, light 24, step 14;
    /// Fewer for each 256 by which the node is below alpha.
    move_count_deficit = 21, light 0, step 16;
    move_count_rise = 26, light 0, step 40;
    /// Fewer where an early move is expected to cut off.
    move_count_cut_node = 24, light 0, step 20;
    /// A mistake at the root cannot be put right later, so it skips moves as a deeper node would.
    root_breadth = 560, light 512, step 200;
    /// Moves whose policy is further than this below the best are skipped.
    gap_base = 948, light 600, step 220;
    gap_slope = 283, light 175, step 100;
    /// That gap is wider for a mover in danger, and narrower for each 256 by which the node is
    /// below alpha, and where a cut-off is expected.
    gap_danger = 250, light 0, step 220;
    gap_deficit = 92, light 0, step 160;
    gap_cut_node = 240, light 0, step 200;

    /// The reduction for each unit of log₂(depth) × log₂(move number).
    reduction_slope = 26, light 24, step 20;
    reduction_base = 30, light -30, step 60;
    /// The reduction for each 256 by which a move's policy is below the best.
    gap_reduction = 94, light 86, step 40;
    cut_node_reduction = 147, light 45, step 60;
    pv_relief = 65, light 20, step 70;
    rise_relief = 40, light 0, step 70;
    threat_reduction = 44, light -25, step 60;
    /// For a node that has been a principal one, and is not now.
    former_pv_relief = 110, light 0, step 70;
    /// For a deep node that the table has no move for.
    new_node_reduction = 99, light 0, step 80;
    /// For a node with less doubt than usual.
    calm_reduction = 120, light 0, step 80;

    /// The depth that a move with no threat costs.
    quiet_cost = 148, light 128, step 24;
    /// The depth that a four and its block cost together, and the same if the four leads on.
    four_cost = 108, light 92, step 36;
    strong_four_cost = 12, light 92, step 36;
    /// The depth that an open three costs.
    three_cost = 60, light 128, step 30;
    /// The depth that an answer to an open three costs: a four, and any other.
    delay_cost = 73, light 92, step 36;
    defence_cost = 97, light 62, step 35;
    /// The depth that a quiet move costs when the opponent has a fork to make.
    fork_defence_cost = 156, light 128, step 35;
    /// How far beyond the horizon an open three is still answered.
    three_overtime = 143, light 0, step 70;
    fall_overtime = 165, light 0, step 100;
    /// For the table's move, if it reached its window last time.
    remembered_extension = 28, light 0, step 20;
    /// From this depth on, a move that alone holds the score is searched deeper.
    singular_depth = 1150, light 880, step 300;
    singular_margin = 79, light 75, step 40;
    singular_extension = 77, light 128, step 40;

    /// For the last cut-off at this ply, and for the last good answer to the opponent's move.
    killer_bonus = 282, light 380, step 180;
    counter_bonus = 278, light 260, step 160;
    /// For the opponent's last cut-off at the next ply.
    enemy_killer_bonus = 180, light 0, step 180;
    /// For the point that refuted the move before.
    refutation_bonus = 230, light 0, step 200;
    /// What the best possible history adds.
    history_bonus = 777, light 510, step 400;
    /// A four is cheap to search, since it has one answer.
    four_bonus = 240, light 0, step 140;
}
