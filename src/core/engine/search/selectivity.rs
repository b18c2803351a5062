//! What the search skips, reduces and extends.

use super::{
    agenda::Start,
    doubts::Doubts,
    node::SearchNode,
    picker::Pick,
    tuning::{PLY, Tuning},
    worker::Worker,
};
use crate::engine::{
    board::{Cell, Danger, ThreatLevel},
    score::{Score, is_proved, is_win},
    table::TableEntry,
};

const MAX_RAZOR_DEPTH: i32 = 4 * PLY;
const MAX_DEFICIT: Score = 512;
const MIN_REDUCED_DEPTH: i32 = 4 * PLY;

/// How the other moves compare with the one that the table names.
pub enum Singularity {
    /// None comes close, so it deserves more depth.
    Alone {
        extension: i32,
    },
    /// Another is good enough for a cut-off as well, with this score.
    OthersCutToo(Score),
    Unclear,
}

/// How late a move may come, and still be searched.
#[derive(Clone, Copy)]
pub struct Breadth {
    /// In sixteenths.
    moves: i32,
    gap: i32,
}

impl Breadth {
    pub fn at(depth: i32, tuning: &Tuning) -> Self {
        Self {
            moves: tuning.move_count_base + tuning.move_count_slope * depth / PLY,
            gap: tuning.gap_base + tuning.gap_slope * depth / PLY,
        }
    }

    pub fn admits(self, number: i32, gap: i32) -> bool {
        16 * number <= self.moves && gap <= self.gap
    }
}

/// Sixteen times the binary logarithm, on straight lines between the powers of two. Whole numbers
/// keep the search the same on every machine.
fn log2(number: i32) -> i32 {
    let whole = number.max(1).ilog2();
    16 * whole as i32 + ((number.max(1) << 4) >> whole) - 16
}

impl Worker<'_> {
    /// A deep node for which the table has no move has not mattered before, and gets less depth.
    /// So does a calm one.
    pub(super) fn depth_to_expand(&self, node: SearchNode, entry: Option<TableEntry>) -> i32 {
        let needs_a_move = node.is_pv() || node.expects_cut;
        let is_new = entry.is_none_or(|entry| entry.best.is_none());
        let is_reduced = needs_a_move && is_new && node.depth >= MIN_REDUCED_DEPTH;
        let calm = self.plies[node.ply].doubts.both().times(self.tuning.calm_reduction).min(0);
        node.depth + calm - i32::from(is_reduced) * self.tuning.new_node_reduction
    }

    /// An estimate says little while an open three is waiting for its answer, or an attack may succeed.
    pub(super) fn is_beyond_horizon(&self, node: SearchNode, doubts: Doubts) -> bool {
        let has_three = self.board.danger() == Danger::Unstoppable;
        let overtime = self.tuning.three_overtime * i32::from(has_three)
            + doubts.fall.times(self.tuning.fall_overtime);
        node.depth + overtime <= 0
    }

    /// Whether the entry answers the node, which takes a null window. A proof holds at any depth.
    pub(super) fn settles(&self, entry: TableEntry, node: SearchNode) -> bool {
        let is_above = entry.score >= node.beta;
        let holds = if is_above { entry.is_floor() } else { entry.is_ceiling() };
        let is_proof = entry.is_proof() && is_above == is_win(entry.score);
        let is_deep_enough = entry.depth + self.tuning.depth_slack >= node.depth;
        !node.is_pv() && holds && (is_proof || is_deep_enough)
    }

    /// The score of a null-window node that is too far from its window to be worth a search.
    pub(super) fn prune(&mut self, node: SearchNode, entry: Option<TableEntry>) -> Option<Score> {
        let tuning = self.tuning;
        let ply = &mut self.plies[node.ply];
        if let Some(entry) = entry.filter(|it| !is_proved(it.score) && it.corrects(ply.estimate)) {
            ply.estimate = entry.score;
        }
        let (estimate, Doubts { fall, rise }) = (ply.estimate, ply.doubts);
        // No estimate can tell whether there is a slower loss or a quicker win.
        if is_proved(node.beta) {
            return None;
        }
        let margin = |base, each_ply| Score::max(base + each_ply * node.depth / PLY, 0);
        let base = tuning.futility_base
            + tuning.futility_danger * i32::from(self.is_in_danger())
            + fall.times(tuning.futility_fall);
        if estimate - margin(base, tuning.futility_margin) >= node.beta {
            return Some(estimate);
        }
        let base = tuning.razor_base + rise.times(tuning.razor_base_rise);
        let each_ply = tuning.razor_margin + rise.times(tuning.razor_margin_rise);
        let is_hopeless = estimate + margin(base, each_ply) <= node.alpha;
        (is_hopeless && node.depth < MAX_RAZOR_DEPTH).then(|| self.leaf(node, estimate))
    }

    fn is_in_danger(&self) -> bool {
        self.board.danger() != Danger::None
    }

    /// The depth that a move uses up. A threat or its answer leaves little choice, and costs less.
    pub(super) fn cost(&self, cell: Cell) -> i32 {
        let tuning = self.tuning;
        let danger = self.board.danger();
        let is_defence = danger == Danger::Unstoppable;
        let cost = match self.board.threat(cell, self.board.to_move()) {
            threat if is_defence && threat >= ThreatLevel::Four => tuning.delay_cost,
            _ if is_defence => tuning.defence_cost,
            ThreatLevel::Quiet if danger == Danger::Fork => tuning.fork_defence_cost,
            ThreatLevel::Quiet => tuning.quiet_cost,
            ThreatLevel::Three | ThreatLevel::DoubleThree => tuning.three_cost,
            ThreatLevel::Four => tuning.four_cost,
            _ => tuning.strong_four_cost,
        };
        cost.max(1)
    }

    /// A node that is far below alpha is unlikely to be saved by a late move.
    pub(super) fn breadth(&self, node: SearchNode) -> Breadth {
        let (tuning, usual) = (self.tuning, Breadth::at(node.depth, self.tuning));
        let ply = &self.plies[node.ply];
        let deficit = (node.alpha - ply.estimate).clamp(-MAX_DEFICIT, MAX_DEFICIT);
        Breadth {
            moves: usual.moves + ply.doubts.rise.times(tuning.move_count_rise)
                - tuning.move_count_cut_node * i32::from(node.expects_cut)
                - tuning.move_count_deficit * deficit / 256,
            gap: usual.gap + tuning.gap_danger * i32::from(self.is_in_danger())
                - tuning.gap_cut_node * i32::from(node.expects_cut)
                - tuning.gap_deficit * deficit / 256,
        }
    }

    pub(super) fn reduction(&self, node: SearchNode, pick: Pick, number: i32) -> i32 {
        let (tuning, ply) = (self.tuning, &self.plies[node.ply]);
        let is_threat = self.board.threat(pick.cell, self.board.to_move()) >= ThreatLevel::Three;
        let reduction = tuning.reduction_base
            + tuning.reduction_slope * log2(node.depth / PLY) * log2(number) / 256
            + tuning.gap_reduction * pick.gap / 256
            + tuning.cut_node_reduction * i32::from(node.expects_cut)
            - ply.doubts.rise.times(tuning.rise_relief)
            - tuning.pv_relief * i32::from(node.is_pv())
            - tuning.former_pv_relief * i32::from(ply.was_principal && !node.is_pv())
            + tuning.threat_reduction * i32::from(is_threat);
        reduction.max(0)
    }

    /// The extension for a move that has been good here before.
    pub(super) fn trust_in(&self, entry: TableEntry) -> i32 {
        let best = entry.best.filter(|&best| entry.is_floor() && self.board.is_free(best));
        best.map_or(0, |best| self.extended(best, self.tuning.remembered_extension))
    }

    /// Some depth must be used up, or a chain of such moves would never end.
    fn extended(&self, cell: Cell, extension: i32) -> i32 {
        extension.min(self.cost(cell) - 1)
    }

    /// Searches the node, less deeply, without the table's move.
    pub(super) fn singularity(&mut self, node: SearchNode, entry: TableEntry) -> Singularity {
        let is_trusted = entry.is_floor() && entry.depth >= node.depth - 3 * PLY;
        let is_worth_it = node.depth >= self.tuning.singular_depth && !is_proved(entry.score);
        let Some(best) = entry.best.filter(|_| is_trusted && is_worth_it) else {
            return Singularity::Unclear;
        };
        let beta = entry.score - self.tuning.singular_margin;
        let test = SearchNode { depth: node.depth / 2, alpha: beta - 1, beta, ..node };
        let (score, _) = self.try_moves(test, Start::Without(best), 0);
        if score < beta {
            Singularity::Alone { extension: self.extended(best, self.tuning.singular_extension) }
        } else if beta >= node.beta && !node.is_pv() && !is_proved(node.beta) {
            Singularity::OthersCutToo(beta)
        } else {
            Singularity::Unclear
        }
    }
}
